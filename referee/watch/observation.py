"""All that the watch needs to know of one frame. It holds no picture, so a film's observations can be stored."""

from dataclasses import dataclass

from referee.sight.sighting import Face, Sighting
from referee.watch.geometry.moves import Move


@dataclass(frozen=True)
class Observation:
    t: float
    size: complex
    """The picture's width and height in pixels."""
    sighting: Sighting
    steepness: float | None = None
    """How sharp the picture is, in the frames in which `FocusMeter` measures that."""
    moves: tuple[Move, ...] = ()
    """How the whole picture has turned or slid since the observation before."""


def readable(face: Face) -> bool:
    return face.fits > 0.8 and face.back < 0.5 and face.hidden < 0.35 and face.reading.confidence > 0.9
