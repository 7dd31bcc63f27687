"""A picture and the moment when it was taken."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

Image = NDArray[Any]
"""Height × width × 3 bytes in OpenCV's order: blue, green, red."""


@dataclass(frozen=True)
class Frame:
    picture: Image
    t: float
    """Seconds on the source's clock."""
