"""Whether the pile can be seen, and what is in the way when it can't."""

import math
from enum import StrEnum

import cv2
import numpy as np

from referee.sight.labels import Surface
from referee.sight.sighting import Box, Face, Outline, Segmentation, Sighting
from referee.video.frame import Frame, Image
from referee.watch.cover import CoverDetector

EVERY, FOCUS_EVERY = 0.25, 0.45
"""Seconds between two checks while all is well, and between two of the focus."""
NOTICED = 0.7
"""Seconds for which a hindrance must last to be worth a word."""
OVER = 0.6
"""Seconds for which it must be gone."""
READ_LATELY = 2.5
"""Seconds for which a card that was read through a hindrance shows that watching is still worth while."""
BLACK = 14
"""The level that no cell reaches in the dark."""
CLIPPED = 250
WHITE_OUT = 0.6
"""The share of the zone that is clipped when no card can be made out."""
FLARE, ADAPTING = 1.6, 6.0
"""A table that is this many times as bright as in the last so many seconds has outrun the exposure."""
GLARE_LASTS = 10.0
"""Seconds after the last sign of glare from which a card that is read ends it, though its white is clipped."""
BLURRED, SHARP = 0.52, 0.58
"""The `steepness` below which court cards can't be told apart, and from which the focus is back."""
SHAPELESS = 0.42
"""The same as BLURRED where no card lies: other things have softer edges."""
FOCUS_SCALE = 32
"""Pixels across a card at which the steepness is measured."""
LEAST_CONTRAST = 60
"""Levels, below which the view has no edge to judge the focus by."""
MOVED = 12
"""Levels by which a cell changes between two frames when something in it moves."""


class Hindrance(StrEnum):
    HIDDEN = "hidden"
    BRIGHT = "bright"
    DARK = "dark"
    BLURRED = "blurred"


def readable(face: Face) -> bool:
    return face.fits > 0.8 and face.back < 0.5 and face.hidden < 0.35 and face.reading.confidence > 0.9


class Visibility:
    def __init__(self) -> None:
        self.hindrance: Hindrance | None = None
        self.noticed: Hindrance | None = None
        """The one that the table should hear of. It stands through a flicker."""
        self.blind = False
        """Nothing that the watch would conclude from this frame can be trusted."""
        self._cover, self._glare = CoverDetector(), _Glare()
        self._checked = self._focus_checked = self._read = self._hindered = -math.inf
        self._began = math.inf
        self._could_read = self._blurred = False
        self._last: Segmentation | None = None

    def see(self, frame: Frame, sighting: Sighting, pile: bool) -> None:
        """`pile`: the game has cards on the table."""
        t, can_read = frame.t, any(map(readable, sighting.faces))
        if can_read != self._could_read:
            self._checked = -math.inf
            self._focus_checked = -math.inf if can_read == self._blurred else self._focus_checked
        if t >= self._checked + (EVERY / 3 if self.hindrance else EVERY):
            self._checked, self.hindrance = t, self._check(frame, sighting, pile, can_read)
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

    def _check(self, frame: Frame, sighting: Sighting, pile: bool, can_read: bool) -> Hindrance | None:
        if not can_read and sighting.segmentation.colours.max() < BLACK:
            return Hindrance.DARK
        if self._glare.see(frame.t, sighting, can_read):
            return Hindrance.BRIGHT
        if self._cover.see(frame.t, sighting, pile):
            return Hindrance.HIDDEN
        if frame.t >= self._focus_checked + FOCUS_EVERY and (self._blurred or self._still(sighting.segmentation)):
            self._focus_checked = frame.t
            if (edges := steepness(frame.picture, *_in_picture(sighting))) is not None:
                self._blurred = edges < (SHARP if self._blurred else BLURRED if _shows_a_card(sighting) else SHAPELESS)
        return Hindrance.BLURRED if self._blurred else None

    def _still(self, now: Segmentation) -> bool:
        """What moves is smeared in any slow camera."""
        last = self._last
        return last is not None and (last is now or cv2.norm(now.colours, last.colours, cv2.NORM_INF) < MOVED)


def _in_picture(sighting: Sighting) -> tuple[Box, float]:
    """The view, and the width of a card at its least foreshortened."""
    view, top = sighting.segmentation.view, sighting.top
    edges = top.to_picture(view.centre + view.width / 2 * 1j ** np.arange(4))
    return Outline(edges).box, sighting.card_width / math.sqrt(math.cos(top.plane.slant))


def _shows_a_card(sighting: Sighting) -> bool:
    segmentation = sighting.segmentation
    cells = np.count_nonzero(segmentation.surfaces[segmentation.inside(sighting.zone)] == Surface.FACE)
    return bool(cells * segmentation.cell**2 > sighting.card_width**2 / 2)


def steepness(picture: Image, view: Box, card_width: float) -> float | None:
    """The share of the view's contrast that its sharpest edge climbs in a sixteenth of a card's width."""
    part = view.within(Box(0, 0, picture.shape[1], picture.shape[0]))
    scale = min(1, FOCUS_SCALE / card_width)
    seen = picture[round(part.top) : round(part.bottom), round(part.left) : round(part.right)]
    size = max(1, round(part.width * scale)), max(1, round(part.height * scale))
    green = cv2.extractChannel(cv2.resize(seen, size), 1)
    darkest, brightest, *_ = cv2.minMaxLoc(green)
    if brightest - darkest < LEAST_CONTRAST:
        return None
    return float(cv2.morphologyEx(green, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max()) / (brightest - darkest)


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
