"""The index classifier: names the rank and suit in an upright crop of an index, or says that it is none."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from datasets.rng import Rng
from datasets.training.augment import retouched
from datasets.training.export import export_onnx
from datasets.training.index_crops import Sample, false_finds, scene_samples
from datasets.training.layers import conv
from datasets.training.loop import Batch, Figures, batched
from datasets.training.losses import mean_where, named_loss
from datasets.training.shards import Shards
from referee.rules.cards import SUITS
from referee.sight.index_detector import IndexDetector
from referee.sight.labels import CROP_HEIGHT, CROP_WIDTH, INDEX_RANKS

MIXED = 6
"""Shards that a round draws from. Each has few decks, and the network would lean towards the last ones seen."""
FEATURES = 128
OUTPUTS = ["rank", "suit", "shift", "features"]


class IndexClassifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            conv(3, 32, 4, stride=2),
            conv(32, 32),
            conv(32, 64, stride=2),
            conv(64, 64),
            conv(64, 96, stride=2),
            conv(96, 96),
            conv(96, 48, 1),
            nn.Flatten(),
            nn.Linear(48 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), FEATURES, bias=False),
            nn.BatchNorm1d(FEATURES),
        )
        self.heads = nn.Linear(FEATURES, len(INDEX_RANKS) + len(SUITS) + 4)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        """Takes BGR from 0 to 255. Gives logits, how far off the two keypoints were, and the last features."""
        crops = crops - crops.mean((2, 3), keepdim=True)
        features = self.body(crops / (crops.square().mean((1, 2, 3), keepdim=True) + 9).sqrt())
        return *self.heads(features.relu()).split([len(INDEX_RANKS), len(SUITS), 4], 1), features


class IndexClassifierTask:
    name = "index_classifier"
    batch = 96

    def __init__(self, shards: Shards, index_detector: IndexDetector) -> None:
        self.shards, self.index_detector = shards, index_detector
        self.network: nn.Module = IndexClassifier()

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]:
        samples: list[Sample] = []
        for number in (round_, *(rng.randrange(2 * round_ + 1) for _ in range(MIXED - 1))):
            for picture, labels in zip(*self.shards.cards(number, rng, 1 / MIXED), strict=True):
                for _ in range(self.shards.cuts):
                    samples += scene_samples(picture, labels, rng)
                samples += (
                    false_finds(picture, labels, self.index_detector) if rng.chance(0.3 * self.shards.cuts) else ()
                )
        columns = zip(Sample._fields, zip(*samples, strict=True), strict=True)
        return batched({key: np.stack(column) for key, column in columns}, size, rng)

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        rank, suit, shift, _ = (part.float() for part in self.network(retouched(batch["crop"].permute(0, 3, 1, 2))))
        suited = batch["suit"] >= 0
        total = (
            named_loss(rank, batch["rank"], smoothing=0.01)
            + named_loss(suit, batch["suit"], smoothing=0.005)
            + 2 * mean_where((shift - batch["shift"].float()).abs().mean(1), suited)
        )
        return total, {
            "loss": total,
            "ranks right": (rank.argmax(1) == batch["rank"]).float().mean(),
            "suits right": mean_where(suit.argmax(1) == batch["suit"], suited),
        }

    def export(self, path: Path) -> None:
        export_onnx(self.network, torch.zeros(2, 3, CROP_HEIGHT, CROP_WIDTH), {0: "crops"}, OUTPUTS, path)
