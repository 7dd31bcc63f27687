"""What users are told instead of a traceback: input that can't be used, and trouble that the game outlasts."""

import sys
from collections.abc import Callable
from dataclasses import dataclass


class UnusableInput(ValueError):
    """A file, flag or device that can't be used. The message is one line that names the cause."""


@dataclass(frozen=True)
class Notice:
    """One line for the user. With `about`, it is trouble that stands until the next notice about the same thing."""

    text: str | None  # None says that the trouble is over.
    about: str | None = None


Notify = Callable[[Notice], None]
"""Where notices go. Any thread may call it, so it must not wait for anything."""


def to_stderr(notice: Notice) -> None:
    """The `Notify` for a program that has no page and no terminal of its own."""
    if notice.text:
        print(notice.text, file=sys.stderr)


class Trouble:
    """Gives one notice when something goes wrong, and one when it is over."""

    def __init__(self, about: str, notify: Notify) -> None:
        self.text: str | None = None
        self._about, self._notify = about, notify

    def __bool__(self) -> bool:
        return self.text is not None

    def report(self, text: str) -> None:
        """The text is one line that says what is wrong, and how to mend it."""
        if text != self.text:
            self.text = text
            self._notify(Notice(text, self._about))

    def clear(self) -> None:
        if self:
            self.text = None
            self._notify(Notice(None, self._about))
