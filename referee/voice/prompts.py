"""A prompt: what the referee asks of the table, and how it may be said. `prompter` decides when that is."""

from collections.abc import Hashable
from dataclasses import dataclass

from referee.voice.call import About, Call, Part, Urgency
from referee.voice.phrasebook import Span
from referee.voice.tones import Tone


@dataclass(frozen=True)
class Prompt:
    parts: tuple[Part, ...]
    patience: float = 0.0
    """Seconds for which it must have been wanted, with nothing else being said, before it is said."""
    repeats: int = 0
    """How many more times it is said while it is wanted. Such a reminder is never said more often than that."""
    again: float = 20.0
    """The least seconds between two times that it is said. For a reminder, they count from its end."""
    occasion: Hashable = None
    """Tells it from an earlier prompt with the same words, such as the last "Slap!", so that it is said afresh."""
    urgent: bool = False
    """It cuts in on whatever is sounding."""
    lapses: bool = False
    """It stops sounding once it is no longer wanted, since the rest of it would mislead."""
    unhurried: bool = False
    """It has a pause between its sentences."""

    @property
    def cuts_in(self) -> bool:
        """A chime answers something that was just done, so it can't wait either."""
        return self.urgent or Tone.GOOD in self.parts

    @property
    def text(self) -> str:
        return self.call().text

    def call(self, *, at_once: bool = False) -> Call:
        """A prompt that waited for its turn is cut only by a call that never waits."""
        return Call(
            self.parts, Urgency.SLAP if at_once else Urgency.NEWS, About.PROMPT, whole=True, unhurried=self.unhurried
        )


@dataclass(frozen=True)
class Prompted:
    """A prompt that has begun to sound. Its times are on the clock that the prompter was given."""

    number: int
    prompt: Prompt
    call: Call
    began: float
    ends: float
    """When its sound ends, or when it was cut off."""
    names: tuple[Span, ...]
    unheard: bool
    """There is no speaker, so a page should play it."""
