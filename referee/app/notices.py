"""What is wrong at the moment, in words for the user."""

from collections.abc import Callable


class Notices:
    """One line for each subject. Listeners hear a line once, when it goes up."""

    def __init__(self) -> None:
        self.standing: dict[str, str] = {}  # replaced whole, so that any thread may read it
        self._listeners: list[Callable[[str], None]] = []

    def listen(self, listener: Callable[[str], None]) -> None:
        self._listeners.append(listener)

    def post(self, subject: str, text: str | None) -> None:
        """None takes the subject's line down."""
        if self.standing.get(subject) == text:
            return
        others = {other: line for other, line in self.standing.items() if other != subject}
        self.standing = others if text is None else others | {subject: text}
        if text is not None:
            self.mention(text)

    def mention(self, text: str) -> None:
        """Says something that is over already."""
        for listener in self._listeners:
            listener(text)
