"""The table with nothing on it, learned wherever the surveyor sees bare table."""

from collections import deque

import cv2
import numpy as np

from referee.sight.labels import Surface
from referee.sight.sighting import Survey
from referee.video.frame import Picture

LEARNING = 4.0
"""Seconds in which it takes on most of a change. A head passes sooner."""
MEMORY, SPACING = 3.0, 0.1
"""Seconds for which surveys are kept, and between two of them."""


class Background:
    def __init__(self, t: float, survey: Survey) -> None:
        self._colours: Picture = survey.colours.astype(np.float32)
        self._view = survey.view
        self._past = deque([(t, survey)])

    def see(self, t: float, survey: Survey) -> None:
        if survey.view != self._view:
            zoom, middle = self._view.width / survey.view.width, (len(self._colours) - 1) / 2
            moved = cv2.getRotationMatrix2D((middle, middle), 0, zoom)
            fresh = survey.colours.astype(np.float32)
            self._colours = cv2.warpAffine(
                self._colours, moved, fresh.shape[:2], fresh, borderMode=cv2.BORDER_TRANSPARENT
            )
            self._view, self._past = survey.view, deque([(t, survey)])
        if (elapsed := t - self._past[-1][0]) >= SPACING:
            bare = (survey.surfaces == Surface.TABLE).astype(np.uint8)
            cv2.accumulateWeighted(survey.colours, self._colours, min(0.2, elapsed / LEARNING), bare)
            self._past.append((t, survey))
            while t - self._past[0][0] > MEMORY:
                self._past.popleft()

    def contrast(self, survey: Survey) -> Picture:
        """How far each cell is from the bare table, as a share of the table's brightness."""
        return difference(survey.colours, self._colours)

    def survey_at(self, t: float) -> Survey:
        """The last one up to that time, or else the oldest. It has the present view."""
        return next((survey for then, survey in reversed(self._past) if then <= t), self._past[0][1])


def difference(colours: Picture, earlier: Picture) -> Picture:
    """For each cell, once a change of the light is taken out."""
    now, then = colours.astype(np.float32) + 8, earlier.astype(np.float32) + 8
    ratios = np.sort((now[::3, ::3, 1] / then[::3, ::3, 1]).ravel())
    apart = cv2.absdiff(now, then * ratios[len(ratios) // 2])
    return np.asarray(cv2.transform(apart, np.full((1, 3), 1 / 3)) / (cv2.mean(now)[1] + 30))


def mean_over(values: Picture, cells: Picture) -> float:
    chosen = values[cells]
    return float(chosen.sum()) / max(1, len(chosen))
