"""Sees time: whether each hand touches, since when, how high it is and what it holds, from the last few views."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from referee.sight import labels
from referee.sight.crops import gain, sigmoid
from referee.sight.labels import SEGMENTER_SIZE, TOUCH_GAPS, TOUCH_STRIDE, Felt
from referee.sight.network import Network
from referee.sight.sighting import Hand, Segmentation, Touch
from referee.sight.top_view import Plane
from referee.video.frame import Image

VIEWS = len(TOUCH_GAPS) + 1
PLANES = 3 * VIEWS + 1
"""The last is empty: ONNX Runtime's quick convolutions take channels by fours."""
LONGEST_GAP = 0.25
"""Seconds. Training has shown the network no longer one."""
KEPT = 64
"""Views, which reach far enough back at 240 frames a second."""
HAND_THICKNESS = 0.4
"""Card widths by which a hand raises the one on top of it."""


def chosen_views(times: Sequence[float]) -> list[int]:
    """The places among those times of the views that the network is shown, the latest first. The oldest may repeat."""
    chosen = [len(times) - 1]
    for gap in TOUCH_GAPS:
        chosen.append(next((n for n in range(chosen[-1], -1, -1) if times[n] <= times[chosen[-1]] - gap), 0))
    return chosen


def context_of(times: Sequence[float], lean: complex) -> np.ndarray:
    """What the network is told beside the views that were taken at those times."""
    gaps = np.minimum(-np.diff(times), LONGEST_GAP)
    return np.array([*np.log((gaps + 0.01) / labels.AGE_UNIT), lean.real, lean.imag], np.float32)


class TouchNetwork:
    def __init__(self, models: Path | None = None) -> None:
        self._network = Network("touch", models, channels=len(Felt), told=("context",))

    def feel(self, views: np.ndarray, context: np.ndarray) -> np.ndarray:
        return self._network(views[None], context=context[None])[0][0]


class TouchSense:
    """It remembers the views of one table."""

    def __init__(self, network: TouchNetwork) -> None:
        self._network = network
        self._times: deque[float] = deque(maxlen=KEPT)
        self._views: deque[Image] = deque(maxlen=KEPT)
        self._input = np.zeros((PLANES, SEGMENTER_SIZE, SEGMENTER_SIZE), np.float32)

    def remember(self, t: float, view: Image) -> None:
        if self._times and t <= self._times[-1]:  # another game's clock
            self._times.clear()
            self._views.clear()
        self._times.append(t)
        self._views.append(view)

    def felt(self, segmentation: Segmentation) -> Segmentation:
        """That of the latest view, with a `Touch` for each hand."""
        chosen, plane = chosen_views(self._times), segmentation.top.plane
        brightening = np.float32(gain(self._views[-1]))
        for place, n in enumerate(chosen):
            np.multiply(self._views[n].transpose(2, 0, 1), brightening, out=self._input[3 * place : 3 * place + 3])
        cells = self._network.feel(self._input, context_of([self._times[n] for n in chosen], plane.lean))
        hands = (
            _with_touch(hand, _pooled(cells, hand, segmentation), self._times[-1], plane) for hand in segmentation.hands
        )
        return replace(segmentation, hands=tuple(hands))


def _pooled(cells: np.ndarray, hand: Hand, segmentation: Segmentation) -> np.ndarray:
    """What the cells of that arm say together. One that it shares with the table or another arm counts for less."""
    side, view = SEGMENTER_SIZE // TOUCH_STRIDE, segmentation.view
    places = (hand.cells - complex(view.left, view.top)) * side / view.width
    own, counts = np.unique(places.imag.astype(int) * side + places.real.astype(int), return_counts=True)
    said = cells.reshape(len(Felt), -1)[:, own]
    weights = counts**2 * np.exp(said[Felt.WEIGHT] - said[Felt.WEIGHT].max())
    return np.asarray(said @ weights / weights.sum())


def _with_touch(hand: Hand, said: np.ndarray, t: float, plane: Plane) -> Hand:
    """A raised hand is seen beyond the place that it is over, so its palm is moved back."""
    touches, landed, struck, holds, left = sigmoid(said[: Felt.AGE]).tolist()
    age, spread, height, below = said[Felt.AGE : Felt.WEIGHT].clip(-5, 5).tolist()
    touch = Touch(
        t,
        touches,
        landed,
        struck,
        began=t - min(labels.JUST_LANDED, max(0, age * labels.AGE_UNIT)),
        timing=math.exp(spread) * labels.AGE_UNIT * math.sqrt(2),
        holds=holds,
        height=max(0, math.exp(height) - labels.HEIGHT_OFFSET),
        below=max(0, below),
    )
    raised = (min(2, touch.height) + HAND_THICKNESS * touch.below) * hand.length / labels.USUAL_HAND
    return replace(hand, palm=hand.palm - raised * plane.lean, touch=touch, left=left)
