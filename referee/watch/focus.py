"""Measures how sharp the picture is around the pile."""

import math

import cv2
import numpy as np

from referee.sight.sighting import Box, Outline, Segmentation, Sighting
from referee.video.frame import Frame, Image
from referee.watch.observation import readable

EVERY = 0.45
"""Seconds between two measurements."""
BLURRED, SHARP = 0.52, 0.58
"""The `steepness` below which court cards can't be told apart, and from which the focus is back."""
SHAPELESS = 0.42
"""This replaces BLURRED where no card lies, since other things have softer edges."""
SCALE = 32
"""Pixels across a card at which the steepness is measured."""
LEAST_CONTRAST = 60
"""A view with less contrast than this many levels has no edge to judge the focus by."""
MOVED = 12
"""Levels by which a cell changes between two frames when something in it moves."""


class FocusMeter:
    """Measures twice a second, and at once when a sharp picture loses its card or a soft one gains it."""

    def __init__(self) -> None:
        self._measured = -math.inf
        self._could_read = self._soft = False
        self._last: Segmentation | None = None

    def see(self, frame: Frame, sighting: Sighting) -> float | None:
        can_read, last, self._last = any(map(readable, sighting.faces)), self._last, sighting.segmentation
        if can_read != self._could_read and can_read == self._soft:
            self._measured = -math.inf
        self._could_read = can_read
        if 0 <= frame.t - self._measured < EVERY or not (self._soft or is_still(sighting.segmentation, last)):
            return None
        self._measured = frame.t
        if (edges := steepness(frame.picture, *_in_picture(sighting))) is not None:
            self._soft = edges < (SHARP if self._soft else BLURRED)
        return edges


def is_still(now: Segmentation, last: Segmentation | None) -> bool:
    """What moves is smeared in any slow camera, so only a still picture can show that the focus is lost."""
    return last is not None and (last is now or cv2.norm(now.colours, last.colours, cv2.NORM_INF) < MOVED)


def _in_picture(sighting: Sighting) -> tuple[Box, float]:
    """The segmenter's view in the picture's pixels, and a card's width there where it is least foreshortened."""
    view, top = sighting.segmentation.view, sighting.top
    edges = top.to_picture(view.centre + view.width / 2 * 1j ** np.arange(4))
    return Outline(edges).box, sighting.card_width / math.sqrt(math.cos(top.plane.slant))


def steepness(picture: Image, view: Box, card_width: float) -> float | None:
    """The share of the view's contrast that its sharpest edge climbs in a sixteenth of a card's width."""
    part = view.within(Box(0, 0, picture.shape[1], picture.shape[0]))
    scale = min(1, SCALE / card_width)
    seen = picture[round(part.top) : round(part.bottom), round(part.left) : round(part.right)]
    size = max(1, round(part.width * scale)), max(1, round(part.height * scale))
    green = cv2.extractChannel(cv2.resize(seen, size), 1)
    darkest, brightest, *_ = cv2.minMaxLoc(green)
    if brightest - darkest < LEAST_CONTRAST:
        return None
    return float(cv2.morphologyEx(green, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max()) / (brightest - darkest)
