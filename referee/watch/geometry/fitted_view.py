"""Keeps a top view of one table: better with every card, and in its place when the camera is nudged."""

from collections.abc import Sequence

import numpy as np

from referee.sight.rectifier import SLANTED, UPRIGHT_AGAIN, lies_clear
from referee.sight.sighting import Box, Face
from referee.sight.top_view import FROM_ABOVE, Plane, TopView, mapped
from referee.watch.geometry.plane_fit import PlaneFit

WRONG, WORTH_IT = 0.25, 0.04
"""By how much the view's stretch must be off to be changed at once, and at a quiet moment."""
RECESSION_WEIGHT = 0.15
"""An error in the recession shifts the hands about as this much of one in the stretch does."""
LONGEST_ZONE = 5.4
"""The zone is cut to this many card widths, since a box on a slanted picture may reach far across the table."""


class FittedView:
    """This is sight's `Rectifier`. The top view has the coordinates of the first picture, around the zone's middle."""

    def __init__(self, zone: Box, side: float, told: Plane | None = None) -> None:
        """`side` is the picture's longer side in pixels, and `told` is the plane that the table file gives."""
        self.top = FROM_ABOVE
        self.pictured_zone, self._side = zone, side
        self._fit, self._plane = PlaneFit(zone.centre, side, told), Plane()
        self._to_first: np.ndarray | None = None
        self._refit(quiet=True)

    def zone(self, card_width: float) -> Box:
        zone, middle = self.pictured_zone, self.pictured_zone.centre
        if not self._plane.stretch:
            return zone
        first = TopView(self._plane.matrix(middle, self._side), self._plane, middle, self._side)
        ways = -zone.width, zone.width, -1j * zone.height, 1j * zone.height
        edges = np.array([first.from_afar(middle + way / 2) for way in ways])
        around = Box(middle.real, middle.imag, middle.real, middle.imag).grown(LONGEST_ZONE * card_width / 2)
        return Box(edges.real.min(), edges.imag.min(), edges.real.max(), edges.imag.max()).within(around)

    def measure(self, at_rest: Sequence[Face], quiet: bool) -> None:
        for face in at_rest:
            if lies_clear(face):
                self._fit.add(self._in_the_first(self.top.to_picture(face.outline.corners)))
        self._refit(quiet)

    def begin_with(self, corners: np.ndarray) -> None:
        """Forgets the cards so far, if this one, in the picture's pixels, shows that they gave a wrong plane."""
        fit = PlaneFit(self.pictured_zone.centre, self._side)
        fit.add(self._in_the_first(corners))
        if abs(fit.plane.stretch - self._plane.stretch) > WRONG:
            self._fit = fit
            self._refit(quiet=False)

    def follow(self, move: np.ndarray) -> None:
        """Keeps the top view in place, although the picture has moved by that matrix."""
        back = np.linalg.inv(move)
        self._to_first = back if self._to_first is None else self._to_first @ back
        self._aim()

    def _in_the_first(self, places: np.ndarray) -> np.ndarray:
        return places if self._to_first is None else mapped(self._to_first, places)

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
            straighten = self._plane.matrix(self.pictured_zone.centre, self._side)
            matrix = straighten if matrix is None else straighten @ matrix
        self.top = FROM_ABOVE if matrix is None else TopView(matrix, self._plane, self.pictured_zone.centre, self._side)
