"""Turns a call into sound by joining its recordings."""

from functools import lru_cache
from pathlib import Path

import av
import numpy as np

from referee.voice import phrases
from referee.voice.call import Call, Name, Part
from referee.voice.names import name_file
from referee.voice.samples import Samples, read_samples
from referee.voice.tones import Tone

STOCK_FOLDER = Path(__file__).parent / "stock"
GAP_S = 0.04  # between the parts of a call


def sound_of(call: Call, rate: int, names_folder: Path | None = None) -> Samples:
    gap = np.zeros(round(GAP_S * rate), np.float32)
    return np.concatenate([piece for part in call.parts for piece in (_part(part, rate, names_folder), gap)])


def _part(part: Part, rate: int, names_folder: Path | None) -> Samples:
    if isinstance(part, Tone):
        return part.samples(rate)
    if isinstance(part, Name):
        try:
            return _recording(name_file(part.name, names_folder), rate)
        except (av.FFmpegError, OSError, ValueError, IndexError):  # not rendered, or damaged
            part = phrases.SEATS[part.seat] if part.seat < len(phrases.SEATS) else phrases.SOMEBODY
    return _recording(STOCK_FOLDER / phrases.file_name(part), rate)


@lru_cache(maxsize=128)
def _recording(path: Path, rate: int) -> Samples:
    """Decoded and resampled at first use, which takes a few milliseconds."""
    return read_samples(path, rate)
