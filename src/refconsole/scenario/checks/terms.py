"""This module finds the faults in how a scenario is scored and won: its kills, objectives and victory."""

from contextlib import suppress
from itertools import pairwise, starmap

from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.board.labels import find_labels
from refconsole.engine.board.state import State
from refconsole.engine.model.devices import UnitCounter
from refconsole.engine.model.scenario import Scenario, Side
from refconsole.engine.model.winning import Objective, Victory
from refconsole.engine.parameters.unit_types import UnitNames
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import feature_code
from refconsole.engine.rules.objectives import owner_of
from refconsole.engine.rules.performing import spending_verbs
from refconsole.engine.rules.score import AWARDS, KILLS, LOSSES
from refconsole.engine.rules.victory import possible_wins
from refconsole.engine.text.names import as_word, folded, is_word, new_word
from refconsole.engine.text.words import advice, nearest, plain_text, possessive, quoted
from refconsole.scenario.faults import Fault, Spot


class TermsCheck:
    def __init__(self, board: State, names: UnitNames, warnings: list[Fault], *, knows_labels: bool) -> None:
        """With `knows_labels`, the board has every unit that the scenario can bring."""
        self._board, self._names, self._warnings, self._knows_labels = board, names, warnings, knows_labels
        self._sides_and_teams = list(dict.fromkeys([*board.sides, *board.teams.values()]))
        self._awarded: set[tuple[str, str]] = set()
        """The name and owner of each awarded objective, which `award` must be able to tell apart."""

    def resolved(self, scenario: Scenario, at: Spot) -> Scenario:
        """Check the scenario, and return it with type names turned into codes and ranges into labels."""
        return replace(
            scenario,
            sides=tuple(starmap(self._side, at("sides").each(scenario.sides))),
            objectives=tuple(starmap(self._objective, at("objectives").each(scenario.objectives))),
            counters=tuple(starmap(self._counter, at("counters").each(scenario.counters))),
            victory=self._victory(at("victory"), scenario.victory),
        )

    def _is_known(self, at: Spot, name: str, known: list[str], what: str) -> bool:
        word = self._board.party_named(name)
        if word not in known and not at.is_full:
            at.note(f"There is no {what} {quoted(name)}. {advice(word, known)}")
        return word in known

    def _side(self, at: Spot, side: Side) -> Side:
        board, teams = self._board, list(self._board.teams.values())
        if side.team and teams.count(team := folded(side.team)) == 1:
            close = nearest(team, set(teams) - {team})
            hint = f" Did you mean {close}?" if close else ""
            self._warnings.append(Fault(at("team").place, f"No other side is in {team}.{hint}"))
        for seat, player in at("players").each(side.players):
            if player.budget is not None and not board.game.units.has_points:
                seat("budget").note("This game's units cost no points.")
        kills, allowed = self._codes(at("kills"), side.kills), self._codes(at("allowed"), side.allowed)
        return replace(side, kills=kills, allowed=allowed)

    def _codes(self, at: Spot, names: tuple[str, ...] | None) -> tuple[str, ...] | None:
        for own, name in at.each(names or ()):
            if self._names.code(name) is None:
                own.note(self._names.refusal(name))
        return names and tuple(self._names.code(name) or name for name in names)

    def _counter(self, at: Spot, counter: UnitCounter) -> UnitCounter:
        board, named = self._board, []
        with at("name"):
            name = new_word(counter.name, "a counter")
            if name in (*board.game.synonyms.reserved, *(fact.name for fact in board.game.facts)):
                raise Refusal(f"The game already uses the word {name}. Pick another name.")
        for own, word in at("units").each(counter.units):
            with own:
                named += (found := self._labels_or_type(word))
                if any(each not in board.units and each not in board.unit_types for each in found):
                    raise Refusal(f"{word} is a feature, and only a unit can have a counter.")
        verbs = spending_verbs(board)
        for own, verb in at("spent_by").each(counter.spent_by):
            self._is_known(own, verb, verbs, "action of a unit called")
        units, spent_by = tuple(dict.fromkeys(named)), tuple(map(folded, counter.spent_by))
        return replace(counter, name=folded(counter.name), units=units, spent_by=spent_by)

    def _objective(self, at: Spot, objective: Objective) -> Objective:
        when, via, has_owner = objective.when, None, False
        if objective.deck is not None:
            with at("deck"):
                self._check_deck(objective, objective.deck)
        elif objective.owner:
            owners = [*self._sides_and_teams, *self._board.players]
            has_owner = self._is_known(at("for"), objective.owner, owners, "side, team or player")
        else:
            at.note("It needs for, or a deck to be dealt from.")
        with at("name"):
            self._check_name(objective)
        with at("via"):
            if objective.via is not None:
                via = new_word(as_word(objective.via) or objective.via, "an edge")
        for key, is_idle, needs in (
            ("via", via and when != "exits", 'when = "exits"'),
            ("every_turn", objective.every_turn and when != "held", 'when = "held"'),
            ("units", objective.units and when == "awarded", "a when that the console scores"),
        ):
            if is_idle:
                at(key).note(f"It has an effect only with {needs}. Take it out.")
        rows = () if isinstance(objective.points, int) else objective.points
        for number, (row, following) in enumerate(pairwise(rows), 1):
            if row.until is None or (following.until or row.until + 1) <= row.until:
                at("points", number).note("The row before it covers its turns. Put the earliest first.")
        named: list[str] = []
        for own, word in at("units").each(objective.units if when != "awarded" else ()):
            with own:
                named += (found := self._labels_or_type(word))
                for each in found if has_owner or objective.deck else ():
                    self._check_subject(objective, each)
        return replace(objective, name=objective.name.strip(), via=via, units=tuple(dict.fromkeys(named)))

    def _check_deck(self, card: Objective, deck: str) -> None:
        word = new_word(as_word(deck) or deck, "a deck")
        if card.owner:
            raise Refusal("A card is nobody's until it is dealt. Take out either for or deck.")
        name, keywords = as_word(card.name), self._board.game.synonyms.reserved
        objectives = self._board.scenario.objectives
        decks = [(as_word(each.name), as_word(each.deck)) for each in objectives if each.deck is not None]
        if word in keywords or name in keywords or any(other == word for other, _ in decks):
            raise Refusal("This deck or card is named like a keyword or a card, and deal would confuse them.")
        if next(own for other, own in decks if other == name) != word:
            raise Refusal(f"Another deck has a card called {name}, and deal would confuse them. Rename one.")

    def _check_name(self, objective: Objective) -> None:
        word = as_word(plain_text(objective.name, "the name", limits.NAME_LENGTH))
        if not is_word(word):
            raise Refusal("An objective's name begins with a letter.")
        if word in (KILLS, LOSSES, AWARDS):
            raise Refusal(f"The score already has a line called {word}. Pick another name.")
        if objective.when == "awarded" and objective.owner:
            key = word, self._board.party_named(objective.owner)
            if key in self._awarded:
                raise Refusal(f"{objective.owner} already has an objective called {word}. Pick another name.")
            self._awarded.add(key)

    def _labels_or_type(self, word: str) -> list[str]:
        board = self._board
        if folded(word) in board.things:
            return [folded(word)]
        if code := self._names.code(word):
            return [code]
        with suppress(Refusal):
            return [feature_code(board, word)]
        if not self._knows_labels:
            return []
        with suppress(Refusal):
            return find_labels(board, word, features=True)
        known = [*board.things, *self._names.by_code, *board.feature_types]
        raise Refusal(f"There is no label or type {quoted(word)}. {advice(folded(word), known)}")

    def _check_subject(self, objective: Objective, word: str) -> None:
        board, when = self._board, objective.when
        thing = board.things.get(word)
        code = thing.type if thing else word
        feature = None if code in self._names.by_code else board.feature_types[code]
        if feature and when == "exits":
            raise Refusal(f"{word} is a feature, and never leaves.")
        if not feature and when in ("damaged", "held"):
            raise Refusal(f"{word} is no feature, and only a feature can be {when}.")
        if feature and when == "damaged" and not feature.can_be_damaged:
            raise Refusal(f'{word} is never only damaged. Use when = "destroyed".')
        leaver = thing if when == "exits" and objective.owner else None
        if leaver and board.camp_of(leaver.side or "") != board.camp_of(owner_of(board, objective)):
            owners = possessive(objective.owner)
            raise Refusal(f"{word} is not {owners}, and only the owner's units score by leaving.")

    def _victory(self, at: Spot, victory: Victory) -> Victory:
        for own, name in at("ends_without").each(victory.ends_without):
            self._is_known(own, name, self._sides_and_teams, "side or team")
        for own, margin in at("margins").each(victory.margins):
            if margin.winner is not None:
                self._is_known(own("winner"), margin.winner, self._sides_and_teams, "side or team")
            if not margin.result.strip(" ."):
                own("result").note("The result is empty.")
        for number, (above, margin) in enumerate(pairwise(victory.margins), 1):
            if above.lead is None or (margin.lead is not None and margin.lead >= above.lead):
                at("margins", number).note(
                    "The row before it is always reached first. Put the highest lead first."
                )
        wins = possible_wins(self._board)
        for result in victory.worth:
            if as_word(result) not in map(as_word, wins):
                close = nearest(result, wins)
                hint = f"Did you mean {close}?" if close else "It counts only if you rule it in those words."
                reason = f"No win is called {quoted(result)}. {hint}"
                self._warnings.append(Fault(at("worth", result).place, reason))
        targets = {
            folded(side): self._targets(at("targets", side), side, victory) for side in victory.targets
        }
        return replace(victory, targets=targets)

    def _targets(self, at: Spot, side: str, victory: Victory) -> tuple[str, ...]:
        self._is_known(at, side, self._sides_and_teams, "side")
        labels: list[str] = []
        for own, word in at.each(victory.targets[side] if self._knows_labels else ()):
            with own:
                labels += find_labels(self._board, word, features=True)
        return tuple(dict.fromkeys(labels))
