"""This module finds the faults in how a scenario is scored and won: its kills, objectives and victory."""

from contextlib import AbstractContextManager, suppress
from itertools import pairwise

from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.board.labels import find_labels
from refconsole.engine.board.state import State
from refconsole.engine.board.unit_names import UnitNames
from refconsole.engine.model.devices import UnitCounter
from refconsole.engine.model.scenario import Scenario, Side
from refconsole.engine.model.winning import Objective, Victory
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import feature_code
from refconsole.engine.rules.objectives import owner_of
from refconsole.engine.rules.performing import spending_verbs
from refconsole.engine.rules.score import AWARDS, KILLS, LOSSES
from refconsole.engine.rules.victory import possible_wins
from refconsole.engine.text.names import as_word, folded, is_word, new_word
from refconsole.engine.text.words import advice, nearest, plain_text, possessive, quoted
from refconsole.scenario.checks.commands import read_commands
from refconsole.scenario.checks.forces import ReinforcementCheck
from refconsole.scenario.faults import MOST_FAULTS, Fault, Place, noting_refusal


class TermsCheck:
    def __init__(self, scenario: Scenario, board: State, names: UnitNames, opening: State | None) -> None:
        """`board` holds the forces, and `opening` is the board after the set-up, if that could be made."""
        self.faults: list[Fault] = []
        self.warnings: list[Fault] = []
        self._scenario, self._board, self._names = scenario, board, names
        self._knows_labels, self._opening = opening is not None, opening
        self._awarded: set[tuple[str, str]] = set()
        """The name and owner of each awarded objective, which `award` must be able to tell apart."""

    def resolved(self) -> Scenario:
        """Check the scenario, and return it with type names turned into codes and ranges into labels."""
        scenario, arrivals = self._scenario, ReinforcementCheck(self._board, self._names)
        entries = enumerate(scenario.reinforcements)
        reinforcements = tuple(arrivals.resolved(entry, ("reinforcements", at)) for at, entry in entries)
        self.faults += arrivals.faults
        self._board = arrivals.board
        self._knows_labels &= not arrivals.faults
        if self._opening and self._knows_labels:
            self._read_commands(self._opening)
        return replace(
            scenario,
            reinforcements=reinforcements,
            sides=tuple(self._side(side, ("sides", at)) for at, side in enumerate(scenario.sides)),
            objectives=tuple(
                self._objective(each, ("objectives", at)) for at, each in enumerate(scenario.objectives)
            ),
            counters=tuple(
                self._counter(each, ("counters", at)) for at, each in enumerate(scenario.counters)
            ),
            victory=self._victory(scenario.victory),
        )

    def _read_commands(self, opening: State) -> None:
        """Afterwards the board has the units that the commands add, which objectives may name."""
        board = opening.copy()
        board.units, board.features = dict(self._board.units), dict(self._board.features)
        board.used_labels |= self._board.used_labels
        board.used_stems |= self._board.used_stems
        board = read_commands(board, self.faults)
        self._board = self._board.copy()
        self._board.units, self._board.features = board.units, board.features

    def _at(self, *place: str | int) -> AbstractContextManager[None]:
        return noting_refusal(self.faults, place)

    def _refuse(self, place: Place, reason: str) -> None:
        self.faults.append(Fault(place, reason))

    def _is_known(self, name: str, known: list[str], what: str, place: Place) -> bool:
        word = self._board.party_named(name)
        if word not in known and len(self.faults) < MOST_FAULTS:
            self._refuse(place, f"There is no {what} {quoted(name)}. {advice(word, known)}")
        return word in known

    @property
    def _sides_and_teams(self) -> list[str]:
        return list(dict.fromkeys([*self._board.sides, *self._board.teams.values()]))

    def _side(self, side: Side, place: Place) -> Side:
        board, teams = self._board, list(self._board.teams.values())
        if side.team and teams.count(team := folded(side.team)) == 1:
            close = nearest(team, set(teams) - {team})
            hint = f" Did you mean {close}?" if close else ""
            self.warnings.append(Fault((*place, "team"), f"No other side is in {team}.{hint}"))
        if not board.game.units.has_points:
            for seat, player in enumerate(side.players):
                if player.budget is not None:
                    self._refuse((*place, "players", seat, "budget"), "This game's units cost no points.")
        return replace(
            side,
            kills=self._codes(side.kills, (*place, "kills")),
            allowed=self._codes(side.allowed, (*place, "allowed")),
        )

    def _codes(self, names: tuple[str, ...] | None, place: Place) -> tuple[str, ...] | None:
        for number, name in enumerate(names or ()):
            if self._names.code(name) is None and len(self.faults) < MOST_FAULTS:
                self._refuse((*place, number), self._names.refusal(name))
        return names and tuple(self._names.code(name) or name for name in names)

    def _counter(self, counter: UnitCounter, place: Place) -> UnitCounter:
        board, named = self._board, []
        with self._at(*place, "name"):
            name = new_word(counter.name, "a counter")
            if name in (*board.game.synonyms.reserved, *(fact.name for fact in board.game.facts)):
                raise Refusal(f"The game already uses the word {name}. Pick another name.")
        for number, word in enumerate(counter.units):
            if len(self.faults) < MOST_FAULTS:
                with self._at(*place, "units", number):
                    named += (found := self._labels_or_type(word))
                    if any(each not in board.units and each not in board.unit_types for each in found):
                        raise Refusal(f"{word} is a feature, and only a unit can have a counter.")
        verbs = spending_verbs(board)
        for number, verb in enumerate(counter.spent_by[:MOST_FAULTS]):
            self._is_known(verb, verbs, "action of a unit called", (*place, "spent_by", number))
        spent_by = tuple(map(folded, counter.spent_by))
        return replace(
            counter, name=folded(counter.name), units=tuple(dict.fromkeys(named)), spent_by=spent_by
        )

    def _objective(self, objective: Objective, place: Place) -> Objective:
        board, when, via = self._board, objective.when, None
        owners = [*self._sides_and_teams, *board.players]
        has_owner = False
        if objective.deck is not None:
            with self._at(*place, "deck"):
                self._check_deck(objective, objective.deck)
        elif objective.owner:
            has_owner = self._is_known(objective.owner, owners, "side, team or player", (*place, "for"))
        else:
            self._refuse(place, "It needs for, or a deck to be dealt from.")
        with self._at(*place, "name"):
            self._check_name(objective)
        with self._at(*place, "via"):
            if objective.via is not None:
                via = new_word(as_word(objective.via) or objective.via, "an edge")
        idle = {
            "via": (via and when != "exits", 'when = "exits"'),
            "every_turn": (objective.every_turn and when != "held", 'when = "held"'),
            "units": (objective.units and when == "awarded", "a when that the console scores"),
        }
        for key, (is_idle, needs) in idle.items():
            if is_idle:
                self._refuse((*place, key), f"It has an effect only with {needs}. Take it out.")
        rows = () if isinstance(objective.points, int) else objective.points
        for number, (row, following) in enumerate(pairwise(rows), 1):
            if row.until is None or (following.until or row.until + 1) <= row.until:
                self._refuse(
                    (*place, "points", number), "The row before it covers its turns. Put the earliest first."
                )
        named: list[str] = []
        for number, word in enumerate(objective.units if when != "awarded" else ()):
            if len(self.faults) < MOST_FAULTS:
                with self._at(*place, "units", number):
                    named += (found := self._labels_or_type(word))
                    for each in found if has_owner or objective.deck else ():
                        self._check_subject(objective, each)
        return replace(objective, name=objective.name.strip(), via=via, units=tuple(dict.fromkeys(named)))

    def _check_deck(self, card: Objective, deck: str) -> None:
        word = new_word(as_word(deck) or deck, "a deck")
        if card.owner:
            raise Refusal("A card is nobody's until it is dealt. Take out either for or deck.")
        name, keywords = as_word(card.name), self._board.game.synonyms.reserved
        decks = [(as_word(each.name), as_word(each.deck)) for each in self._scenario.objectives if each.deck]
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
        if (
            thing
            and objective.owner
            and when == "exits"
            and board.camp_of(thing.side or "") != board.camp_of(owner_of(board, objective))
        ):
            raise Refusal(
                f"{word} is not {possessive(objective.owner)}, and only the owner's units score by leaving."
            )

    def _victory(self, victory: Victory) -> Victory:
        for number, name in enumerate(victory.ends_without):
            self._is_known(name, self._sides_and_teams, "side or team", ("victory", "ends_without", number))
        for number, margin in enumerate(victory.margins):
            place = ("victory", "margins", number)
            if margin.winner is not None:
                self._is_known(margin.winner, self._sides_and_teams, "side or team", (*place, "winner"))
            if not margin.result.strip(" ."):
                self._refuse((*place, "result"), "The result is empty.")
            above = victory.margins[number - 1].lead
            if number and (above is None or (margin.lead is not None and margin.lead >= above)):
                self._refuse(place, "The row before it is always reached first. Put the highest lead first.")
        wins = possible_wins(self._board)
        for result in victory.worth:
            if as_word(result) not in map(as_word, wins):
                close = nearest(result, wins)
                hint = f"Did you mean {close}?" if close else "It counts only if you rule it in those words."
                reason = f"No win is called {quoted(result)}. {hint}"
                self.warnings.append(Fault(("victory", "worth", result), reason))
        return replace(
            victory,
            targets={folded(side): self._targets(side, words) for side, words in victory.targets.items()},
        )

    def _targets(self, side: str, words: tuple[str, ...]) -> tuple[str, ...]:
        self._is_known(side, self._sides_and_teams, "side", ("victory", "targets", side))
        labels: list[str] = []
        for number, word in enumerate(words):
            if self._knows_labels and len(self.faults) < MOST_FAULTS:
                with self._at("victory", "targets", side, number):
                    labels += find_labels(self._board, word, features=True)
        return tuple(dict.fromkeys(labels))
