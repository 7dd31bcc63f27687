"""The index detector: a YOLO pose model that points at every index's rank and suit."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.rng import Rng
from datasets.scenes.card_scenes import RANK, SIZE, legible
from datasets.training.augment import as_planes, retouched
from datasets.training.export import export_onnx
from datasets.training.loop import Batch, Figures, batched
from datasets.training.shards import Shards
from datasets.training.yolo_layers import Bottleneck, PoseHead, yolo_conv
from referee.sight.index_detector import STRIDE

REACH = 0.6
"""A cell finds an index whose middle is within so many of that index's steps."""
LEAST_REACH = 0.8 * STRIDE
"""Pixels. The smallest index too is within this reach of a cell."""
FRINGE = 1.4
"""Out to so many reaches a cell learns the keypoints, and its score doesn't count."""
SHIFT = 4
"""The most pixels by which a batch is moved, so that an index doesn't always meet the cells in the same way."""


class IndexDetector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.model = nn.Sequential(
            yolo_conv(3, 16, stride=2),
            yolo_conv(16, 24, stride=2),
            yolo_conv(24, 24),
            yolo_conv(24, 48, stride=2),
            Bottleneck(48),
            yolo_conv(48, 64, stride=2),
            Bottleneck(64),
            nn.Upsample(scale_factor=2),
            nn.Identity(),  # YOLO numbers its concatenation as a layer, and stored weights go by those numbers.
            yolo_conv(64 + 48, 48, 1),
            yolo_conv(48, 48),
            PoseHead(48, keypoints=2),
        )

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.model[:5](picture)
        cells: Tensor = self.model[9:](torch.cat([self.model[5:8](fine), fine], 1))
        return cells


class IndexDetectorTask:
    name = "index_detector"
    batch = 16

    def __init__(self, shards: Shards) -> None:
        self.shards = shards
        self.network: nn.Module = IndexDetector()

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]:
        pictures, labels = self.shards.cards(round_, rng)
        points = labels[..., :RANK].reshape(len(labels), -1, 2, 2) + np.float32(0.5)
        return batched({"picture": pictures, "points": points, "legible": legible(labels)}, size, rng)

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        """A cell's score learns how well that cell points, so that the best cells lead when they are merged."""
        shift = random.randint(0, SHIFT), random.randint(0, SHIFT)
        pictures, points = moved(batch["picture"], batch["points"], random.randrange(4), *shift)
        cells = self.network(as_planes(retouched(pictures.permute(0, 3, 1, 2)))).float().flatten(2).transpose(1, 2)
        along = torch.arange(0, SIZE, STRIDE, device=cells.device)
        corners = torch.stack(torch.meshgrid(along, along, indexing="xy"), -1).reshape(-1, 1, 2)
        steps = (points[:, :, 0] - points[:, :, 1]).norm(dim=2).clamp(min=1)
        away = (corners + STRIDE / 2 - points.mean(2)[:, None]).norm(dim=3)
        away = away / (REACH * steps).clamp(min=LEAST_REACH)[:, None]
        reach, nearest = away.masked_fill(~batch["legible"][:, None], torch.inf).min(2)
        true = points.take_along_dim(nearest[..., None, None], 1)
        said = corners + 2 * STRIDE * cells[..., 1:].unflatten(2, (2, 2))
        miss = ((said - true).square().sum(3) + 1e-2).sqrt().mean(2) / steps.gather(1, nearest)
        inside, fringe = (reach < 1).float(), ((reach >= 1) & (reach < FRINGE)).float()
        wanted, count = inside * (-1.3 * miss.detach()).exp(), inside.sum().clamp(min=1)
        score = functional.binary_cross_entropy_with_logits(cells[..., 0], wanted, 1 - fringe, reduction="sum") / count
        shown = {"score": score, "miss": (miss * inside).sum() / count}
        return 1.5 * score + 4 * (miss * (inside + 0.2 * fringe)).sum() / count, shown

    def export(self, path: Path) -> None:
        free = {0: "batch", 2: "height", 3: "width"}
        export_onnx(self.network, torch.zeros(1, 3, SIZE, SIZE), free, ["cells"], path)


def moved(pictures: Tensor, points: Tensor, turns: int, right: int, down: int) -> tuple[Tensor, Tensor]:
    """Pictures with their channels last, and points in them, turned and shifted. A mirror would spoil an index."""
    for _ in range(turns):
        points = torch.stack([points[..., 1], SIZE - points[..., 0]], -1)
    pictures = functional.pad(pictures.rot90(turns, (1, 2)), (0, 0, right, 0, down, 0))[:, :SIZE, :SIZE]
    return pictures.contiguous(), torch.stack([points[..., 0] + right, points[..., 1] + down], -1)
