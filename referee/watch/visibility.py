"""Whether the pile can be seen, and what is in the way when it can't."""

import math
from enum import StrEnum

import cv2
import numpy as np

from referee.sight.labels import Surface
from referee.sight.sighting import Segmentation, Sighting
from referee.watch.cover import CoverDetector
from referee.watch.focus import BLURRED, SHAPELESS, SHARP, is_still
from referee.watch.observation import Observation, readable

EVERY = 0.25
"""Seconds between two checks while all is well."""
NOTICED = 0.7
"""The table is told of a hindrance that lasts this many seconds."""
OVER = 0.6
"""A hindrance is over when it has been gone for this many seconds."""
READ_LATELY = 2.5
"""For this many seconds after a card is read through a hindrance, watching is still worth while."""
BLACK = 14
"""The level that no cell reaches in the dark."""
CLIPPED = 250
WHITE_OUT = 0.6
"""The share of the zone that is clipped when no card can be made out."""
FLARE, ADAPTING = 1.6, 6.0
"""A table that is this many times as bright as in the last so many seconds has outrun the exposure."""
GLARE_LASTS = 10.0
"""From this many seconds after the last sign of glare, a card that is read ends the glare even if it is clipped."""


class Hindrance(StrEnum):
    HIDDEN = "hidden"
    BRIGHT = "bright"
    DARK = "dark"
    BLURRED = "blurred"


class Visibility:
    def __init__(self) -> None:
        self.hindrance: Hindrance | None = None
        self.noticed: Hindrance | None = None
        """The hindrance that the table should hear of. It stands through a flicker."""
        self.blind = False
        """Whether nothing that the watch would conclude from this frame can be trusted."""
        self._cover, self._glare = CoverDetector(), _Glare()
        self._checked = self._read = self._hindered = -math.inf
        self._began = math.inf
        self._could_read = self._blurred = False
        self._in_the_way: Hindrance | None = None  # at the last check, the focus apart
        self._last: Segmentation | None = None

    def see(self, seen: Observation, pile: bool) -> None:
        """`pile` says whether the game has cards on the table."""
        t, sighting, edges = seen.t, seen.sighting, seen.steepness
        can_read = any(map(readable, sighting.faces))
        due = t >= self._checked + (EVERY / 3 if self.hindrance else EVERY)
        if due or can_read != self._could_read:
            self._checked, self._in_the_way = t, self._check(t, sighting, pile, can_read)
        if edges is not None and not self._in_the_way:
            if self._blurred:
                self._blurred = edges < SHARP
            elif is_still(sighting.segmentation, self._last):
                self._blurred = edges < (BLURRED if _shows_a_card(sighting) else SHAPELESS)
        self.hindrance = self._in_the_way or (Hindrance.BLURRED if self._blurred else None)
        self._could_read, self._last = can_read, sighting.segmentation
        if self.hindrance:
            self._began, self._hindered = min(self._began, t), t
            self._read = t if can_read else self._read
            if not self.noticed and t - self._began >= NOTICED and (pile or self.hindrance is not Hindrance.HIDDEN):
                self.noticed = self.hindrance
        elif not self.noticed or t - self._hindered >= OVER:
            self.noticed, self._began, self._read = None, math.inf, -math.inf
        passing = self.hindrance is Hindrance.HIDDEN and not self.noticed  # the watch copes with that by itself
        self.blind = self.hindrance is not None and not passing and t - self._read > READ_LATELY

    def _check(self, t: float, sighting: Sighting, pile: bool, can_read: bool) -> Hindrance | None:
        if not can_read and sighting.segmentation.colours.max() < BLACK:
            return Hindrance.DARK
        if self._glare.see(t, sighting, can_read):
            return Hindrance.BRIGHT
        return Hindrance.HIDDEN if self._cover.see(t, sighting, pile) else None


def _shows_a_card(sighting: Sighting) -> bool:
    segmentation = sighting.segmentation
    cells = np.count_nonzero(segmentation.surfaces[segmentation.inside(sighting.zone)] == Surface.FACE)
    return bool(cells * segmentation.cell**2 > sighting.card_width**2 / 2)


class _Glare:
    """Many cameras clip a card's white in good light, so it takes a second sign: a flare, or skin that is clipped."""

    def __init__(self) -> None:
        self._usual: tuple[float, float] | None = None  # a time, and the table's level up to then
        self._sign = -math.inf
        self._level_at_sign = 0.0

    def see(self, t: float, sighting: Sighting, can_read: bool) -> bool:
        segmentation = sighting.segmentation
        green, zone = segmentation.colours[..., 1], segmentation.inside(sighting.zone)
        table = green[zone & (segmentation.surfaces == Surface.TABLE)]
        then, usual = self._usual or (t, 0.0)
        level = float(table.mean() if len(table) else green.mean())
        usual = usual if usual > BLACK else level
        self._usual = t, usual + (level - usual) * min(0.05, (t - then) / ADAPTING)
        if green.max() >= CLIPPED:
            clipped = cv2.inRange(segmentation.colours, np.array([0, CLIPPED, CLIPPED]), np.full(3, 255)) > 0
            white_out = not can_read and np.count_nonzero(clipped & zone) > WHITE_OUT * np.count_nonzero(zone)
            cards = np.count_nonzero(clipped & zone) > 3
            if white_out or (cards and (level > FLARE * usual or _skin_is_clipped(segmentation, clipped))):
                self._sign, self._level_at_sign = t, level
        elif can_read:
            self._sign = -math.inf
        if level * math.sqrt(FLARE) < self._level_at_sign or (can_read and t - self._sign > GLARE_LASTS):
            self._sign = -math.inf
        return self._sign > -math.inf


def _skin_is_clipped(segmentation: Segmentation, clipped: np.ndarray) -> bool:
    for hand in segmentation.hands:
        palm = (np.abs(segmentation.places() - hand.palm) < hand.length / 4) & (segmentation.surfaces == Surface.ARM)
        if np.count_nonzero(clipped & palm) > max(4, 0.7 * np.count_nonzero(palm)):
            return True
    return False
