"""Leaving at once on a hang-up or a signal, but not before a last try at saving."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Thread, Timer, current_thread, main_thread
from typing import NoReturn

from refconsole.host.saver import close_all

HUNG_UP = 129
_PATIENCE_SECONDS = 20


def save_and_exit(status: int, then: Callable[[], object] = lambda: None) -> NoReturn:
    """Save and exit at once, since an orderly exit could block on a terminal that is gone.

    Call it from any thread but the main one.
    """
    # A disk that hangs must not keep the process, and with it the session's lock.
    deadline = Timer(_PATIENCE_SECONDS, os._exit, [status])
    deadline.daemon = True
    deadline.start()
    try:
        close_all()
        then()
    finally:
        os._exit(status)


@contextmanager
def saving_on(*names: str, then: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Within this, the named signals save before they end the program. An ignored signal stays ignored."""

    def leave(number: int, frame: object) -> None:
        # The main thread may be halfway through a step, which another thread can wait for.
        Thread(target=save_and_exit, args=(128 + number, then)).start()

    known = [getattr(signal, name) for name in names if hasattr(signal, name)]
    caught = [
        number
        for number in known
        if signal.getsignal(number) == signal.SIG_DFL and current_thread() is main_thread()
    ]
    for number in caught:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
