"""A joined terminal's copy of the game: as much as its seat may see, and with its own open question."""

from attrs import evolve
from msgspec.structs import replace

from refconsole.engine.views.viewer import PUBLIC
from refconsole.host.phones.messages import FromSeat
from refconsole.journal.entries import Declaration, Invitation, packed
from refconsole.journal.record import Record
from refconsole.play.attempt import Waiting
from refconsole.play.play import Play
from refconsole.play.seats.asked import Asked, asked_of, handle_of
from refconsole.play.seats.declarations import Declarations
from refconsole.play.seats.lines import SeatLines
from refconsole.play.seats.outcomes import Outcome, outcome_of, receipt_for
from refconsole.play.seats.seat import Seat, Seating
from refconsole.saves.follower import Follower


class Replica:
    def __init__(self, follower: Follower, name: str) -> None:
        """It is empty until it is told to `follow`."""
        self.play = Play(_without_steps(follower.record))
        """What the console works on. A player's has only their view of the board, so it can leak nothing."""
        self.asked: Asked | None = None
        self.awaited: list[str] = []
        self.last_waiting = ""
        """The id of the newest declaration that waits, which `cancel` takes back."""
        self._follower, self._name = follower, name
        self._whole = Play(self.play.record)
        self._seating = Seating(self._whole)
        self.seat = self._without_a_seat()
        self._open: list[str] = []
        """The receipts of the declarations that were made here, and whose end is still to be told."""

    def follow(self, *, adopts: bool = False) -> None:
        """If it `adopts`, it goes on with what its seat has left open."""
        follower, whole = self._follower, self._whole
        follower.poll()
        record, timeline = follower.record, follower.timeline
        if record is whole.record:
            return
        if whole.record.id != record.id:
            self.play.notices.append("The referee has begun a rematch.")
        is_same = _position(record) == _position(whole.record)
        whole.follow(record, timeline, whole.state if is_same else timeline.state_at(record.head))
        earlier, self.seat = self.seat, self._seating.seat(self._name) or self._without_a_seat()
        if self.seat.is_assistant:
            self.play.follow(evolve(record, pending=None), timeline, whole.state)
        else:
            whole.resume()
            self.seat.view.go_on_from(earlier.view)
            self.play.state, self.play.record.id = self.seat.state, record.id
        if adopts:
            self._open += [each.receipt for each in record.seats.declared_by(self._name)]

    def after_sending(self, request: FromSeat) -> Outcome | None:
        """What the file now has of a request, if it has anything."""
        self.follow()
        outcome = SeatLines(Declarations(self._seating)).look(self.seat, request.id)
        if outcome and outcome.receipt:
            # Its reply tells how it stands, so only a later end is news.
            self._open = [each for each in self._open if not outcome.receipt.startswith(each)]
            self._open += [outcome.receipt] if outcome.status in ("asking", "waiting") else []
        elif request.command is not None and not outcome:
            self._open.append(receipt_for(self.seat, request.id, request.command))
        is_unanswered = request.answer is not None and outcome and outcome.asked
        return None if is_unanswered and is_unanswered.turn == request.turn else outcome

    def review(self, *, is_typing: bool) -> None:
        """Find the question to show, what waits, and what has ended. No question cuts into a typed line."""
        seat, self.awaited, self.last_waiting = self.seat, [], ""
        for receipt in self._open.copy():
            if not (outcome := outcome_of(self._seating, seat, receipt)) or outcome.status == "asking":
                continue
            if outcome.status == "waiting":
                self.awaited.append(f"Waiting for {outcome.waits_for}: {outcome.command}")
                self.last_waiting = handle_of(seat, receipt)
            else:
                self._open.remove(receipt)
                ending = f"Sent back: {outcome.command}. {outcome.error}"
                self.play.notices.append(ending if outcome.error else f"Done: {outcome.command}.")
        shown = self.asked and self.asked.id
        questions = [
            each
            for each in asked_of(self._seating, seat)
            if (each.source.receipt in self._open or not each.is_own) and (each.id == shown or not is_typing)
        ]
        self.asked = asked = min(
            questions, key=lambda each: (each.id != shown, not each.is_own), default=None
        )
        self.play.waiting = None
        if asked and asked.is_own and asked.trial and isinstance(asked.source, Declaration):
            self.play.waiting = Waiting(asked.trial.attempt, asked.trial.run, asked.source.answers)

    def stamp(self) -> object:
        """Changes with what the seat can see. A secret step must not so much as repaint a player's screen."""
        view = self.seat.view
        own = self.asked and (self.asked.id, self.asked.turn), self.awaited, self.play.notices[:]
        if self.seat.is_assistant:
            return self._whole.record, own
        return self.play.record.id, view.state, view.step, view.unfinished, list(view.comments.values()), own

    def _without_a_seat(self) -> Seat:
        return Seat(Invitation(self._name, ""), self._whole.view(PUBLIC))


def _position(record: Record) -> object:
    return record.id, record.entries[record.head], record.unfinished, record.comments


def _without_steps(record: Record) -> Record:
    nothing = replace(record.entries[0], command="", events=(), packed_log=packed(()))
    return Record(
        id=record.id, game=record.game, scenario=record.scenario, rules=record.rules, entries=[nothing]
    )
