"""Ctrl-C or a closed terminal ends a loop between two frames, never inside a play. A second one does not wait."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def stopping_on_signals(stop: Callable[[], None]) -> Iterator[threading.Event]:
    """The event says whether a signal came."""
    came = threading.Event()

    def take(*_: object) -> None:
        if came.is_set():
            raise KeyboardInterrupt
        came.set()
        stop()

    signals = _endings() if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, take) for number in signals}
    try:
        yield came
    finally:
        for number, was in before.items():
            signal.signal(number, was)


def _endings() -> Iterator[signal.Signals]:
    yield from (signal.SIGINT, signal.SIGTERM)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as `nohup` leaves it
        yield signal.SIGHUP
