"""Brings what any thread logs for the user to the thread that owns the game."""

import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from referee.errors import UnusableInput

REMARKS_KEPT = 5


@dataclass(frozen=True)
class Notice:
    about: str | None  # None for something that is over already
    text: str | None  # None when that trouble is over


class Notices(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.INFO)
        self.standing: dict[str, str] = {}  # the trouble that is not over; replaced whole, since snapshots share it
        self._logged: deque[Notice] = deque()

    def emit(self, record: logging.LogRecord) -> None:
        text = record.getMessage() if record.levelno >= logging.WARNING else None
        self._logged.append(Notice(getattr(record, "about", None), text))

    def take(self) -> Iterator[Notice]:
        while self._logged:
            notice = self._logged.popleft()
            if notice.about:
                others = {about: text for about, text in self.standing.items() if about != notice.about}
                self.standing = others | {notice.about: notice.text} if notice.text else others
            yield notice


@contextmanager
def logging_to(handler: logging.Handler) -> Iterator[None]:
    logger = logging.getLogger("referee")
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


class Remarks:
    """Passing words for the page, about things that need no mending."""

    def __init__(self) -> None:
        self._latest: deque[tuple[int, str]] = deque(maxlen=REMARKS_KEPT)
        self._numbers = count(1)

    @property
    def latest(self) -> tuple[tuple[int, str], ...]:
        """Each remark has a number, by which a page knows what it has shown."""
        return tuple(self._latest)

    def add(self, text: str) -> None:
        self._latest.append((next(self._numbers), text))

    @contextmanager
    def on_refusal(self) -> Iterator[None]:
        try:
            yield
        except UnusableInput as error:
            self.add(str(error))
