"""A picture and the moment when it was taken."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from numpy.typing import NDArray

Image = NDArray[Any]
"""Height × width × 3 bytes in OpenCV's order: blue, green, red."""
CLOSEST_S = 1 / 40
"""A camera at 30 frames a second leaves more than this between two, and one at 50 or 60 leaves less."""


@dataclass(frozen=True)
class Frame:
    picture: Image
    t: float
    """Seconds on the source's clock."""


class Timed(Protocol):
    @property
    def t(self) -> float: ...


AnyFrame = TypeVar("AnyFrame", bound=Timed)


def at_most_30_fps(frames: Iterable[AnyFrame]) -> Iterator[AnyFrame]:
    last = float("-inf")
    for frame in frames:
        if frame.t - last >= CLOSEST_S:
            last = frame.t
            yield frame
