"""Keeps a top view of one table: better with every card, and in its place when the camera is nudged."""

import math
from collections.abc import Sequence

import numpy as np

from referee.sight.plane_fit import PlaneFit
from referee.sight.sighting import Box, Face
from referee.sight.top_view import FROM_ABOVE, Plane, TopView, mapped

SLANTED, UPRIGHT_AGAIN = math.radians(42), math.radians(36)
"""The slant from which a picture is straightened, and below which it no longer is. The networks cope with less."""
WRONG, WORTH_IT = 0.25, 0.04
"""By how much the view's stretch must be off to be changed at once, and at a quiet moment."""
RECESSION_WEIGHT = 0.15
"""An error in the recession shifts the hands about as this much of one in the stretch does."""
CLEAR_FIT, MOST_HIDDEN = 0.9, 0.2
"""Of a face whose outline is believed."""
LONGEST_ZONE = 5.4
"""Card widths. A box that is drawn on a slanted picture may reach far across the table."""


class Rectifier:
    """The top view has the coordinates of the first picture, around the zone's middle."""

    def __init__(self, zone: Box, side: float, told: Plane | None = None) -> None:
        """`side` is the picture's longer one."""
        self.top = FROM_ABOVE
        self._zone, self._side = zone, side
        self._fit, self._plane = PlaneFit(zone.centre, side, told), Plane()
        self._to_first: np.ndarray | None = None
        self._refit(quiet=True)

    @property
    def plane(self) -> Plane:
        """The best estimate, whether or not it is worth straightening the picture for."""
        return self._fit.plane

    def zone(self, card_width: float) -> Box:
        """In the top view."""
        zone, middle = self._zone, self._zone.centre
        if not self._plane.stretch:
            return zone
        first = TopView(self._plane.matrix(middle, self._side), self._plane, middle, self._side)
        ways = -zone.width, zone.width, -1j * zone.height, 1j * zone.height
        edges = np.array([first.from_afar(middle + way / 2) for way in ways])
        around = Box(middle.real, middle.imag, middle.real, middle.imag).grown(LONGEST_ZONE * card_width / 2)
        return Box(edges.real.min(), edges.imag.min(), edges.real.max(), edges.imag.max()).within(around)

    def measure(self, at_rest: Sequence[Face], quiet: bool) -> None:
        """Takes faces that have not moved since the last look. `quiet`: a small change would disturb nothing."""
        for face in at_rest:
            if face.fits > CLEAR_FIT and face.hidden < MOST_HIDDEN:
                corners = self.top.to_picture(face.outline.corners)
                self._fit.add(corners if self._to_first is None else mapped(self._to_first, corners))
        self._refit(quiet)

    def follow(self, move: np.ndarray) -> None:
        """The picture has moved by that matrix."""
        back = np.linalg.inv(move)
        self._to_first = back if self._to_first is None else self._to_first @ back
        self._aim()

    def _refit(self, quiet: bool) -> None:
        was, now = self._plane, self._fit.plane
        if now.slant < (UPRIGHT_AGAIN if was.stretch else SLANTED):
            now = Plane()
        off = abs(now.stretch - was.stretch) + RECESSION_WEIGHT * abs(now.recession - was.recession)
        if off > (WORTH_IT if quiet else WRONG):
            self._plane = now
            self._aim()

    def _aim(self) -> None:
        matrix = self._to_first
        if self._plane.stretch:
            straighten = self._plane.matrix(self._zone.centre, self._side)
            matrix = straighten if matrix is None else straighten @ matrix
        self.top = FROM_ABOVE if matrix is None else TopView(matrix, self._plane, self._zone.centre, self._side)
