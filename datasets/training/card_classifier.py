"""The card classifier: names a straightened card from its whole face, and says how well it was outlined."""

import cmath
import math
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.rng import Rng
from datasets.scenes.pile_scenes import CORNERS, HIDDEN, RANK, SIZE, SUIT, in_clear_view, nearly_in_view
from datasets.training.augment import retouched
from datasets.training.export import export_onnx
from datasets.training.layers import conv
from datasets.training.loop import Batch, Figures, batched
from datasets.training.losses import mean_where, named_loss
from datasets.training.shards import Shards
from referee.rules.cards import SUITS
from referee.sight.card_classifier import SHIFT_UNIT
from referee.sight.crops import FACE_CORNERS, face_crop, points
from referee.sight.labels import FACE_CARD, FACE_HEIGHT, FACE_RANKS, FACE_WIDTH
from referee.video.frame import Image

FEATURES = 192
OUTPUTS = {"rank": len(FACE_RANKS), "suit": len(SUITS), "shift": 8, "view": 2}


class CardClassifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(conv(3, 32, 4, stride=2), conv(32, 48, stride=2))
        self.fine = conv(48, 48)
        self.down = conv(48, 80, stride=2)
        self.middle = conv(80, 80)
        self.coarse = conv(80, 128, stride=2)
        self.wide = conv(128, 128)
        self.features = nn.Sequential(
            conv(128, 48, 1),
            nn.Flatten(),
            nn.Linear(48 * (FACE_HEIGHT // 16) * (FACE_WIDTH // 16), FEATURES, bias=False),
            nn.BatchNorm1d(FEATURES),
            nn.ReLU(),
        )
        self.heads = nn.Linear(FEATURES, sum(OUTPUTS.values()))

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        """Takes BGR from 0 to 255. `view` is the logits of being an uncovered card, and of its hidden share."""
        maps = self.stem(_levelled(crops))
        maps = self.down(maps + self.fine(maps))
        maps = self.coarse(maps + self.middle(maps))
        said: Tensor = self.heads(self.features(maps + self.wide(maps)))
        return torch.split(said.float(), list(OUTPUTS.values()), 1)


def _levelled(crops: Tensor) -> Tensor:
    crops = crops - crops.mean((2, 3), keepdim=True)
    return crops * (crops.square().mean((1, 2, 3), keepdim=True) + 9).rsqrt()


class Sample(NamedTuple):
    crop: Image
    fits: float = 0
    rank: int = -1
    suit: int = -1
    hidden: float = 0
    shift: np.ndarray = np.zeros(8, np.float32)
    """From the crop's own corners to the card's, in card widths."""


class CardClassifierTask:
    name = "card_classifier"
    batch = 64

    def __init__(self, shards: Shards) -> None:
        self.shards = shards
        self.network: nn.Module = CardClassifier()

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]:
        """Draws on two shards, since each has few decks."""
        samples: list[Sample] = []
        for number in (round_, round_ * 7 + 3):
            for picture, labels in list(zip(*self.shards.piles(number, rng, 0.5), strict=True)) * self.shards.cuts:
                samples += face_samples(picture, labels, rng)
        columns = zip(Sample._fields, zip(*samples, strict=True), strict=True)
        return batched({key: np.stack(column) for key, column in columns}, size, rng)

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        crops, true_shift = batch["crop"], batch["shift"]
        if random.random() < 0.5:  # A card is the same card upside down.
            crops, true_shift = crops.flip(1, 2), -true_shift.roll(4, 1)
        rank, suit, shift, view = self.network(retouched(crops.permute(0, 3, 1, 2)))
        card = batch["rank"] >= 0
        hidden = functional.binary_cross_entropy_with_logits(view[:, 1], batch["hidden"].float(), reduction="none")
        shown = {
            "rank": named_loss(rank, batch["rank"], smoothing=0.004),
            "suit": named_loss(suit, batch["suit"], smoothing=0.004),
            "shift": mean_where((shift * SHIFT_UNIT / FACE_CARD[0] - true_shift).abs().mean(1), card),
            "fits": functional.binary_cross_entropy_with_logits(view[:, 0], batch["fits"].float()),
            "hidden": mean_where(hidden, card),
        }
        total = shown["rank"] + 0.6 * shown["suit"] + 12 * shown["shift"] + shown["fits"] + shown["hidden"]
        return total, shown | {"ranks right": mean_where(rank.argmax(1) == batch["rank"], card)}

    def export(self, path: Path) -> None:
        export_onnx(self.network, torch.zeros(2, 3, FACE_HEIGHT, FACE_WIDTH), {0: "crops"}, list(OUTPUTS), path)


def face_samples(picture: Image, labels: np.ndarray, rng: Rng) -> Iterator[Sample]:
    """Cards outlined as sloppily as the card detector might, and outlines of things that are no top card."""
    rows = labels[labels[:, RANK] >= 0]
    outlines = np.ascontiguousarray(rows[:, CORNERS]).view(np.complex64)
    clear = in_clear_view(rows)
    for row, true in zip(rows[clear], outlines[clear], strict=True):
        true = np.roll(true, rng.choice([0, 2]))
        cut = _sloppy(true, rng.choice([0.012, 0.025, 0.045, 0.08]), rng)
        to_crop = cv2.getPerspectiveTransform(points(cut), points(FACE_CORNERS))
        shift = (cv2.perspectiveTransform(points(true)[None], to_crop)[0] - points(FACE_CORNERS)) / FACE_CARD[0]
        yield Sample(face_crop(picture, cut), 1, int(row[RANK]), int(row[SUIT]), row[HIDDEN], shift.ravel())
    if rng.chance(0.3) or not clear.any():
        decoy = _decoy(outlines, rng)
        visible = outlines[nearly_in_view(rows)]
        misses = (np.abs(np.roll(visible, turn, 1) - decoy).mean(1) for turn in (0, 2))
        if all((miss > 0.3 * abs(decoy[1] - decoy[0])).all() for miss in misses):
            yield Sample(face_crop(picture, decoy))


def _sloppy(corners: np.ndarray, slop: float, rng: Rng) -> np.ndarray:
    def noise(spread: float) -> complex:
        return complex(rng.gauss(0, spread), rng.gauss(0, spread))

    centre, width = corners.mean(), abs(corners[1] - corners[0])
    spokes = corners - centre
    if rng.chance(0.7):  # the card detector knows no perspective
        spokes = (spokes - np.roll(spokes, 2)) / 2
    return np.asarray(centre + noise(slop * width) + spokes * (1 + noise(slop)) + spokes.conj() * noise(slop * 0.6))


def _decoy(outlines: np.ndarray, rng: Rng) -> np.ndarray:
    kind = rng.random()
    if len(outlines) and kind < 0.15:
        return _sloppy(np.roll(outlines[0], rng.choice([1, 3])), 0.03, rng)
    if len(outlines) and kind < 0.35:  # a part of the card, or the whole pile
        zoom = cmath.rect(rng.choice([rng.uniform(0.45, 0.7), rng.uniform(1.3, 1.7)]), rng.gauss(0, 0.4))
        return _sloppy(outlines[0].mean() + (outlines[0] - outlines[0].mean()) * zoom, 0.1, rng)
    if len(outlines) and kind < 0.7:
        return _sloppy(outlines[rng.randrange(len(outlines))], 0.03, rng)
    centre = outlines[0].mean() if len(outlines) and kind < 0.87 else complex(SIZE, SIZE) / 2
    shape = (FACE_CORNERS - FACE_CORNERS.mean()) * cmath.rect(rng.uniform(0.8, 1.4), rng.uniform(0, math.tau))
    return np.asarray(shape + centre + complex(rng.gauss(0, SIZE / 9), rng.gauss(0, SIZE / 9)))
