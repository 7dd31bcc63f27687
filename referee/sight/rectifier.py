"""What sight needs of the camera's geometry, which `watch/geometry/` owns: a top view to crop from."""

import math
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from referee.sight.sighting import Box, Face
from referee.sight.top_view import TopView

SLANTED, UPRIGHT_AGAIN = math.radians(42), math.radians(36)
"""The slant from which a picture is straightened, and below which it no longer is. The networks cope with less."""
CLEAR_FIT, MOST_HIDDEN = 0.9, 0.2
"""A face's outline is believed if it fits this well, and if no more than this share of the face is hidden."""


def lies_clear(face: Face) -> bool:
    return face.fits > CLEAR_FIT and face.hidden < MOST_HIDDEN


class Rectifier(Protocol):
    """Keeps a top view of one table, and learns from the cards that sight finds."""

    top: TopView
    pictured_zone: Box
    """The zone in the pixels of the first picture."""

    def zone(self, card_width: float) -> Box:
        """The zone in the top view."""

    def measure(self, at_rest: Sequence[Face], quiet: bool) -> None:
        """Takes faces that have not moved since the last look. `quiet`: a small change would disturb nothing."""

    def begin_with(self, corners: np.ndarray) -> None:
        """Takes a sure card that the top view could not show, in the picture's pixels."""
