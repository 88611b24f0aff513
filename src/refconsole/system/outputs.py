"""Writing sheets, reports and exported lists, without replacing anything that somebody would miss.

The data folder keeps a digest of each output, by which an unchanged one is known wherever it is moved.
"""

from hashlib import blake2b
from pathlib import Path

from attrs import frozen

from refconsole.engine.refusal import Refusal
from refconsole.system.atomic_writes import add_line, lines_in, reason, write_whole
from refconsole.system.file_names import check_name
from refconsole.system.folders import outputs_file, real_path

_LARGEST = 2**28


@frozen
class Output:
    path: Path
    kind: str
    """As a message names it, such as `the referee's report`. One kind never replaces another."""

    def check(self, *, force: bool, how_to_force: str = "force") -> None:
        """Raises `Refusal` unless it can and may be written."""
        path = self.path
        try:
            check_name(path)
            if path.is_dir():
                raise Refusal(f"{path} is a folder.", cure="Give a file's name.")
            if not path.parent.is_dir():
                raise Refusal(f"There is no folder {path.parent}.", cure="Make it first, or name another.")
            if path.exists() and not path.is_file():
                raise Refusal(f"{path} is not an ordinary file.", cure="Name another.")
            if path.exists() and not (force or self._holds_nothing_new()):
                raise Refusal(
                    f"{path} already exists, and is not an unchanged copy of {self.kind}.",
                    cure=f"Name another file, or add {how_to_force} to replace it.",
                )
        except OSError as error:
            raise self._unwritable(error) from None

    def write(self, text: str) -> None:
        """Call `check` first. Raises `Refusal`."""
        content = text.encode()
        try:
            write_whole(real_path(self.path), content)
        except OSError as error:
            raise self._unwritable(error) from None
        # Without its digest, it only takes force to replace it.
        add_line(outputs_file(), self._line_for(content))

    def _holds_nothing_new(self) -> bool:
        size = self.path.stat().st_size
        return size == 0 or (
            size < _LARGEST and self._line_for(self.path.read_bytes()) in lines_in(outputs_file())
        )

    def _line_for(self, content: bytes) -> str:
        return blake2b(self.kind.encode() + b"\n" + content, digest_size=16).hexdigest()

    def _unwritable(self, error: OSError) -> Refusal:
        return Refusal(f"{self.path} cannot be written: {reason(error)}.", cure="Name another file.")
