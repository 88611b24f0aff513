"""The questions that are put to a seat: by its own declarations, by other players', and by the referee."""

import re
from contextlib import suppress
from typing import Any

from attrs import evolve, frozen

from refconsole.engine.board.state import State
from refconsole.engine.dice.questions import Alternative, Question
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import folded, match_label
from refconsole.engine.text.words import match_word, quoted
from refconsole.engine.views.status import describe_question
from refconsole.journal.entries import Declaration, Pending
from refconsole.journal.record import digest_of
from refconsole.play.seats.seat import Seat, Seating
from refconsole.play.seats.trial import Trial, try_again

HANDLE = "q-"
_DIE = re.compile(r"=?[0-9]{1,6}|\?")


@frozen
class Asked:
    id: str
    """Stays the same for as long as the action is open."""
    source: Declaration | Pending
    question: Question
    """As this seat may see it."""
    trial: Trial | None = None
    """The action so far, if it runs on this seat's board."""
    is_own: bool = False
    """The seat declared the action itself."""

    @property
    def said(self) -> tuple[str, ...]:
        return self.trial.said if self.trial else ()

    @property
    def turn(self) -> str:
        """Changes with each answer to this question, so that an answer sent twice counts once."""
        key, unit = self.question.key, self.question.asks
        given = [each for each in self.source.answers if each.key == key and unit in (None, each.unit)]
        return digest_of(key, unit, len(given))

    @property
    def may_take_back(self) -> bool:
        return (
            self.is_own
            and isinstance(self.source, Declaration)
            and len(self.source.answers) > self.source.sealed
        )

    @property
    def may_cancel(self) -> bool:
        """A player cannot cancel after approval, unless the board has changed so that it cannot go on."""
        is_stale = not (self.question.dice or self.question.alternatives)
        return self.is_own and isinstance(self.source, Declaration) and (is_stale or not self.source.approved)

    def as_json(self) -> dict[str, Any]:
        return {"id": self.id, "turn": self.turn, **(describe_question(self.question) or {})}

    def word_for(self, typed: str) -> str:
        """One word of an answer, in a form that can answer nothing but this question. Raises `Refusal`."""
        question, word = self.question, folded(typed)
        if words := [each.word for each in question.alternatives]:
            return match_label(word, words) or match_word(word, words, "answer")
        prefix = f"{question.asks}=" if question.asks else ""
        if not _DIE.fullmatch(word := word.removeprefix(prefix)):
            raise Refusal(f"{quoted(typed)} is not a die. Give a number, or ? to have it rolled.")
        return prefix + word


def asked_of(seating: Seating, seat: Seat) -> list[Asked]:
    """The seat's open questions. Its own outdated declaration stays listed until it tries to answer."""
    declarations = seating.play.record.seats.declarations
    found = [asked_by(seating, seat, each) for each in declarations if each.asks == seat.player]
    return list(filter(None, [*found, asked_by_referee(seating, seat)]))


def asked_by(seating: Seating, seat: Seat, declaration: Declaration) -> Asked | None:
    declarer = seating.seat(declaration.player)
    if declarer is None:
        return None
    is_own = declaration.player == seat.player
    with suppress(Refusal):
        trial = try_again(declarer, declaration.command, declaration.answers, seating.play.vocabulary)
        if trial.question and trial.terms == declaration.terms:
            if not is_own:
                return _as_seen(seating, seat, declaration, trial.question)
            return Asked(handle_of(seat, declaration.receipt), declaration, trial.question, trial, is_own)
    stale = Question("changed", "The board has changed since you declared this.")
    return Asked(handle_of(seat, declaration.receipt), declaration, stale, is_own=True) if is_own else None


def asked_by_referee(seating: Seating, seat: Seat) -> Asked | None:
    """The part of the referee's open question that is about this seat's units."""
    play, pending = seating.play, seating.play.record.pending
    if not (pending and play.waiting and play.question) or play.waiting.attempt.is_correction:
        return None
    if play.waiting.run.is_out_of_sight:
        return None
    action = play.waiting.attempt.action
    actors = action.actors(play.state) if action.is_play else ()
    # What the next turn brings is not rolled by whoever ended the last.
    acting = None if action.moves_on else pending.actor or _only_player(play.state, actors)
    for part in _parts(play.question):
        if player_asked(play.state, part, acting) == seat.player:
            return _as_seen(seating, seat, pending, part)
    return None


def player_asked(state: State, question: Question, acting: str | None) -> str | None:
    return state.units[question.asks].player if question.asks else acting


def _only_player(state: State, labels: tuple[str, ...]) -> str | None:
    players = {state.units[label].player for label in labels}
    return players.pop() if len(players) == 1 else None


def _parts(question: Question) -> tuple[Question, ...]:
    return question.apart or (question,)


def handle_of(seat: Seat, action: str) -> str:
    """An id for an open action, made from its receipt or its command."""
    # Salted, since a plain digest of the command would confirm a guess at a hidden unit's label.
    return f"{HANDLE}{digest_of(seat.invitation.salt, action, length=16)}"


def _id(seating: Seating, seat: Seat, source: Declaration | Pending) -> str:
    if source.receipt:
        return handle_of(seat, source.receipt)
    # The referee gives the same command again and again, and a late answer must not go to the next one.
    record = seating.play.record
    earlier = [each.command for each in record.entries]
    earlier += [each.command for each in record.discarded if each.reason == "cancelled"]
    return handle_of(seat, f"{source.command} {earlier.count(source.command)}")


def _as_seen(seating: Seating, seat: Seat, source: Declaration | Pending, question: Question) -> Asked:
    """The question as the seat's own board would ask it.

    If the action cannot run there, as when the attacker is hidden, the question gives no details of it.
    """
    is_own = isinstance(source, Pending) and seat.made(source)
    with suppress(Refusal):
        trial = try_again(seat, source.command, source.answers, seating.play.vocabulary)
        for part in _parts(trial.question) if trial.question else ():
            if (part.key, part.asks, part.dice) == (question.key, question.asks, question.dice):
                return Asked(_id(seating, seat, source), source, part, trial, is_own)
    hidden = seating.play.state.used_labels - seat.state.used_labels
    wanted = f"Roll a d{question.sides}" if question.dice else "Choose"
    bare = evolve(
        question,
        prompt=f"{wanted} for {question.asks or 'your action'}: {question.key}.",
        lead="",
        charts=(),
        apart=(),
        alternatives=tuple(
            Alternative(each.word) for each in question.alternatives if each.word not in hidden
        ),
    )
    return Asked(_id(seating, seat, source), source, bare, is_own=is_own)
