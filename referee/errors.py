"""The one error that is shown to users instead of a traceback."""


class UnusableInput(ValueError):
    """A file, flag or device that can't be used. The message is one line that names the cause."""
