"""What a game needs of whoever tells its table what to do."""

from abc import ABC, abstractmethod

from referee.voice.caller import Caller
from referee.voice.prompter import Prompting
from referee.voice.prompts import Prompt


class Leader(ABC):
    """It listens to the game from when it is made, so make it before the voice listens."""

    caller: Caller

    @abstractmethod
    def lead(self, prompter: Prompting, now: float, *, sees: bool) -> None:
        """Gives the prompter what is true now. `sees` is whether the pile is in view."""

    @property
    def last_words(self) -> Prompt | None:
        """What is said when the video has ended."""
        return None
