"""Tells from the pixels alone that somebody did something at the pile, even where no network can see what."""

import numpy as np

from referee.table import Zone
from referee.video.frame import Frame
from referee.video.opencv import cv2

CELLS = 24
"""Across the zone. Each cell is the mean of so many pixels that a camera's noise is gone."""
CHANGED, LEAST_LEVELS = 0.12, 2.0
"""A cell has changed by this share of the zone's brightness, and by at least so many levels."""
MOVING = 0.03
"""The share of the cells that change between two frames while a hand moves through the zone."""
PAUSE_SECONDS = 0.4
"""Two movements are one unless the zone lies still for this long between them."""


class MotionLog:
    def __init__(self) -> None:
        self.spells: list[tuple[float, float]] = []
        """When each movement began and ended."""
        self._last: np.ndarray | None = None

    def see(self, frame: Frame, zone: Zone) -> None:
        height, width = frame.picture.shape[:2]
        top, left = int(zone.y * height), int(zone.x * width)
        patch = frame.picture[top : top + 1 + int(zone.h * height), left : left + 1 + int(zone.w * width)]
        cells = cv2.resize(patch, (CELLS, CELLS), interpolation=cv2.INTER_AREA).astype(np.float32)
        last, self._last = self._last, cells
        if last is None:
            return
        change = np.abs(cells - last * (np.median(cells) + 1) / (np.median(last) + 1))  # The exposure may drift.
        if (change.max(axis=2) > max(LEAST_LEVELS, CHANGED * float(cells.mean()))).mean() > MOVING:
            goes_on = self.spells and frame.t < self.spells[-1][1] + PAUSE_SECONDS
            self.spells.append((self.spells.pop()[0] if goes_on else frame.t, frame.t))

    def begun(self, start: float, end: float) -> list[tuple[float, float]]:
        return [spell for spell in self.spells if start <= spell[0] < end]

    def last_before(self, t: float) -> float:
        return max((min(end, t) for start, end in self.spells if start <= t), default=-np.inf)
