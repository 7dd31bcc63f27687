"""“Speak our names”, away from the game's thread, with its progress in words."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from referee.errors import UnusableInput
from referee.rules.spelling import capital
from referee.voice import names

# One job runs at a time, since every job may download the same voice.
_EXECUTOR = ThreadPoolExecutor(1, "names")


@dataclass(frozen=True)
class NamingProgress:
    text: str = ""
    done: float | None = None  # from 0 to 1 while it works


class Naming:
    """Runs jobs that render names, and keeps what the page shows of them."""

    def __init__(self) -> None:
        self.progress = NamingProgress()

    def _submit(self, render: Callable[[], str]) -> Future[None]:
        """`render` returns what is left to tell the table."""

        def job() -> None:
            outcome = "The voice could not be loaded."
            try:
                outcome = render()
            finally:
                self._note(outcome, None)

        self._note("Getting ready", 0)
        return _EXECUTOR.submit(job)

    def _note(self, text: str, done: float | None) -> None:
        self.progress = NamingProgress(text, done)


class NameRenderer(Naming):
    def start(self, players: Sequence[str]) -> Future[None] | None:
        """Does nothing while an earlier start is at work."""
        return self._submit(lambda: self._render(players)) if self.progress.done is None else None

    def _render(self, players: Sequence[str]) -> str:
        try:
            unsaid = names.speak_apart(players, progress=self._note)
        except UnusableInput as error:
            return f"{capital(str(error))}."
        return f"The voice can't say {', '.join(unsaid)}. Spell it as it sounds." if unsaid else ""
