"""A long correction in line mode: its progress, and stopping it."""

from refconsole.cli.transcript import warn
from refconsole.engine.refusal import Refusal
from refconsole.play.corrections.redoing import Redoing

_STEPS_A_LINE = 1_000
"""About a second's work."""


def work_through(redoing: Redoing) -> None:
    try:
        redoing.advance(_STEPS_A_LINE // 5)
        while redoing.is_paused:
            warn(f"Doing the later steps again: {len(redoing.left):,} to go. Ctrl+C stops.")
            redoing.advance(_STEPS_A_LINE)
    except KeyboardInterrupt:
        raise Refusal("The correction was stopped, and the game is as it was.") from None
