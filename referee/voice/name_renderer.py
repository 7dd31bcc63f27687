"""“Speak our names”, on its own thread, with its progress in words."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from referee.errors import UnusableInput
from referee.voice import names


@dataclass(frozen=True)
class NamingProgress:
    text: str = ""
    done: float | None = None  # from 0 to 1 while it works


class NameRenderer:
    def __init__(self) -> None:
        self.progress = NamingProgress()
        self._thread: threading.Thread | None = None

    def start(self, players: Sequence[str]) -> None:
        if not (self._thread and self._thread.is_alive()):
            self._note("Getting ready", 0)
            self._thread = threading.Thread(target=self._render, args=(players,), name="names", daemon=True)
            self._thread.start()

    def _render(self, players: Sequence[str]) -> None:
        outcome = "The voice could not be loaded, so seats are called instead."
        try:
            unsaid = names.speak_apart(players, progress=self._note)
            outcome = f"The voice can't say {', '.join(unsaid)}. Spell it as it sounds." if unsaid else ""
        except UnusableInput as error:
            outcome = f"{str(error)[0].upper()}{str(error)[1:]}."
        finally:
            self._note(outcome, None)

    def _note(self, text: str, done: float | None) -> None:
        self.progress = NamingProgress(text, done)
