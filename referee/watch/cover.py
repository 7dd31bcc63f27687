"""Notices a head, a bowl or the like over the pile's place. The segmenter takes such things for table."""

import math

import cv2
import numpy as np

from referee.sight.labels import Surface
from referee.sight.sighting import Segmentation, Sighting
from referee.watch.arms import AT_PILE, AWAY, ON_PILE
from referee.watch.background import LEARNING

COVERED, RIM = 1.2, 2.6
"""Card widths from the pile within which a cover lies, and beyond which the table shows how the light has changed."""
OVER_A_PILE, OVER_NOTHING = 0.09, 0.16
"""By what share of its brightness a cover differs from the table. Where no cards have vanished, it may be a shadow."""
BEGINS, UNTOUCHED, ENDS = 0.8, 0.5, 0.35
"""A cover begins and ends at these shares of differing cells. UNTOUCHED begins it if no hand has come near."""
TINT = 1.2
"""The most by which a lamp changes one colour against the others."""
FEWEST_CELLS = 12
SPACING = 0.45
"""The bare table's colours are learned once in this many seconds."""


class CoverDetector:
    """Keeps a background of its own, since the watch's background would learn a bowl that stays."""

    def __init__(self) -> None:
        self._covered = self._untouched = False
        self._home: complex | None = None
        self._last: Segmentation | None = None
        self._learned = self._clear = -math.inf
        self._table: np.ndarray
        """For each cell, the bare table's colour times how well it is known, and how well it is known."""

    def see(self, t: float, sighting: Sighting, pile: bool) -> bool:
        segmentation = sighting.segmentation
        self._follow(segmentation)
        if faces := [face for face in sighting.faces if face.fits > 0.5 and sighting.zone.holds(face.outline.centre)]:
            self._covered, self._untouched, self._home = False, True, faces[0].outline.centre
        else:
            home = self._home if pile and self._home is not None else sighting.zone.centre
            self._covered = self._differs(sighting, home, pile)
        if not self._covered:
            self._clear = t
        stays = not pile and t > self._clear + LEARNING  # or it is the table, and what has gone was the cover
        if (stays or not self._covered) and t >= self._learned + SPACING:
            self._learned, bare = t, (segmentation.surfaces == Surface.TABLE).astype(np.uint8)
            seen = np.dstack([segmentation.colours, np.ones_like(bare)])
            cv2.accumulateWeighted(seen, self._table, SPACING / LEARNING, bare)
        return self._covered

    def _differs(self, sighting: Sighting, home: complex, pile: bool) -> bool:
        segmentation, width = sighting.segmentation, sighting.card_width
        nearest_palm = min((abs(hand.palm - home) / width for hand in segmentation.hands), default=math.inf)
        self._untouched &= pile and nearest_palm > AT_PILE
        if not self._covered and nearest_palm < ON_PILE:
            return False
        reach, surfaces = np.abs(segmentation.places() - home) / width, segmentation.surfaces
        known = self._table[..., 3] > 1.5 * SPACING / LEARNING
        place, rim = known & (reach < COVERED), known & (reach > RIM) & (surfaces == Surface.TABLE)
        if np.count_nonzero(place) < FEWEST_CELLS:
            return False
        light = np.ones(3)
        if np.count_nonzero(rim) >= FEWEST_CELLS:
            light = (segmentation.colours[rim].sum(axis=0) + 1.0) / (self._bare(rim).sum(axis=0) + 1)
            light = light.clip(light.mean() / TINT, light.mean() * TINT)
        least = OVER_A_PILE if pile else OVER_NOTHING
        expected = np.minimum(255, self._bare(place) * light)
        differs = np.abs(segmentation.colours[place] - expected).sum(axis=1) / 3 > least * (expected[:, 1].mean() + 30)
        hair = (surfaces[place] == Surface.ARM) & (self._covered or nearest_palm > AWAY)
        no_card = (surfaces[place] == Surface.TABLE) | hair
        return bool((differs & no_card).mean() > (ENDS if self._covered else UNTOUCHED if self._untouched else BEGINS))

    def _bare(self, cells: np.ndarray) -> np.ndarray:
        learned = self._table[cells]
        return np.asarray(learned[:, :3] / learned[:, 3:])

    def _follow(self, segmentation: Segmentation) -> None:
        """Moves the background into a new view, which comes when the cards' size or the table's plane is found."""
        side, before, self._last = len(segmentation.surfaces), self._last, segmentation
        if before is None:
            self._table = np.zeros((side, side, 4), np.float32)
        elif (moved := segmentation.cells_from(before)) is not None:
            self._table = cv2.warpPerspective(self._table, moved, (side, side))
