"""The touch network: from five views and their times, what one hand is doing in the third dimension."""

import cmath
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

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
from referee.sight.labels import (
    AGE_UNIT,
    HEIGHT_OFFSET,
    JUST_LANDED,
    SEGMENTER_SIZE,
    TOUCH_SIZE,
    Felt,
    Surface,
)
from referee.sight.segmenter import HAND_HEIGHT
from referee.sight.touch import PLANES, VIEWS, crops_of, stacked
from referee.video.frame import Image

CONTEXT = VIEWS + 1
HANDS_USED = 4
"""For each episode in a batch."""
MISPLACED, MISTURNED = 0.11, 0.11
"""Card widths and radians by which a crop is usually off, as the segmenter's hands are."""
MAPS, MAP_SIZE = 3, TOUCH_SIZE // 4
"""Where the shadows, any arm and the hand's own arm are."""


class TouchNet(nn.Module):
    """`maps` and `trail` are not exported. They give it far more to learn from than a few answers a hand do."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(PLANES, 24, 3, 2, 1, bias=False)
        self.fine = nn.Sequential(nn.BatchNorm2d(24), nn.ReLU(inplace=True), conv(24, 32, stride=2), conv(32, 32))
        self.told = nn.Sequential(nn.Linear(CONTEXT, 32), nn.ReLU(), nn.Linear(32, 64 + 128))
        self.down, self.middle = conv(32, 64, stride=2), conv(64, 64)
        self.coarse, self.wide = conv(64, 96, stride=2), conv(96, 96)
        self.whole = nn.Sequential(conv(96, 48, 1), nn.Flatten(), nn.Linear(48 * (TOUCH_SIZE // 16) ** 2, 128))
        self.said = nn.Sequential(nn.ReLU(), nn.Linear(128, 128), nn.ReLU(), nn.Linear(128, len(Felt)))
        self.maps = nn.Sequential(nn.Conv2d(64, 4 * MAPS, 1), nn.PixelShuffle(2))
        self.trail = nn.Sequential(nn.ReLU(), nn.Linear(128, 3 * VIEWS))

    def features(self, picture: Tensor, context: Tensor) -> tuple[Tensor, Tensor]:
        """Those of each cell, and those of the whole hand."""
        # The first layer learns on the differences from the latest view, which costs nothing once they are folded in.
        now, before, spare = torch.split(self.first.weight, [3, PLANES - 4, 1], dim=1)
        folded = torch.cat([now - 2 * before.reshape(24, -1, 3, 3, 3).sum(dim=1), 2 * before, spare], dim=1)
        first = functional.conv2d(picture, folded / 255, stride=2, padding=1)
        early, late = self.told(context).split([64, 128], dim=1)
        middle = self.down(self.fine(first)) + early[..., None, None]
        middle = middle + self.middle(middle)
        coarse = self.coarse(middle)
        return middle, self.whole(coarse + self.wide(coarse)) + late

    def forward(self, picture: Tensor, context: Tensor) -> Tensor:
        said: Tensor = self.said(self.features(picture, context)[1])
        return said


class Example(NamedTuple):
    crops: Image
    context: np.ndarray
    facts: np.ndarray
    maps: Image
    trail: np.ndarray
    """For each view: the palm's way from the latest one's in card widths, its height, and whether these are known."""


class TouchTask:
    name = "touch"
    batch = 16

    def __init__(self, episodes: Episodes) -> None:
        self._episodes, self._net = episodes, TouchNet()
        self.network: nn.Module = self._net

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]:
        episodes = self._episodes.shard(round_)
        worth = np.array([episode["worth"] * _rarity(episode["labels"]) for episode in episodes], float)
        shares = worth.ravel() / worth.sum()
        for chosen in shuffled(len(episodes), size, rng):
            picks = np.unravel_index(rng.arrays().choice(worth.size, len(chosen) * HANDS_USED, p=shares), worth.shape)
            hands = [example(episodes[n], frame, arm, rng) for n, frame, arm in zip(*picks, strict=True)]
            yield packed(Example._fields, hands, len(chosen))

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        crops, context, facts, maps, trail = (batch[key].flatten(0, 1) for key in Example._fields)
        cells, whole = self._net.features(crops.float().permute(0, 3, 1, 2), context)
        total, figures = _errors(self._net.said(whole).float(), facts)
        drawn = self._net.maps(cells).float().permute(0, 2, 3, 1)
        shadows = ((drawn[..., 0] - maps[..., 0] / 64).square()).mean()
        arms = functional.binary_cross_entropy_with_logits(drawn[..., 1:], maps[..., 1:] / 255)
        misses = (self._net.trail(whole).float().unflatten(1, (VIEWS, 3)) - trail[..., :3]).abs()
        astray = weighted_mean(misses.mean(dim=-1), trail[..., 3])
        aids = {"shadows": shadows, "arms": arms, "trail": astray}
        return total + 3 * shadows + 2 * arms + 2 * astray, {**figures, **aids}

    def export(self, path: Path) -> None:
        picture = torch.zeros(1, PLANES, TOUCH_SIZE, TOUCH_SIZE)
        export_onnx(self.network, picture, {0: "hands"}, ["felt"], path, {"context": torch.zeros(1, CONTEXT)})


def _rarity(labels: np.ndarray) -> np.ndarray:
    """A lone slap must be told from a flinch and a flip, so those are shown more. A hidden hand shows little."""
    in_view = np.abs(labels[..., [PALM_X, PALM_Y]] - SEGMENTER_SIZE / 2).max(axis=-1) < SEGMENTER_SIZE / 2
    alone = (labels[..., true.BELOW] + labels[..., UNDER] < 0.1) * labels[..., true.STRUCK]
    rare = 0.7 * labels[..., true.FLINCHED] + labels[..., true.HOLDS] + alone * (labels[..., true.AGE] < JUST_LANDED)
    return np.asarray((1 + rare) * (0.1 + 0.9 * in_view) * (1 - 0.5 * labels[..., UNDER]))


def example(episode: Any, frame: int, arm: int, rng: Rng) -> Example:
    """That hand in that frame: a little out of place, and mirrored or not."""
    views, lean = episode["views"][frame], complex(*episode["lean"])
    path = episode["labels"][views, arm]
    facts, palms = path[0].copy(), path[:, PALM_X] + 1j * path[:, PALM_Y]
    card_width = float(episode["labels"][frame, 0, LENGTH]) * rng.gauss(1, 0.05)
    spread = MISPLACED * (1 + float(facts[UNDER])) * card_width
    palm = complex(palms[0]) - HAND_HEIGHT * float(facts[LENGTH]) * lean
    palm += complex(rng.gauss(0, spread), rng.gauss(0, spread))
    bearing, side = cmath.rect(1, facts[ANGLE] + rng.gauss(0, MISTURNED)), rng.choice([1, -1])
    cuts = crops_of([_maps(episode, frame, arm), *(episode["pictures"][n] for n in views)], palm, bearing, card_width)
    maps, *crops = cuts if side > 0 else [cv2.flip(crop, 1) for crop in cuts]
    crops = exposed(crops, rng)
    facts[true.LEFT] = 0.5 if facts[true.LEFT] == true.UNKNOWN else 0.5 + (facts[true.LEFT] - 0.5) * side
    lean, ways = lean * 1j / bearing, (palms - palms[0]) * 1j / bearing / card_width
    ways = ways / np.sqrt(np.abs(ways) + 0.1)  # The last millimetres before a stop say the most.
    trail = [ways.real * side, ways.imag, np.log(path[:, true.HEIGHT] + HEIGHT_OFFSET), palms != 0]
    context = np.array([*episode["gaps"][frame], lean.real * side, lean.imag], np.float32)
    small = cv2.resize(maps, (MAP_SIZE, MAP_SIZE), interpolation=cv2.INTER_AREA)
    return Example(stacked(crops), context, facts, small, np.array(trail, np.float32).T)


def _maps(episode: Any, frame: int, arm: int) -> Image:
    owners = episode["owners"][frame]
    arms = (mask.astype(np.uint8) * 255 for mask in (owners >= Surface.ARM, owners == arm))
    return np.asarray(cv2.resize(cv2.merge([episode["shadows"][frame], *arms]), (SEGMENTER_SIZE, SEGMENTER_SIZE)))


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
