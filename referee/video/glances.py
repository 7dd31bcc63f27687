"""A picture's brightness and sharpness, cell by cell, so that a hand in some cells does not speak for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.video.frame import Image
from referee.video.opencv import cv2

COLUMNS, ROWS, CELL_PX = 12, 8, 32  # at that scale a card's index is just legible
BLACK, WHITE = 12, 243  # levels beyond which a cell no longer follows the exposure
EDGE, ABOVE_NOISE = 30, 1.5  # an edge is a step of this many levels, and this many times what the plain cells have
SHARPEST_CELLS, FEWEST_EDGES = 12, 3
ALIKE = 1.1  # the ratio of levels up to which a cell is as it was; a stop of exposure is about 1.37


@dataclass(frozen=True)
class Glance:
    levels: Image
    """Each cell's mean."""
    edges: Image
    """Each cell's steepest step."""

    @staticmethod
    def at(picture: Image) -> "Glance":
        side = max(1, min(CELL_PX, picture.shape[0] // ROWS))
        green = cv2.extractChannel(cv2.resize(picture, (COLUMNS * side, ROWS * side)), 1)
        steps = cv2.morphologyEx(green, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        levels = cv2.resize(green, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA)
        edges = steps.reshape(ROWS, side, -1).max(1).reshape(ROWS, COLUMNS, side).max(2)
        return Glance(levels.astype(float).ravel(), edges.astype(float).ravel())

    @staticmethod
    def usual(glances: Sequence["Glance"]) -> "Glance":
        """What each cell showed most of the time."""
        return Glance(np.median([each.levels for each in glances], 0), np.median([each.edges for each in glances], 0))

    @property
    def exposed(self) -> Image:
        """The cells that are neither black nor blown out."""
        return (self.levels > BLACK) & (self.levels < WHITE)

    def shifted(self, now: "Glance", ratio: float = ALIKE) -> tuple[float, float]:
        """The shares of the exposed cells that are now brighter and darker by more than that."""
        change, cells = self._change(now)[self.exposed], max(1, int(self.exposed.sum()))
        return int(np.sum(change > ratio)) / cells, int(np.sum(change < 1 / ratio)) / cells

    def sharpness(self, now: "Glance") -> float | None:
        """How steep the sharpest edges are now, as a share of what they were. None if they are few, or covered."""
        cells = np.argsort(-self.edges, kind="stable")[:SHARPEST_CELLS]
        cells = cells[self.edges[cells] >= max(EDGE, ABOVE_NOISE * np.sort(self.edges)[len(self.edges) // 4])]
        seen = cells[np.abs(np.log(self._change(now)[cells])) <= np.log(ALIKE)]
        if len(seen) < max(FEWEST_EDGES, len(cells) / 2):
            return None
        return float(np.median(now.edges[seen] / self.edges[seen]))

    def _change(self, now: "Glance") -> Image:
        return np.asarray((now.levels + 1) / (self.levels + 1))
