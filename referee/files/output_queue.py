"""A bounded queue with a thread of its own, in front of anything that may be slow or stuck."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")
Job = Callable[[], None]

WAKE_SECONDS = 0.25  # a signal ends a wait within this
GRACE_SECONDS = 2.0  # after a signal, a reader that is merely slow still gets the last lines
RETRY_SECONDS = 1.0


@dataclass(frozen=True)
class Backpressure:
    """When the game waits for a queue: for room only with `--fast`, and for nothing once it is told to stop."""

    fast: bool = False
    stopped: Callable[[], bool] = lambda: False


def run_each(jobs: list[Job]) -> None:
    """The `write` of a queue whose items are jobs."""
    for job in jobs:
        job()


class OutputQueue(Generic[T]):
    """`write` gets the items in order, as many at a time as are waiting. Its user decides what a full queue means."""

    def __init__(self, name: str, write: Callable[[list[T]], None], size: int, backpressure: Backpressure) -> None:
        self._write, self._size, self._backpressure = write, size, backpressure
        self._items: list[T] = []  # with those that are being written
        self._changed = threading.Condition()
        self._closed = self._added = self._tried_last = False
        self._failure: Exception | None = None
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def has_room(self) -> bool:
        """With `--fast`, it waits for room."""
        with self._changed:
            while len(self._items) >= self._size and self._backpressure.fast and not self._backpressure.stopped():
                self._raise_failure()
                self._changed.wait(WAKE_SECONDS)
            return len(self._items) < self._size

    def put(self, *items: T) -> None:
        """Never waits and never refuses: ask `has_room` first."""
        self._raise_failure()
        with self._changed:
            self._items += items
            self._added = True
            self._changed.notify_all()

    def wait_to_retry(self) -> bool:
        """For a `write` that was refused: waits a while, or for the next item. Closing gives it one last try."""
        with self._changed:
            self._changed.wait_for(lambda: self._added or self._closed, RETRY_SECONDS)
            again, self._tried_last, self._added = not self._tried_last, self._closed, False
            return again

    def close(self, *, whole: bool = False) -> bool:
        """Waits until all is written, and says whether it is. A stop cuts that short, unless it must be `whole`."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        while self._thread.is_alive() and (whole or not self._backpressure.stopped()):
            self._thread.join(WAKE_SECONDS)
        self._thread.join(GRACE_SECONDS)
        self._raise_failure()
        return not self._thread.is_alive()

    def _run(self) -> None:
        try:
            while batch := self._next_batch():
                self._write(batch)
                with self._changed:
                    del self._items[: len(batch)]
                    self._changed.notify_all()
        except Exception as error:  # raised again in the game's thread, which would otherwise lose plays unawares
            self._failure = error

    def _next_batch(self) -> list[T]:
        with self._changed:
            self._changed.wait_for(lambda: self._items or self._closed)
            return list(self._items)

    def _raise_failure(self) -> None:
        if self._failure:
            raise self._failure
