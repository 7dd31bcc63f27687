"""The touch network: from five views and their times, what one hand is doing in the third dimension."""

import cmath
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.rng import Rng
from datasets.scenes import touch_scenes as true
from datasets.scenes.hand_scenes import ANGLE, LENGTH, PALM_X, PALM_Y, UNDER
from datasets.training.episodes import Episodes, exposed, packed
from datasets.training.export import export_onnx
from datasets.training.layers import conv, weighted_mean
from datasets.training.loop import Batch, Figures, shuffled
from referee.sight.crops import gain
from referee.sight.labels import (
    AGE_UNIT,
    HEIGHT_OFFSET,
    JUST_LANDED,
    SEGMENTER_SIZE,
    TOUCH_SIZE,
    Felt,
)
from referee.sight.segmenter import HAND_HEIGHT
from referee.sight.touch import PLANES, VIEWS, crops_of, stacked
from referee.video.frame import Image

CONTEXT = VIEWS + 1
HANDS_USED = 4
"""For each episode in a batch."""
MISPLACED, MISTURNED = 0.11, 0.11
"""Card widths and radians by which a crop is usually off, as the segmenter's hands are."""


class TouchNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(PLANES, 24, 3, 2, 1, bias=False)
        self.fine = nn.Sequential(nn.BatchNorm2d(24), nn.ReLU(inplace=True), conv(24, 32, stride=2), conv(32, 32))
        self.told = nn.Sequential(nn.Linear(CONTEXT, 32), nn.ReLU(), nn.Linear(32, 64 + 128))
        self.down, self.middle = conv(32, 64, stride=2), conv(64, 64)
        self.coarse, self.wide = conv(64, 96, stride=2), conv(96, 96)
        self.whole = nn.Sequential(conv(96, 48, 1), nn.Flatten(), nn.Linear(48 * (TOUCH_SIZE // 16) ** 2, 128))
        self.said = nn.Sequential(nn.ReLU(), nn.Linear(128, 128), nn.ReLU(), nn.Linear(128, len(Felt)))

    def forward(self, picture: Tensor, context: Tensor) -> Tensor:
        # The first layer learns on the differences from the latest view, which costs nothing once they are folded in.
        now, before, spare = torch.split(self.first.weight, [3, PLANES - 4, 1], dim=1)
        folded = torch.cat([now - 2 * before.reshape(24, -1, 3, 3, 3).sum(dim=1), 2 * before, spare], dim=1)
        early, late = self.told(context).split([64, 128], dim=1)
        middle = self.down(self.fine(functional.conv2d(picture, folded, stride=2, padding=1))) + early[..., None, None]
        coarse = self.coarse(middle + self.middle(middle))
        said: Tensor = self.said(self.whole(coarse + self.wide(coarse)) + late)
        return said


class TouchTask:
    name = "touch"
    batch = 16

    def __init__(self, episodes: Episodes) -> None:
        self._episodes = episodes
        self.network: nn.Module = TouchNet()

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]:
        episodes = self._episodes.shard(round_)
        worth = np.array([episode["worth"] * _rarity(episode["labels"]) for episode in episodes], float)
        for chosen in shuffled(len(episodes), size, rng):
            picks = rng.arrays().choice(worth.size, len(chosen) * HANDS_USED, p=worth.ravel() / worth.sum())
            places = zip(*np.unravel_index(picks, worth.shape), strict=True)
            hands = [example(episodes[n], frame, arm, rng) for n, frame, arm in places]
            yield packed(("crops", "gains", "context", "facts"), hands, len(chosen))

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        crops, gains, context, facts = (batch[key].flatten(0, 1) for key in ("crops", "gains", "context", "facts"))
        said = self.network((crops * gains[:, None, None, None]).permute(0, 3, 1, 2), context).float()
        return _errors(said, facts)

    def export(self, path: Path) -> None:
        picture = torch.zeros(1, PLANES, TOUCH_SIZE, TOUCH_SIZE)
        export_onnx(self.network, picture, {0: "hands"}, ["felt"], path, {"context": torch.zeros(1, CONTEXT)})


def _rarity(labels: np.ndarray) -> np.ndarray:
    """Slaps must be told from flinches and hands with a card, so those are shown more. One out of view shows little."""
    in_view = np.abs(labels[..., [PALM_X, PALM_Y]] - SEGMENTER_SIZE / 2).max(axis=-1) < SEGMENTER_SIZE / 2
    return np.asarray((1 + 0.7 * labels[..., true.FLINCHED] + labels[..., true.HOLDS]) * (0.1 + 0.9 * in_view))


def example(episode: Any, frame: int, arm: int, rng: Rng) -> tuple[Image, np.float32, np.ndarray, np.ndarray]:
    """That hand's crops with their gain, its context and its labels: a little out of place, and mirrored or not."""
    facts, lean = episode["labels"][frame, arm].copy(), complex(*episode["lean"])
    card_width, spread = episode["labels"][frame, 0, LENGTH] * rng.gauss(1, 0.05), MISPLACED * (1 + facts[UNDER])
    palm = complex(facts[PALM_X], facts[PALM_Y]) - HAND_HEIGHT * float(facts[LENGTH]) * lean
    palm += complex(rng.gauss(0, spread), rng.gauss(0, spread)) * float(card_width)
    bearing, side = cmath.rect(1, facts[ANGLE] + rng.gauss(0, MISTURNED)), rng.choice([1, -1])
    crops = crops_of([episode["pictures"][n] for n in episode["views"][frame]], palm, bearing, float(card_width))
    crops = exposed(crops if side > 0 else [cv2.flip(crop, 1) for crop in crops], rng)
    facts[true.LEFT] = 0.5 if facts[true.LEFT] == true.UNKNOWN else 0.5 + (facts[true.LEFT] - 0.5) * side
    lean *= 1j / bearing
    context = np.array([*episode["gaps"][frame], lean.real * side, lean.imag], np.float32)
    return stacked(crops), np.float32(gain(crops[0])), context, facts


def _errors(said: Tensor, facts: Tensor) -> tuple[Tensor, Figures]:
    age, slap = facts[:, true.AGE], facts[:, true.STRUCK]
    landed = (age < JUST_LANDED).float()
    truths = torch.stack([facts[:, true.TOUCHES], landed, landed * slap, facts[:, true.HOLDS], facts[:, true.LEFT]], 1)
    errors = functional.binary_cross_entropy_with_logits(said[:, : Felt.AGE], truths, reduction="none").mean(dim=0)
    figures = {channel.name.lower(): errors[channel] for channel in Felt if channel < Felt.AGE}
    figures["height"] = (said[:, Felt.HEIGHT] - (facts[:, true.HEIGHT] + HEIGHT_OFFSET).log()).abs().mean()
    figures["below"] = functional.smooth_l1_loss(said[:, Felt.BELOW], facts[:, true.BELOW], beta=0.3)
    miss, spread = (said[:, Felt.AGE] - age.clamp(max=1) / AGE_UNIT).abs(), said[:, Felt.AGE_SPREAD].clamp(-3.2, 2)
    timing = weighted_mean(miss * (-spread).exp() + spread, landed * (0.25 + 0.75 * slap))
    total = 2 * (figures["touches"] + figures["struck"] + figures["below"]) + figures["landed"] + figures["holds"]
    total = total + figures["left"] + 0.7 * figures["height"] + 0.4 * timing
    return total, figures | {"age ms": weighted_mean(miss, landed * slap) * AGE_UNIT * 1000}
