"""What users are told instead of a traceback: input that can't be used, and trouble that the game outlasts."""

import logging

_log = logging.getLogger("referee.trouble")
_log.setLevel(logging.INFO)
_log.addHandler(logging.NullHandler())


class UnusableInput(ValueError):
    """A file, flag or device that can't be used. The message is one line that names the cause."""


class Trouble:
    """Logs a warning when something goes wrong, and an info when it is over. Both records have `about`."""

    def __init__(self, about: str) -> None:
        self.text: str | None = None
        self._extra = {"about": about}

    def __bool__(self) -> bool:
        return self.text is not None

    def report(self, text: str) -> None:
        """One line that says what is wrong, and how to mend it."""
        if text != self.text:
            self.text = text
            _log.warning(text, extra=self._extra)

    def clear(self) -> None:
        if self:
            self.text = None
            _log.info("The trouble with the %s is over.", self._extra["about"], extra=self._extra)
