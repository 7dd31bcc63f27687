"""The table as it would be seen from above, and the way from there to the camera's picture and back."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

USUAL_FOCAL = 0.75
"""A webcam's or a phone's focal length, in lengths of the picture's longer side."""
FARTHEST = 5
"""Times the pile's distance from the camera. A place beyond, or over the horizon, is put there."""

Places = TypeVar("Places", complex, np.ndarray)


@dataclass(frozen=True)
class Plane:
    """How the table lies in the picture, around the pile."""

    stretch: complex = 0j
    """The log of the factor that undoes the foreshortening, at twice the angle of its direction."""
    recession: complex = 0j
    """Towards the horizon, and the inverse of the way there in lengths of the picture's longer side."""

    @classmethod
    def seen_at(cls, slant: float, far: complex = -1j) -> "Plane":
        """Through a usual lens, `slant` radians off vertical. `far` is the unit vector to the table's far side."""
        return cls(-math.log(math.cos(slant)) * far**2, math.tan(slant) / USUAL_FOCAL * far)

    @property
    def slant(self) -> float:
        return math.acos(math.exp(-abs(self.stretch)))

    @property
    def far(self) -> complex:
        axis = cmath.rect(1, cmath.phase(self.stretch) / 2)
        return axis if (axis * self.recession.conjugate()).real >= 0 else -axis

    @cached_property
    def lean(self) -> complex:
        """How far beyond its place on the table something is seen, for each unit of its height."""
        return math.tan(self.slant) * self.far

    def matrix(self, pile: complex, side: float) -> np.ndarray:
        """From pixels to the top view, in which the pile keeps its place and a card there its area."""
        half = abs(self.stretch) / 2
        even, odd = math.cosh(half), cmath.rect(math.sinh(half), cmath.phase(self.stretch))
        near = -self.recession / side
        local = np.array([[even + odd.real, odd.imag, 0], [odd.imag, even - odd.real, 0], [near.real, near.imag, 1]])
        return np.asarray(shift(pile) @ local @ shift(-pile))


@dataclass(frozen=True, eq=False)
class TopView:
    """Places are complex. With no matrix, the camera's picture is the top view."""

    matrix: np.ndarray | None = None
    plane: Plane = Plane()
    pile: complex = 0j
    side: float = 1
    """Those for which the plane is given. Once the camera has been nudged, they are of the picture before that."""

    @cached_property
    def inverse(self) -> np.ndarray:
        return np.eye(3) if self.matrix is None else np.linalg.inv(self.matrix)

    def from_picture(self, places: Places) -> Places:
        return places if self.matrix is None else mapped(self.matrix, places)

    def from_afar(self, at: complex) -> complex:
        """As `from_picture`, for a place that may be off the table, such as a seat."""
        if self.matrix is None:
            return at
        x, y, nearness = (self.matrix @ (at.real, at.imag, 1)).tolist()
        return complex(self.pile + (complex(x, y) - self.pile * nearness) / max(nearness, 1 / FARTHEST))

    def to_picture(self, places: Places) -> Places:
        return places if self.matrix is None else mapped(self.inverse, places)


FROM_ABOVE = TopView()


def shift(by: complex) -> np.ndarray:
    return np.array([[1, 0, by.real], [0, 1, by.imag], [0, 0, 1]])


def mapped(matrix: np.ndarray, places: Places) -> Places:
    x, y, w = (row[0] * places.real + row[1] * places.imag + row[2] for row in matrix.tolist())
    moved: Places = (x + 1j * y) / w
    return moved
