"""Passing words for the page and the terminal, about things that need no mending."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from referee.errors import UnusableInput

KEPT = 5


class Remarks:
    def __init__(self) -> None:
        self._latest: deque[tuple[int, str]] = deque(maxlen=KEPT)
        self._numbers = count(1)

    @property
    def latest(self) -> tuple[tuple[int, str], ...]:
        """Each with its number, by which a page knows what it has shown."""
        return tuple(self._latest)

    def add(self, text: str) -> None:
        self._latest.append((next(self._numbers), text))

    @contextmanager
    def on_refusal(self) -> Iterator[None]:
        try:
            yield
        except UnusableInput as error:
            self.add(str(error))
