"""What each player's arms look like: skin, sleeve and size. It is learned in play, and never stored."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from referee.sight.labels import Surface
from referee.sight.sighting import Hand, Segmentation

# A look is seven logarithms: the brightness, redness and blueness of the hand, the same of the forearm, and the
# hand's length in card widths. A part that was not in view is NaN.
WITHIN = np.array([0.2, 0.05, 0.06, 0.3, 0.1, 0.1, 0.09])
"""By how much each differs between two reaches of one player, at the least."""
BETWEEN = np.array([0.45, 0.1, 0.12, 0.7, 0.35, 0.35, 0.12])
"""The same between two people."""
TAILS = 4
"""The degrees of freedom of Student's t, so that one odd part, such as a watch on one wrist, decides nothing."""
INDEPENDENT = 0.7
"""The share of the parts' evidence that counts, since one shadow changes several."""
ALIKE = 0.5
"""The prior that somebody unknown looks like one of the players, as in a family."""
MISLEADING = 0.02
"""The share of looks that say nothing of their player. It bounds what a look can prove."""
REMEMBERED = 12
"""Lessons, beyond which the old ones fade: the light changes, and a jumper comes off."""
PALM, CUFF = 0.3, 0.62
"""Hand lengths from the palm within which a cell is skin, and beyond which it is forearm."""
FEWEST_CELLS = 4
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

    def learn(self, name: str, look: np.ndarray, theirs: float) -> None:
        """Takes a look that is this player's with that probability. A wrong label moves a known look only a little."""
        mean = self._means.setdefault(name, np.zeros_like(look))
        lessons = self._lessons.setdefault(name, np.zeros_like(look))
        weight, off, known = theirs * np.isfinite(look), np.nan_to_num(look - mean), lessons > 1.5
        most = 2.5 * self._spread
        off = np.where(known, off.clip(-most, most), off)
        self._variance = self._variance + known * weight * (off**2 - self._variance) / (3 * REMEMBERED)
        lessons[:] = np.minimum(REMEMBERED, lessons + weight)
        mean += off * weight / np.maximum(lessons, 1e-9)

    def fits(self, look: np.ndarray | None, names: Sequence[str]) -> np.ndarray:
        """How likely that look is for each of them, and last for a stranger, whose likelihood is 1."""
        fits, known = np.ones(len(names) + 1), [place for place, name in enumerate(names) if name in self._means]
        if look is None or not known:
            return fits
        means, lessons = (np.array([each[names[place]] for place in known]) for each in (self._means, self._lessons))
        usual = (means * lessons).sum(axis=0) / (lessons.sum(axis=0) + 1e-9)
        within = self._spread**2
        unlearned = 1 / (1 + lessons * BETWEEN**2 / within)
        own = _log_density(look - means + unlearned * (means - usual), within + unlearned * BETWEEN**2)
        ratios = np.exp(INDEPENDENT * np.nansum(own - _log_density(look - usual, within + BETWEEN**2), axis=1))
        fits[known] = MISLEADING + (1 - MISLEADING) * ratios / (1 - ALIKE + ALIKE * ratios.mean())
        return fits

    @property
    def _spread(self) -> np.ndarray:
        return np.asarray(np.maximum(WITHIN, np.sqrt(self._variance)))


def _log_density(off: np.ndarray, variance: np.ndarray) -> np.ndarray:
    return np.asarray(-0.5 * np.log(variance) - (TAILS + 1) / 2 * np.log1p(off**2 / variance / TAILS))
