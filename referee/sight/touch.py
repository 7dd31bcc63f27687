"""Sees time: whether each hand touches, since when, how high it is and what it holds, from the last few views."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from referee.sight import labels
from referee.sight.crops import gain, sigmoid
from referee.sight.labels import SEGMENTER_SIZE, TOUCH_GAPS, TOUCH_SIZE, Felt
from referee.sight.network import Network
from referee.sight.sighting import Hand, Segmentation, Touch
from referee.sight.top_view import Plane
from referee.video.frame import Image

VIEWS = len(TOUCH_GAPS) + 1
PLANES = 3 * VIEWS + 1
"""The last plane is empty, because ONNX Runtime's quick convolutions take channels by fours."""
LONGEST_GAP = 0.25
"""The network was trained on no longer gap between two views than this many seconds."""
KEPT = 64
"""This many views are kept, which reach far enough back even at 240 frames a second."""
DARK, BRIGHTEST = 0.12, 1.2
"""As shares of a crop's brightest part: what is added before the log to keep noise small, and where it clips."""
HAND_THICKNESS = 0.4
"""Card widths by which a hand raises the one on top of it."""


def chosen_views(times: Sequence[float]) -> list[int]:
    """The places among those times of the views that the network is shown, the latest first. The oldest may repeat."""
    chosen = [len(times) - 1]
    for gap in TOUCH_GAPS:
        chosen.append(next((n for n in range(chosen[-1], -1, -1) if times[n] <= times[chosen[-1]] - gap), 0))
    return chosen


def gaps_of(times: Sequence[float]) -> list[float]:
    """The views' times as the network takes them. In its input they are followed by the table's lean."""
    return [
        math.log((min(later - earlier, LONGEST_GAP) + 0.01) / labels.AGE_UNIT) for later, earlier in pairwise(times)
    ]


class TouchNetwork:
    def __init__(self, models: Path | None = None) -> None:
        self._network = Network("touch", models, channels=len(Felt), told=("context",))

    def feel(self, crops: np.ndarray, context: np.ndarray) -> np.ndarray:
        """A row of `Felt` for each hand."""
        return self._network(crops, context=context)[0]


class TouchSense:
    """Remembers the last views of one table, and asks the touch network about the hands in them."""

    def __init__(self, network: TouchNetwork) -> None:
        self._network = network
        self._times: deque[float] = deque(maxlen=KEPT)
        self._views: deque[Image] = deque(maxlen=KEPT)

    def remember(self, t: float, view: Image) -> None:
        if self._times and t <= self._times[-1]:  # another game's clock
            self._times.clear()
            self._views.clear()
        self._times.append(t)
        self._views.append(view)

    def felt(self, segmentation: Segmentation, hands: Sequence[Hand], card_width: float) -> Segmentation:
        """The latest view's segmentation, with a `Touch` for each of those hands."""
        chosen, plane = chosen_views(self._times), segmentation.top.plane
        views, gaps, view = (
            [self._views[n] for n in chosen],
            gaps_of([self._times[n] for n in chosen]),
            segmentation.view,
        )
        zoom, corner = SEGMENTER_SIZE / view.width, complex(view.left, view.top)
        crops = [
            crops_of(views, (hand.palm - corner) * zoom - 0.5 - 0.5j, hand.bearing, card_width * zoom) for hand in hands
        ]
        pictures = np.stack([stacked(each).transpose(2, 0, 1) for each in crops], dtype=np.float32)
        leans = [plane.lean * 1j / hand.bearing for hand in hands]
        said = self._network.feel(pictures, np.array([(*gaps, lean.real, lean.imag) for lean in leans], np.float32))
        felt = {id(hand): _with_touch(hand, row, self._times[-1], plane) for hand, row in zip(hands, said, strict=True)}
        return replace(segmentation, hands=tuple(felt.get(id(hand), hand) for hand in segmentation.hands))


def crops_of(views: Sequence[Image], palm: complex, bearing: complex, card_width: float) -> list[Image]:
    """The part of each view around that hand, with its arm coming from below. All is in the views' pixels."""
    turn = bearing / 1j * labels.TOUCH_SPAN * card_width / TOUCH_SIZE
    corner = palm + bearing * labels.TOUCH_MIDDLE * card_width - turn * (TOUCH_SIZE - 1) / 2 * (1 + 1j)
    to_view = np.array([[turn.real, -turn.imag, corner.real], [turn.imag, turn.real, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return [cv2.warpAffine(view, to_view, (TOUCH_SIZE, TOUCH_SIZE), flags=flags) for view in views]


def stacked(crops: Sequence[Image]) -> Image:
    """The crops as PLANES channels of log brightness, in which a shadow makes the same difference on any table."""
    logs = np.log1p(np.arange(256) * gain(crops[0]) / DARK) / math.log1p(BRIGHTEST / DARK)
    planes = cv2.merge([*crops, np.zeros((TOUCH_SIZE, TOUCH_SIZE), np.uint8)])
    return cv2.LUT(planes, (logs.clip(max=1) * 255).round().astype(np.uint8))


def _with_touch(hand: Hand, said: np.ndarray, t: float, plane: Plane) -> Hand:
    """A raised hand is seen beyond the place that it is over, so its palm is moved back."""
    touches, landed, struck, holds, left = sigmoid(said[: Felt.AGE]).tolist()
    age, spread, height, below = said[Felt.AGE :].clip(-5, 5).tolist()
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
