"""The table with nothing on it, learned wherever the segmenter sees bare table."""

from collections import deque
from dataclasses import replace

import cv2
import numpy as np

from referee.sight.labels import Surface
from referee.sight.sighting import Segmentation
from referee.video.frame import Image

LEARNING = 4.0
"""The background takes on most of a change in this many seconds. A head passes sooner."""
MEMORY, SPACING = 3.0, 0.1
"""Seconds for which segmentations are kept, and between two of them."""


class Background:
    def __init__(self, t: float, segmentation: Segmentation) -> None:
        self._colours: Image = segmentation.colours.astype(np.float32)
        self._past = deque([(t, segmentation)])

    def see(self, t: float, segmentation: Segmentation) -> None:
        if (moved := segmentation.cells_from(self._past[-1][1])) is not None:
            # The view changes when a first card shows its size, and that card must still be seen to have come.
            self._colours = _warped(self._colours, moved, segmentation.colours.astype(np.float32))
            self._past = deque((then, _moved_into(segmentation, earlier, moved)) for then, earlier in self._past)
        if (elapsed := t - self._past[-1][0]) >= SPACING:
            bare = (segmentation.surfaces == Surface.TABLE).astype(np.uint8)
            cv2.accumulateWeighted(segmentation.colours, self._colours, min(0.2, elapsed / LEARNING), bare)
            self._past.append((t, segmentation))
            while t - self._past[0][0] > MEMORY:
                self._past.popleft()

    def contrast(self, segmentation: Segmentation) -> np.ndarray:
        """How far each cell is from the bare table, as a share of the table's brightness."""
        return difference(segmentation.colours, self._colours)

    def segmentation_at(self, t: float) -> Segmentation:
        """The last segmentation up to that time, or else the oldest, moved into the present view."""
        return next((segmentation for then, segmentation in reversed(self._past) if then <= t), self._past[0][1])


def _moved_into(now: Segmentation, earlier: Segmentation, moved: np.ndarray) -> Segmentation:
    surfaces = _warped(earlier.surfaces.astype(np.uint8), moved, now.surfaces.astype(np.uint8), cv2.INTER_NEAREST)
    return replace(now, colours=_warped(earlier.colours, moved, now.colours.copy()), surfaces=surfaces)


def _warped(cells: Image, moved: np.ndarray, onto: Image, flags: int = cv2.INTER_LINEAR) -> Image:
    """What the earlier view did not show stays as `onto` has it."""
    return cv2.warpPerspective(cells, moved, onto.shape[:2], onto, flags, cv2.BORDER_TRANSPARENT)


def difference(colours: Image, earlier: Image) -> np.ndarray:
    """How far each cell's colour is from its earlier one, once a change of the light is taken out."""
    now, then = colours.astype(np.float32) + 8, earlier.astype(np.float32) + 8
    ratios = np.sort((now[::3, ::3, 1] / then[::3, ::3, 1]).ravel())
    apart = cv2.absdiff(now, then * ratios[len(ratios) // 2])
    return np.asarray(cv2.transform(apart, np.full((1, 3), 1 / 3)) / (cv2.mean(now)[1] + 30))


def mean_over(values: np.ndarray, cells: np.ndarray) -> float:
    chosen = values[cells]
    return float(chosen.sum()) / max(1, len(chosen))
