"""Reading the Windows console with the same reader as a POSIX terminal."""

from codecs import getincrementaldecoder
from ctypes import byref, wintypes
from threading import Thread
from typing import TextIO, cast

from textual import events
from textual.drivers import win32
from textual.drivers._writer_thread import WriterThread
from textual.drivers.windows_driver import WindowsDriver
from textual.geometry import Size

from refconsole.host.sudden_exit import HUNG_UP, save_and_exit
from refconsole.tui.textual_patches.input_reader import CLICKS_AND_WHEEL, pass_input_on

_KEY_EVENT, _SIZE_EVENT = 1, 4
_MOST_RECORDS = 4096


class WindowsConsoleDriver(WindowsDriver):
    """Textual's own driver loses Escape and the key after it, and silently stops reading after any error."""

    def start_application_mode(self) -> None:
        self._restore_console = win32.enable_application_mode()
        self._writer_thread = WriterThread(cast(TextIO, self._file))
        self._writer_thread.start()
        # The other screen, no cursor, news of focus, and marked pastes. Textual would add kitty's keys.
        self.write(f"\x1b[?1049h\x1b[?25l\x1b[?1004h\x1b[?2004h{CLICKS_AND_WHEEL}")
        self.flush()
        self._input = win32.GetStdHandle(win32.STD_INPUT_HANDLE)
        self._records = (win32.INPUT_RECORD * _MOST_RECORDS)()
        # The two halves of an emoji may come in different reads.
        self._decode = getincrementaldecoder("utf-16-le")(errors="ignore").decode
        self._event_thread = Thread(
            target=pass_input_on, args=(self, self._read, self.exit_event), name="input"
        )
        self._event_thread.start()

    def _read(self, seconds: float) -> bytes:
        if win32.wait_for_handles([self._input], int(seconds * 1000)) is None:
            return b""
        count = wintypes.DWORD()
        if not win32.KERNEL32.ReadConsoleInputW(self._input, self._records, _MOST_RECORDS, byref(count)):
            save_and_exit(HUNG_UP)
        typed = []
        for record in self._records[: count.value]:
            if record.EventType == _SIZE_EVENT:
                found = record.Event.WindowBufferSizeEvent.dwSize
                size = Size(found.X, found.Y)
                self.send_message(events.Resize(size, size))
            elif record.EventType == _KEY_EVENT:
                key = record.Event.KeyEvent
                # As in Textual, a modifier with no key of its own is passed over.
                if key.bKeyDown and (key.wVirtualKeyCode or not key.dwControlKeyState):
                    typed.append(key.uChar.UnicodeChar)
        # Shift or Ctrl, pressed alone, comes as a zero.
        text = "".join(typed).replace("\0", "")
        return self._decode(text.encode("utf-16-le", "surrogatepass")).encode()
