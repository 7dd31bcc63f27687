"""Turns a call into sound by joining its recordings."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import av
import numpy as np

from referee.voice import phrases
from referee.voice.call import Call, Name, OwnCombo, Part
from referee.voice.names import name_file
from referee.voice.samples import Samples, read_samples
from referee.voice.tones import Tone, hiss

STOCK_FOLDER = Path(__file__).parent / "stock"
GAP_S = 0.04  # between the parts of a call
SENTENCE_GAP_S = 0.3  # between the sentences of an unhurried one


Span = tuple[float, float]
"""From and to, in seconds since the call began."""


@dataclass(frozen=True, eq=False)
class Sound:
    samples: Samples
    rate: int
    names: tuple[Span, ...] = ()
    """Where it must not be cut: each name, with the tone that leads up to it."""

    @property
    def length(self) -> float:
        return len(self.samples) / self.rate

    def until(self, t: float) -> "Sound":
        return replace(self, samples=self.samples[: round(t * self.rate)])


def sound_of(call: Call, rate: int, names_folder: Path | None = None) -> Sound:
    pieces, names, start, end = list[Samples](), list[Span](), 0, 0
    for place, part in enumerate(call.parts, 1):
        pieces.append(_part(part, rate, names_folder))
        if isinstance(part, Name) and part.mark == phrases.POSSESSIVE:
            pieces[-1] = np.concatenate([pieces[-1], hiss(rate)])
        end += len(pieces[-1])
        if isinstance(part, Name):
            names.append((start / rate, end / rate))
        if not isinstance(part, Tone) or part is call.parts[-1]:  # words follow a tone at once
            pauses = call.unhurried and place < len(call.parts) and _ends_a_sentence(part)
            pieces.append(np.zeros(round((SENTENCE_GAP_S if pauses else GAP_S) * rate), np.float32))
            start = end = end + len(pieces[-1])
    return Sound(np.concatenate(pieces), rate, tuple(names))


def _ends_a_sentence(part: Part) -> bool:
    return (part.mark if isinstance(part, Name) else str(part)).endswith((".", "!", "?"))


def _part(part: Part, rate: int, names_folder: Path | None) -> Samples:
    if isinstance(part, Tone):
        return part.samples(rate)
    if isinstance(part, Name | OwnCombo):
        try:
            return _recording(name_file(part.name, names_folder), rate)
        except (av.FFmpegError, OSError, ValueError, IndexError):  # not rendered, or damaged
            part = _stand_in(part)
    return _recording(STOCK_FOLDER / phrases.file_name(part), rate)


def _stand_in(part: Name | OwnCombo) -> str:
    if isinstance(part, OwnCombo):
        return phrases.OWN_COMBO
    return phrases.SEATS[part.seat] if part.seat < len(phrases.SEATS) else phrases.SOMEBODY


@lru_cache(maxsize=128)
def _recording(path: Path, rate: int) -> Samples:
    """Decoded and resampled at first use, which takes a few milliseconds."""
    return read_samples(path, rate)
