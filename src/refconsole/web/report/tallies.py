"""Kills, losses, damage and luck, for each team, side and player."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import sqrt

from attrs import define

from refconsole.engine.board.events import Attacked
from refconsole.engine.board.state import State
from refconsole.engine.rules.score import camps, shared_out
from refconsole.engine.text.words import adding_up, figure
from refconsole.web.report.history import SET_UP, Loss, Moment


@define
class Tally:
    kills: Fraction = Fraction(0)
    """A kill made together is shared by strength. Nobody earns a friendly one."""
    losses: int = 0
    attacks: int = 0
    """An attack made together counts for each who took part, since its roll was theirs too."""
    hits: int = 0
    expected: Fraction = Fraction(0)
    variance: float = 0.0

    @property
    def luck(self) -> Fraction:
        return self.hits - self.expected

    @property
    def fortune(self) -> str:
        """The luck in words, by whether it is past one or two standard deviations."""
        if not self.variance:
            return "nothing left to chance"
        deviations = abs(self.luck) / sqrt(self.variance)
        if deviations <= 1:
            return "about par"
        return ("very " if deviations > 2 else "") + ("lucky" if self.luck > 0 else "unlucky")

    def count(self, attack: Attacked) -> None:
        self.attacks += 1
        self.hits += attack.hit
        self.expected += attack.chance
        self.variance += float(attack.chance) * (1 - float(attack.chance))


def lasting_losses(moments: Sequence[Moment], state: State) -> list[Loss]:
    """List the losses in order, without those that were healed or taken back.

    A loss still counts if the unit later returned with a new life.
    """
    latest: dict[tuple[str, int], Loss] = {}
    for loss in (loss for moment in moments for loss in moment.losses):
        latest.pop((loss.unit.label, loss.life), None)
        latest[loss.unit.label, loss.life] = loss
    return [
        loss
        for (label, life), loss in latest.items()
        if life < state.lives.get(label, 0) or label not in state.units or state.units[label].lost
    ]


def tallies(moments: Sequence[Moment], losses: Iterable[Loss], state: State) -> dict[str, Tally]:
    def sharers(side: str, player: str | None) -> set[str]:
        return {side, state.camp_of(side), player or side}

    by_party = {party: Tally() for party in state.points}
    for attack in (attack for moment in moments for attack in moment.attacks):
        for party in {party for each in attack.attackers for party in sharers(each.side, each.player)}:
            by_party[party].count(attack)
    for loss in losses:
        for party in sharers(loss.unit.side, loss.unit.player):
            by_party[party].losses += 1
        enemies = [each for each in loss.by if not state.are_friends(each.side, loss.unit.side)]
        strength = sum(each.strength for each in enemies)
        for each in enemies:
            share = each.strength / strength if strength else Fraction(1, len(enemies))
            for party in sharers(each.side, each.player):
                by_party[party].kills += share
    _round_kills(by_party, state)
    return by_party


def _round_kills(by_party: Mapping[str, Tally], state: State) -> None:
    """Round shared kills so that the players' add up to their side's, and the sides' to their team's."""
    exact = {party: tally.kills for party, tally in by_party.items()}
    shown = adding_up({camp: exact[camp] for camp in camps(state)})
    for parent in dict.fromkeys([*shown, *state.sides]):
        parts = {party: exact[party] for party, of in (state.teams | state.players).items() if of == parent}
        # The nameless part is for units that no player holds.
        shown |= adding_up(parts | {"": exact[parent] - sum(parts.values())}, shown[parent])
    for party, tally in by_party.items():
        tally.kills = shown[party]


def damage_dealt(moments: Sequence[Moment], state: State) -> dict[str, dict[str, str]]:
    """For each featured unit that was harmed, who did it and how much, such as `armor 24, gun 1`."""
    found: dict[str, dict[str, dict[str, Fraction]]] = {}
    for wound in (wound for moment in moments if moment.turn != SET_UP for wound in moment.wounds):
        parts = found.setdefault(wound.label, {}).setdefault(wound.gauge, defaultdict(Fraction))
        shares = [(each.player or each.side, part) for each, part in shared_out(wound.points, wound.by)]
        for party, part in shares or [("", wound.points)]:
            parts[state.name_of(party) or "other causes"] += part
    return {label: _by_dealer(gauges) for label, gauges in found.items()}


def _by_dealer(gauges: Mapping[str, Mapping[str, Fraction]]) -> dict[str, str]:
    harms = defaultdict[str, list[str]](list)
    for gauge, parts in gauges.items():
        for name, part in sorted(adding_up(parts).items(), key=lambda pair: -pair[1]):
            harms[name].append(f"{gauge} {figure(part)}")
    return {name: ", ".join(each) for name, each in harms.items()}
