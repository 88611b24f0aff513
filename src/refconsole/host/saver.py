"""Keeping a game on the disk: saving it, trying again, and knowing what to tell the referee."""

from collections.abc import Callable
from pathlib import Path
from threading import RLock
from weakref import WeakSet

from msgspec.structs import replace

from refconsole.engine.refusal import Refusal
from refconsole.play.play import Play
from refconsole.saves import signposts
from refconsole.saves.listing import remember
from refconsole.saves.rescue import RescueCopy
from refconsole.saves.session_file import SessionFile, TakenOver
from refconsole.system.atomic_writes import reason

_open: WeakSet["Saver"] = WeakSet()


def close_all() -> None:
    """Give each open game its last save. Any thread may call it."""
    for saver in list(_open):
        saver.close()


class Saver:
    """Saves one game. For a game that has no file, it does nothing."""

    def __init__(self, play: Play, file: SessionFile | None, on_given_up: Callable[[], object]) -> None:
        """`on_given_up` is told when the file is closed, or taken over."""
        self._play = play
        self._file = file
        self._on_given_up = on_given_up
        self._rescue = RescueCopy()
        self._cause = ""
        self._notices: list[str] = []
        self._other_versions: list[str] = []
        self._is_closing = False
        self.is_closed = False
        self.busy = RLock()
        """Held while the game changes or is written, since another thread may come to save it."""
        self.taken_over = False
        """Another console has the file. This one refuses every change, until `save-as`."""
        self.meanwhile: Callable[[], object] | None = None
        """Work that can be done while a change waits for the disk. It must show nothing."""
        self.has_unsaved_steps = False
        """The game's own file lacks something. A rescue copy does not count."""
        _open.add(self)

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def rescue_path(self) -> Path | None:
        return self._rescue.path

    @property
    def problem(self) -> str:
        """Why the file is behind the game, or no longer ours, while that is so."""
        if self.taken_over and self.has_unsaved_steps:
            kept = "They are in a rescue copy." if self.rescue_path else "They are only in memory."
            return (
                f"This session was taken over by another console, without the last steps made here. {kept}"
                " Type save-as FILE to go on with them."
            )
        if self.taken_over:
            return (
                "This session was taken over by another console, and is no longer saved from here."
                " Type quit, or save-as FILE to keep this copy."
            )
        if self.has_unsaved_steps:
            kept = "in a rescue copy" if self.rescue_path else "in memory"
            return f"Not saved: {self._cause}. Play goes on {kept}; save-as FILE writes it somewhere else."
        return ""

    def take_notices(self) -> list[str]:
        """What has happened to the file since this was last asked."""
        with self.busy:
            notices, self._notices = self._notices, []
            return notices

    def last_words(self, *, repeating: bool = False) -> list[str]:
        """What to print after `close`. With `repeating`, it repeats warnings that may have gone unseen."""
        words = list(dict.fromkeys([*(self._other_versions if repeating else ()), *self.take_notices()]))
        if self.has_unsaved_steps:
            cause = "It was taken over by another console" if self.taken_over else self._cause
            words.append(f"The last changes are not saved in {self.path}. {cause}.")
            words.append(
                f"They are in the rescue copy {self.rescue_path}. Open that to go on."
                if self.rescue_path
                else "No rescue copy could be written either, so they are lost."
            )
        return words

    def save(self, *, changed: bool = True, begins_turn: bool = False) -> None:
        """Pass `changed=False` when retrying a save, with nothing new to write."""
        with self.busy:
            if (file := self._file) is None:
                return
            if not self.taken_over:
                self._write(file, changed=changed, begins_turn=begins_turn)
            if self.has_unsaved_steps:
                self._rescue.keep(self._play.record, self._play.state, file.path, changed=changed)

    def check_owner(self) -> bool:
        with self.busy:
            if self._file and not self.taken_over and self._file.is_taken_over():
                self._give_way(self._file)
            return not self.taken_over

    def look_after(self, *, patient: bool = False) -> None:
        """Retry a failed save, and repair what another program did to the file. It is cheap enough to poll.

        With `patient`, a changed file is left alone until two calls find it the same, since another program
        may still be copying it.
        """
        with self.busy:
            if self._file is None or self.is_closed:
                return
            self.check_owner()
            self._tell_of_other_versions(self._file)
            was_failing = self.has_unsaved_steps
            if was_failing:
                self.save(changed=False)
            elif self.taken_over:
                return
            elif self._file.is_intact():
                self._file.mend_lock()
            elif not patient or self._file.has_settled():
                self.save(changed=False)
            if was_failing and not self.has_unsaved_steps:
                self._notices.append(f"Saving works again, and every step is in {self._file.path.name}.")

    def move_to(self, path: Path) -> None:
        """Raises `Refusal`."""
        from refconsole.system.links import room_of

        with self.busy:
            if self._file is None:
                raise Refusal("This session has no file.")
            record = self._play.record
            room = room_of(record, self._file.real)
            self.go_on_in(SessionFile.create(path, record, self._play.state), "moved")
            # Only now, so that a refusal changes nothing. It is saved as any change is.
            record.seats = replace(record.seats, room=room)

    def go_on_in(self, file: SessionFile, signpost: signposts.Kind) -> None:
        """Call it with `busy` held."""
        old, self._file = self._file, file
        assert old
        # After a take-over, those who follow the old file are following the other console.
        if not self.taken_over and old.real != file.real:
            signposts.put_up(old.real, signpost, str(file.real))
            signposts.take_down(old.real, "behind")
        old.close()
        remember(file.path)
        self._rescue.drop()
        self.has_unsaved_steps = self.taken_over = False

    def close(self) -> None:
        with self.busy:
            if self._file is None or self.is_closed:
                return
            self._is_closing = True
            self.look_after()
            self.is_closed = True
            if self.has_unsaved_steps and not self.taken_over:
                signposts.take_down(self._file.real, "behind")
            self._on_given_up()
            self._rescue.close()
            self._file.close()

    def _write(self, file: SessionFile, *, changed: bool, begins_turn: bool) -> None:
        state, was_missing = self._play.state, file.is_missing()
        try:
            # A file that stays held may delay one step and the last try, but not every step between.
            waits = self._is_closing or not self.has_unsaved_steps
            file.save(state, waits=waits, meanwhile=self.meanwhile if changed else None)
        except TakenOver:
            self.has_unsaved_steps |= changed
            self._give_way(file)
        except OSError as error:
            if not self.has_unsaved_steps:
                signposts.put_up(file.real, "behind")
            self.has_unsaved_steps, self._cause = True, reason(error)
        else:
            if self.has_unsaved_steps:
                self.has_unsaved_steps = False
                signposts.take_down(file.real, "behind")
                self._rescue.drop()
            elif was_missing:
                self._notices.append(f"{file.path.name} was deleted or moved, so it has been saved again.")
            if begins_turn:
                file.back_up(self._play.record, state)
        self._tell_of_other_versions(file)

    def _tell_of_other_versions(self, file: SessionFile) -> None:
        if link := file.drop_broken_link():
            self._notices.append(f"{link.name} no longer leads to this game, which goes on in {file.path}.")
        while file.other_versions:
            kept = file.other_versions.pop(0)
            remember(kept)
            notice = (
                f"Another program changed {file.path.name}. That version is kept beside it as {kept.name},"
                " and yours is unchanged."
            )
            self._notices.append(notice)
            self._other_versions.append(notice)

    def _give_way(self, file: SessionFile) -> None:
        self.taken_over = True
        # The other console may have opened some other version, which was put in the place of ours.
        self.has_unsaved_steps |= not file.has_our_steps()
        if self.has_unsaved_steps:
            self._rescue.keep(self._play.record, self._play.state, file.path, changed=False)
        self._on_given_up()
