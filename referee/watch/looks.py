"""What each player's arms look like: skin, sleeve and size. It is learned in a warm-up and in play."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from referee.sight.labels import Surface
from referee.sight.sighting import Hand, Segmentation

# A look is seven logarithms: the brightness, redness and blueness of the hand, the same of the forearm, and the
# hand's length in card widths. A part that was not in view is NaN.
WITHIN = np.array([0.2, 0.06, 0.05, 0.35, 0.15, 0.12, 0.13])
"""The least spread of each part between two reaches of one player: a little more than in simulated games."""
BETWEEN = np.array([0.45, 0.12, 0.12, 0.55, 0.25, 0.25, 0.14])
"""The spread of each part between two people."""
TAILS = 4
"""The degrees of freedom of Student's t, so that one odd part, such as a watch on one wrist, decides nothing."""
INDEPENDENT = 0.7
"""The share of the parts' evidence that counts, since one shadow changes several."""
ALIKE = 0.5
"""The prior that somebody unknown looks like one of the players, as in a family."""
MISLEADING = 0.04
"""The share of looks that say nothing of their player. It bounds what a look can prove."""
REMEMBERED = 12
"""A look is the mean of at most this many lessons, since the light changes and a jumper comes off."""
PALM, CUFF = 0.3, 0.62
"""Hand lengths from the palm within which a cell is skin, and beyond which it is forearm."""
FEWEST_CELLS = 4
MOST_KEPT = 16
"""This many fits are cached until the next lesson, since an arm is asked about far more often than it is measured."""
BLACK = 8
"""Levels that are added before a logarithm, so that noise in the dark is no colour."""


def light_of(segmentation: Segmentation) -> np.ndarray:
    """The bare table's colour. Looks are measured against it, so a lamp or the camera's exposure changes none."""
    bare = (segmentation.surfaces == Surface.TABLE) & (segmentation.colours[..., 1] > 0)
    return _shades(cv2.mean(segmentation.colours, bare.view(np.uint8)))


def look_of(hand: Hand, colours: np.ndarray, light: np.ndarray, card_width: float) -> np.ndarray:
    """`colours` are those of the hand's cells."""
    along, look = ((hand.cells - hand.palm) / hand.bearing).real / hand.length, np.full(len(WITHIN), np.nan)
    for start, cells in ((0, np.abs(along) < PALM), (3, along > CUFF)):
        if len(part := colours[cells]) >= FEWEST_CELLS:
            look[start : start + 3] = _shades(cv2.mean(part[None])) - light
    look[-1] = math.log(hand.length / card_width)
    return look


def _shades(colour: Sequence[float]) -> np.ndarray:
    blue, green, red = (math.log(level + BLACK) for level in colour[:3])
    return np.array([green, red - green, blue - green])


class Looks:
    def __init__(self) -> None:
        self._means: dict[str, np.ndarray] = {}
        self._lessons: dict[str, np.ndarray] = {}
        self._variance: np.ndarray = WITHIN**2
        self._expectations: dict[tuple[str, ...], tuple[np.ndarray, np.ndarray]] = {}
        self._fits: dict[tuple[tuple[str, ...], bytes], np.ndarray] = {}

    def learn(self, name: str, look: np.ndarray, theirs: float) -> None:
        """Takes a look that is this player's with that probability. A wrong label moves a known look only a little."""
        mean = self._means.setdefault(name, np.zeros_like(look))
        lessons = self._lessons.setdefault(name, np.zeros_like(look))
        weight, off, known = theirs * np.isfinite(look), np.nan_to_num(look - mean), lessons > 0.75
        most = 2.5 * self._spread
        off = np.where(known, off.clip(-most, most), off)
        self._variance = self._variance + known * weight * (off**2 - self._variance) / (3 * REMEMBERED)
        lessons[:] = np.minimum(REMEMBERED, lessons + weight)
        mean += off * weight / np.maximum(lessons, 1e-9)
        self._expectations, self._fits = {}, {}

    def forget(self, name: str) -> None:
        if self._means.pop(name, None) is not None:
            del self._lessons[name]
            self._expectations, self._fits = {}, {}

    def fits(self, look: np.ndarray | None, names: tuple[str, ...]) -> np.ndarray:
        """How likely that look is for each of those players, and last for a stranger, whose likelihood is 1."""
        if look is None or not (known := [place for place, name in enumerate(names) if name in self._means]):
            return np.ones(len(names) + 1)
        if (key := (names, look.tobytes())) not in self._fits:
            means, variances = self._expected(tuple(names[place] for place in known))
            densities = -0.5 * np.log(variances) - (TAILS + 1) / 2 * np.log1p((look - means) ** 2 / variances / TAILS)
            of_each = densities[:, np.isfinite(look)].sum(axis=1)
            ratios, fits = np.exp(INDEPENDENT * (of_each[:-1] - of_each[-1])), np.ones(len(names) + 1)
            fits[known] = MISLEADING + (1 - MISLEADING) * ratios / (1 - ALIKE + ALIKE * ratios.sum() / len(known))
            self._fits = {key: fits} if len(self._fits) > MOST_KEPT else self._fits | {key: fits}
        return self._fits[key]

    def _expected(self, names: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray]:
        """The mean and variance of each player's look, and last a stranger's. With few lessons the two are alike."""
        if names not in self._expectations:
            means = np.array([*(self._means[name] for name in names), 0 * WITHIN])
            lessons = np.array([*(self._lessons[name] for name in names), 0 * WITHIN])
            usual, within = (means * lessons).sum(axis=0) / (lessons.sum(axis=0) + 1e-9), self._spread**2
            unlearned = 1 / (1 + lessons * BETWEEN**2 / within)
            self._expectations[names] = means + unlearned * (usual - means), within + unlearned * BETWEEN**2
        return self._expectations[names]

    @property
    def _spread(self) -> np.ndarray:
        return np.asarray(np.maximum(WITHIN, np.sqrt(self._variance)))
