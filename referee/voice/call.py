"""A call: what is said, how urgent it is, and how long it stays true."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from referee.voice.tones import Tone


class Urgency(IntEnum):
    """A call cuts in on any that is less urgent, and waits for the others."""

    NEWS = auto()
    COUNT = auto()
    RULING = auto()
    SLAP = auto()


class About(Enum):
    """What a call is about. When that changes, the call is no longer true."""

    TOP_CARD = auto()
    """Until the next flip, or until the pile is taken."""
    COMBO = auto()
    """The same, and until somebody slaps."""
    HOLDING = auto()
    """Who is out or back in: until a pile is taken."""
    GAME = auto()
    """Until a correction."""
    CAMERA = auto()


@dataclass(frozen=True)
class Name:
    name: str
    seat: int
    """From 0. It is spoken when the name has no recording."""


Part = str | Name | Tone
"""A string is one of the stock phrases."""


@dataclass(frozen=True)
class Call:
    parts: tuple[Part, ...]
    urgency: Urgency
    about: About

    @property
    def text(self) -> str:
        """With the players' names, whether or not the stock voice can say them."""
        words = (part.name if isinstance(part, Name) else part for part in self.parts if not isinstance(part, Tone))
        return " ".join(words)
