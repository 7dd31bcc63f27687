"""Whether anybody has the page open."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

RELOAD_SECONDS = 4.0  # a page that is reloaded comes back within this


class Viewers:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.came = threading.Event()  # set from the first page on
        self._to_tell: list[Callable[[], None]] = []
        self._clock = clock
        self._pages = 0
        self._last_heard = self._due = -math.inf

    @property
    def present(self) -> bool:
        return self._pages > 0 or self._clock() - self._last_heard < RELOAD_SECONDS

    def expect(self, seconds: float) -> None:
        """A video waits that long for the first page, so that nobody misses its beginning."""
        self._due = self._clock() + seconds

    def awaited(self) -> bool:
        return not self.came.is_set() and self._clock() < self._due

    def arrive(self) -> None:
        self._pages += 1
        self.came.set()

    def heard_from(self) -> None:
        """A page can tap while its feed is still finding its way back."""
        self._last_heard = self._clock()

    def leave(self) -> None:
        self.heard_from()
        self._pages -= 1
        for tell in () if self._pages else tuple(self._to_tell):
            tell()

    @contextmanager
    def when_all_leave(self, tell: Callable[[], None]) -> Iterator[None]:
        """Within the block, `tell` is called each time that the last page is closed."""
        self._to_tell.append(tell)
        try:
            yield
        finally:
            self._to_tell.remove(tell)
