"""Reading a POSIX terminal over a poor link."""

import os
import select

from textual.drivers.linux_driver import LinuxDriver

from refconsole.host.sudden_exit import HUNG_UP, save_and_exit
from refconsole.tui.textual_patches.input_reader import CLICKS_AND_WHEEL, pass_input_on


class LinkDriver(LinuxDriver):
    """This driver survives any input bytes, and saves and exits when the terminal hangs up."""

    def run_input_thread(self) -> None:
        pass_input_on(self, self._read, self.exit_event)

    def _read(self, seconds: float) -> bytes:
        if not select.select([self.fileno], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self.fileno, 65_536)
        except OSError:
            data = b""
        if not data:
            save_and_exit(HUNG_UP)
        return data

    def _enable_mouse_support(self) -> None:
        self.write(CLICKS_AND_WHEEL)
        self.flush()
