"""Finds the table's plane from the cards on it, which are rectangles of one size and of nearly known shape."""

import math
from collections import deque

import numpy as np

from referee.sight.sighting import CARD_ASPECT
from referee.sight.top_view import Plane, mapped

CARDS_KEPT = 40
SAME_PLACE = 0.08
"""Card widths within which an outline is one that is known, and says nothing new."""
SHAPE_ERROR, SIZE_ERROR, CORNER_ERROR = 0.03, 0.05, 0.05
"""Standard deviations in one outline: of the log of its sides' ratio and their angle, its size, and a lone corner."""
ASPECT_SPREAD = 0.05
"""The spread of the log of a deck's aspect: a bridge card's is 0.1 over a poker card's."""
LENS_SPREAD, LEAST_SPREAD = 0.12, 0.1
"""The recession spreads round a usual lens's by this share of it, plus this much."""
TOLD_SPREAD = 0.2
"""The spread of a stretch from the table file. A laptop's lid has moved since, so a card or two overrule it."""
OUTLIER = 3.0
"""Standard deviations from which a card counts for less and less: it may be bent, lifted or badly outlined."""
UPRIGHT = 4.0
"""The lead in cost that it takes to believe that the table's far side is at the bottom of the picture."""
STEP = 1e-4


class PlaneFit:
    """Least squares over the latest outlines. Places are the picture's pixels, and `side` its longer side."""

    def __init__(self, pile: complex, side: float, told: Plane | None = None) -> None:
        self.plane = told or Plane()
        self.error = TOLD_SPREAD if told else math.inf
        """The standard deviation of the plane's stretch."""
        self._pile, self._side, self._told = pile, side, told
        self._cards: deque[np.ndarray] = deque(maxlen=CARDS_KEPT)
        self._seen = 0

    def add(self, corners: np.ndarray) -> bool:
        """Takes the outline of a card at rest, and says whether the plane was fitted again."""
        width = abs(corners[1] - corners[0])
        turned = np.array([corners, np.roll(corners, 2)])
        if any(np.abs(turned - card).max(axis=1).min() < SAME_PLACE * width for card in list(self._cards)[-2:]):
            return False
        self._cards.append(corners)
        self._seen += 1
        if self._seen > 8 and self._seen % 4:  # by then one card changes little
            return False
        self._fit()
        return True

    def _fit(self) -> None:
        cards = np.array(self._cards)
        rough = Plane(_rough_stretch(cards))
        fars = (rough.far, -rough.far) if self._seen <= 8 or self._seen % 16 == 0 else (self.plane.far,)
        fits = [self._solved(cards, Plane.seen_at(rough.slant, far)) for far in fars]
        up = self._told.far if self._told else -1j
        _, self.plane, self.error = min(fits, key=lambda fit: fit[0] - UPRIGHT / 2 * (fit[1].far / up).real)

    def _solved(self, cards: np.ndarray, usual: Plane) -> tuple[float, Plane, float]:
        """Gauss-Newton from `usual`. Gives the cost, the plane and its error."""
        start = np.array([usual.stretch, usual.recession, 0]).view(float)  # the last holds the logs of aspect and size
        values = start.copy()
        values[5] = np.median(self._misfits(cards, values)[:, 2]) * SIZE_ERROR
        spread = LEAST_SPREAD + LENS_SPREAD * abs(usual.recession)
        priors = 1 / np.array([TOLD_SPREAD if self._told else 1] * 2 + [spread] * 2 + [ASPECT_SPREAD, math.inf]) ** 2
        start[:2] = (self._told.stretch.real, self._told.stretch.imag) if self._told else 0
        for round_ in range(4):
            misfits = self._misfits(cards, values)
            slopes = np.stack([self._misfits(cards, values + STEP * one) - misfits for one in np.eye(6)], -1) / STEP
            weights = 1 / (1 + (misfits**2).mean(axis=1) / (OUTLIER * (1 if round_ else 3)) ** 2) ** 2
            curvature = np.einsum("c,cri,crj->ij", weights, slopes, slopes) + np.diag(priors)
            pull = np.einsum("c,cri,cr->i", weights, slopes, misfits) + priors * (values - start)
            values -= np.linalg.solve(curvature, pull)
        squares = (self._misfits(cards, values) ** 2).sum(axis=1)
        cost = (squares / (1 + squares / 5 / OUTLIER**2)).sum() + priors @ (values - start) ** 2
        error = math.sqrt(np.linalg.inv(curvature)[:2, :2].trace())
        return float(cost), Plane(complex(*values[:2]), complex(*values[2:4])), error

    def _misfits(self, cards: np.ndarray, values: np.ndarray) -> np.ndarray:
        """For each card, the standard deviations by which it is no such rectangle in the top view."""
        stretch, recession, deck = values.view(complex).tolist()
        across, along, skew = _parts(mapped(Plane(stretch, recession).matrix(self._pile, self._side), cards))
        shape = (np.log(along / across / 1j / CARD_ASPECT) - deck.real) / SHAPE_ERROR
        size = (np.log(np.abs(across * along)) / 2 - deck.imag) / SIZE_ERROR
        skew = skew / np.abs(across) / CORNER_ERROR
        return np.stack([shape.real, shape.imag, size, skew.real, skew.imag], axis=1)


def _parts(cards: np.ndarray) -> np.ndarray:
    """From each card's middle to its right and its bottom edge, and what it lacks of a parallelogram."""
    return np.asarray(np.array([[-1, 1, 1, -1], [-1, -1, 1, 1], [1, -1, 1, -1]]) @ cards.T / 4)


def _rough_stretch(cards: np.ndarray) -> complex:
    """The median of what each card says alone, with no perspective."""
    across, along, _ = _parts(cards)
    ratio = (across + 1j * along / CARD_ASPECT) / np.conj(across - 1j * along / CARD_ASPECT)
    each = -2 * np.arctanh(np.minimum(np.abs(ratio), 0.9)) * np.exp(1j * np.angle(ratio))
    return complex(np.median(each.real), np.median(each.imag))
