"""An action's form on a phone, built from the same parameters and offers as the console's."""

from collections.abc import Sequence
from typing import Any, TypeGuard

from attrs import evolve, frozen
from msgspec import Struct

from refconsole.commands.complete import field_candidates, field_name, held_word, ticked
from refconsole.commands.draft import Draft, tokens
from refconsole.engine.action import Action, Command
from refconsole.engine.parameter import Candidate, Parameter
from refconsole.engine.parameters.types import Flag, Number
from refconsole.engine.refusal import Refusal
from refconsole.play.seats.declarations import Declarations
from refconsole.play.seats.holds import board_to_act_on, refuse_if_held
from refconsole.play.seats.rights import is_declarable, may_give, needs_referee, read_line
from refconsole.play.seats.seat import Seat
from refconsole.play.seats.trial import Trial, try_out

_MOST_ALIKE = 3
_MOST_NUMBERS = 20


class Filling(Struct, omit_defaults=True):
    """How far a form has been filled in. The phone keeps it, and sends it back with each tap."""

    unit: str
    verb: str = ""
    fields: dict[str, list[str]] | None = None
    """None until the action has been begun."""
    open: str = ""
    """The field whose offers are shown. Empty picks the next one needed; an unknown name shows none."""
    forced: bool = False


@frozen(eq=False)
class Offer:
    candidate: Candidate
    held: str
    """How the field holds this offer if it is picked, such as `a1.gun*2`."""
    is_own: bool = True
    is_first: bool = False
    """It is listed first: it belongs to the tapped unit, or to one of a few of the same type."""


@frozen
class Field:
    parameter: Parameter
    words: Sequence[str] | None
    offers: Sequence[Offer] = ()

    @property
    def name(self) -> str:
        return field_name(self.parameter)


class PhoneForm:
    """The form of one of a seat's units. Raises `Refusal` for one that is not theirs, or is waiting."""

    def __init__(self, seat: Seat, filling: Filling, declarations: Declarations) -> None:
        if filling.unit not in seat.state.units or not seat.commands(filling.unit):
            raise Refusal("That unit is not yours.")
        self.filling, self._seat, self._declarations = filling, seat, declarations
        self._is_forced = filling.forced and seat.is_deputy
        play, unit = declarations.play, [filling.unit]
        # A gun that is in a waiting declaration is not offered again.
        self._state = board_to_act_on(seat, play, unit, declarations.holding(unit)[0])
        self._offered = seat.offered if self._state is seat.state else {}
        self.actions = [each for each in play.vocabulary.offered(self._state) if self._is_open_to_unit(each)]
        self.action: type[Action[Any]] | None = next(
            (each for each in self.actions if each.verb == filling.verb), next(iter(self.actions), None)
        )
        if self.action and (self.action.verb != filling.verb or filling.fields is None):
            filling.verb, filling.fields, filling.open = self.action.verb, self._first_fields(self.action), ""
        filling.fields = self._fields = filling.fields or {}
        self._draft = Draft(self.action or Action, self._fields, forced=self._is_forced)
        self._acting = self.action.acting_parameter() if self.action else None

    @property
    def line(self) -> str:
        return self._draft.line() if self.action else ""

    @property
    def actors(self) -> Field | None:
        """The field for who acts, if it takes several units or weapons. The tapped unit's come first."""
        parameter = self._acting
        if not (parameter and parameter.type.is_list):
            return None
        field, unit = self._field(parameter), self.filling.unit
        units = self._state.units
        own = [offer for offer in field.offers if _label(offer.candidate.word) == unit]
        # The game lists what is legal first, but a weapon's button must keep its place.
        order = {each.word: place for place, each in enumerate(self._own_candidates(parameter))}
        own.sort(key=lambda offer: order.get(offer.candidate.word, len(order)))
        alike = [
            offer
            for offer in field.offers
            if offer.is_own
            and offer.candidate.word != unit
            and offer.candidate.word in units
            and units[offer.candidate.word].type == units[unit].type
        ]
        first = [*own, *alike[:_MOST_ALIKE]]
        offers = [
            *(evolve(offer, is_first=True) for offer in first),
            *(offer for offer in field.offers if offer not in first),
        ]
        return Field(parameter, field.words, offers)

    @property
    def open_field(self) -> Field | None:
        others, given = self._other_parameters(), self._fields
        if self._acting and self._acting.type.is_list and not given.get(self._acting.name):
            return None
        chosen = (each for each in others if each.name == self.filling.open)
        wanted = (each for each in others if each.required and not given.get(each.name))
        usual = (
            each for each in others if each.type.usual and not self.filling.open and each.name not in given
        )
        parameter = next((each for found in (chosen, wanted, usual) for each in found), None)
        return self._field(parameter) if parameter else None

    @property
    def other_fields(self) -> list[Field]:
        """The fields other than the one for who acts, without their offers."""
        return [Field(each, self._fields.get(each.name)) for each in self._other_parameters()]

    def tap(self, name: str, word: str | None) -> None:
        """Open a field or, with a word, pick that in it. An empty word empties it."""
        filling, acting = self.filling, self._acting
        fields = {each.name: each for each in (acting, *self._other_parameters()) if each}
        parameter = fields.get(name)
        if parameter is None:
            return
        words, kind = self._fields.get(name, []), parameter.type
        if isinstance(kind, Flag):
            self._draft.toggle(parameter)
            return
        if word is None:
            filling.open = name
            return
        if not word:
            words = words[:-1] if kind.is_list and not kind.is_closed else []
        elif kind.is_list and kind.is_closed:
            offered = {offer.candidate.word: offer.candidate for offer in self._field(parameter).offers}
            if word in offered and parameter is acting and not self._goes_with(parameter, words, word):
                words = [each for each in words if _label(each) != self.filling.unit]
            words = ticked(parameter, words, offered[word]) if word in offered else words
        else:
            words = [*words, *tokens(word)] if kind.is_list else tokens(word)
        self._draft.put(parameter, words)
        if parameter is not acting:
            filling.open = name if kind.is_list else ""

    def preview(self) -> tuple[Trial, bool] | None:
        """A trial of the action, and whether it needs the referee.

        It is None until every required field is filled. Raises `Refusal`.
        """
        if not self.action or any(
            each.required and not self._fields.get(each.name) for each in self.action.parameters()
        ):
            return None
        play = self._declarations.play
        parsed = read_line(self._seat, self.line, play.vocabulary)
        trial = try_out(self._seat, parsed)
        open_now, _ = self._declarations.holding(trial.attempt.action.actors(self._seat.state))
        refuse_if_held(self._seat, play, parsed, open_now)
        return trial, needs_referee(self._seat, parsed, trial.attempt.action)

    def _other_parameters(self) -> list[Parameter]:
        parameters = self.action.parameters() if self.action else ()
        return [each for each in parameters if each is not self._acting and may_give(self._seat, each)]

    def _is_allowed(self, candidate: Candidate) -> bool:
        return candidate.legal or self._is_forced

    def _own_candidates(self, parameter: Parameter) -> list[Candidate]:
        """The ways in which the tapped unit can be named as the one that acts."""
        # An offer judges every unit on the board, and each tap needs that of every action.
        if parameter not in self._offered:
            self._offered[parameter] = parameter.type.candidates(self._state, {}, ())
        own = (each for each in self._offered[parameter] if each.word.startswith(self.filling.unit))
        return [each for each in own if _label(each.word) == self.filling.unit and self._is_allowed(each)]

    def _goes_with(self, parameter: Parameter, words: Sequence[str], word: str) -> bool:
        found = field_candidates(self._draft, parameter, self._state, words)
        return any(each.word == word and (held_word(words, each) or self._is_allowed(each)) for each in found)

    def _is_open_to_unit(self, action: type[Command]) -> TypeGuard[type[Action[Any]]]:
        if not is_declarable(action) or action.moves_on:
            return False
        if parameter := action.acting_parameter():
            return bool(self._own_candidates(parameter))
        if any(each.required for each in action.parameters()):
            return False
        return self.filling.unit in action().actors(self._state)

    def _first_fields(self, action: type[Action[Any]]) -> dict[str, list[str]]:
        if (parameter := action.acting_parameter()) is None:
            return {}
        words, unit = [each.word for each in self._own_candidates(parameter)], self.filling.unit
        if unit in words:
            return {parameter.name: [unit]}
        return {parameter.name: words} if len(words) == 1 else {}

    def _field(self, parameter: Parameter) -> Field:
        seat, words = self._seat, self._fields.get(parameter.name, [])
        found = field_candidates(self._draft, parameter, self._state, words if parameter.type.is_list else ())
        if isinstance(kind := parameter.type, Number) and not kind.offer and found:
            # The console offers only a few, since there any other is as quick to type.
            first = int(found[0].word)
            found = [Candidate(str(each)) for each in range(first, kind.high + 1)[:_MOST_NUMBERS]]
        if parameter is self._acting:
            # Each of the unit's weapons stays in sight, even one that must take the place of those picked.
            own = {each.word: each for each in self._own_candidates(parameter)}
            found = [each if each.legal else own.get(each.word, each) for each in found]
        offers = [
            Offer(each, held, parameter is not self._acting or seat.commands(_label(each.word)))
            for each in found
            if (held := held_word(words, each)) or self._is_allowed(each)
        ]
        if self.action and parameter is self._acting:
            offers = [offer for offer in offers if offer.is_own or self.action.declared_by == "team"]
        elif parameter.type.names_units and parameter.type.is_closed:
            places = {label: place for place, label in enumerate(seat.view.recent_targets)}
            offers.sort(key=lambda offer: places.get(_label(offer.candidate.word), len(places)))
        return Field(parameter, words, offers)


def _label(word: str) -> str:
    return word.partition("*")[0].partition(".")[0]
