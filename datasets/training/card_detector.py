"""The card detector: a YOLO pose model that outlines every card which no other card covers.

Its five keypoints are a sheared box, which doesn't jump where a card looks the same. `referee.sight.card_detector`
decodes them.
"""

import random
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.rng import Rng
from datasets.scenes.pile_scenes import CORNERS, SIZE, in_clear_view, nearly_in_view
from datasets.training.augment import as_planes, retouched
from datasets.training.export import export_onnx
from datasets.training.loop import Batch, Figures, batched
from datasets.training.shards import Shards
from datasets.training.yolo_layers import Bottleneck, PoseHead, yolo_conv
from referee.sight.card_detector import USUAL_RADIUS
from referee.sight.labels import OUTLINE_CARD_WIDTH, OUTLINE_STRIDE
from referee.video.frame import Image

WEIGHTS = {"score": 1.2, "centre": 5, "radius": 4, "stretch": 4, "sides": 1.2, "axis": 0.8}
VIEW = 96
"""The side of a training picture, in pixels."""
SHIFT = 4
"""Pixels by which a view may lie off its scene's middle."""


class CardDetector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            yolo_conv(3, 16, stride=2),
            yolo_conv(16, 32, stride=2),
            yolo_conv(32, 32),
            yolo_conv(32, 64, stride=2),
            Bottleneck(64),
            yolo_conv(64, 96, stride=2),
            Bottleneck(96),
            Bottleneck(96),
        )
        self.head = PoseHead(96, keypoints=5)

    def forward(self, picture: Tensor) -> Tensor:
        cells: Tensor = self.head(self.layers(picture))
        return cells


class CardDetectorTask:
    name = "card_detector"
    batch = 64

    def __init__(self, shards: Shards) -> None:
        self.shards = shards
        self.network: nn.Module = CardDetector()

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]:
        scenes = list(zip(*self.shards.piles(round_, rng), strict=True)) * self.shards.cuts
        pictures, corners = zip(*(_view(picture, labels, rng) for picture, labels in scenes), strict=True)
        labels = np.stack([labels for _, labels in scenes])
        cells = targets(np.stack(corners), in_clear_view(labels), nearly_in_view(labels))
        return batched({"picture": np.stack(pictures), "cells": cells}, size, rng)

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        pictures, wanted = mirrored(batch["picture"], batch["cells"], *(random.random() < 0.5 for _ in range(3)))
        cells = self.network(as_planes(retouched(pictures.permute(0, 3, 1, 2)))).float().permute(0, 2, 3, 1)
        positive, weight, box = wanted[..., 0], wanted[..., 1], wanted[..., 2:]
        score = functional.binary_cross_entropy_with_logits(cells[..., 0], positive, weight, reduction="sum")
        misses = ((cells[..., 1:] - box).unflatten(3, (5, 2)).square().sum(4) + 1e-5).sqrt()
        parts = torch.cat([score[None], (misses * positive[..., None]).sum((0, 1, 2))]) / positive.sum().clamp(min=1)
        shown = dict(zip(WEIGHTS, parts, strict=True))
        return torch.stack([shown[key] * share for key, share in WEIGHTS.items()]).sum(), shown

    def export(self, path: Path) -> None:
        free = {0: "batch", 2: "height", 3: "width"}
        export_onnx(self.network, torch.zeros(1, 3, VIEW, VIEW), free, ["cells"], path)


def _view(picture: Image, labels: np.ndarray, rng: Rng) -> tuple[Image, np.ndarray]:
    """The scene at the detector's scale, and its cards' corners there."""
    side = VIEW + rng.choice([0, 0, 4, 8, 12, 16])
    left, top = ((side - VIEW) // 2 + rng.randint(-SHIFT, SHIFT) for _ in range(2))
    padded = cv2.copyMakeBorder(cv2.resize(picture, (side, side)), SHIFT, SHIFT, SHIFT, SHIFT, cv2.BORDER_CONSTANT)
    corners = (np.ascontiguousarray(labels[:, CORNERS]).view(np.complex64) + 0.5 + 0.5j) * side / SIZE
    return padded[top + SHIFT :, left + SHIFT :][:VIEW, :VIEW], corners - complex(left, top)


def targets(corners: np.ndarray, clear: np.ndarray, nearly: np.ndarray) -> np.ndarray:
    """For each cell: whether it lies inside a card in clear view, whether its score counts, and that card's box.

    The score of a cell that is nearly right doesn't count.
    """
    centre = corners.mean(-1)
    across = (corners[..., 1] + corners[..., 2]) / 2 - centre + 1e-6
    along = (corners[..., 2] + corners[..., 3]) / 2 - centre + 1e-6j
    across *= -np.sign((across / along).imag)
    y, x = (np.indices([VIEW // OUTLINE_STRIDE] * 2) + 0.5) * OUTLINE_STRIDE
    offset = centre[..., None, None] - (x + 1j * y)
    a, b = across[..., None, None], along[..., None, None]
    area = (a.conj() * b).imag
    reach = np.maximum(np.abs((offset.conj() * b).imag / area), np.abs((a.conj() * offset).imag / area))
    to_clear, to_nearly = (np.where(cards[..., None, None], reach, np.inf) for cards in (clear, nearly))
    positive = to_clear.min(1) < 0.7
    radius = (a - 1j * b) / 2 / OUTLINE_CARD_WIDTH
    turn = radius / abs(radius)
    stretch = (a + 1j * b) / 2 / OUTLINE_CARD_WIDTH * turn
    parts = np.broadcast_arrays(offset / OUTLINE_CARD_WIDTH, abs(radius) - USUAL_RADIUS, stretch, turn**4, turn**2)
    box = np.take_along_axis(np.stack(parts, -1), to_clear.argmin(1)[:, None, ..., None], 1)[:, 0]
    box = np.ascontiguousarray(np.where(positive[..., None], box, 0), np.complex64).view(np.float32)
    counts = positive | (to_nearly.min(1) > 1)
    return np.concatenate([np.stack([positive, counts], -1), box], -1, dtype=np.float32)


def mirrored(pictures: Tensor, cells: Tensor, across: bool, down: bool, diagonal: bool) -> tuple[Tensor, Tensor]:
    """Pictures with their channels last and their `targets`, in up to three mirrors."""
    flags, centre, radius, stretch, sides, axis = torch.split(cells, 2, -1)

    def negated(pair: Tensor, x: bool, y: bool) -> Tensor:
        return torch.stack([-pair[..., 0] if x else pair[..., 0], -pair[..., 1] if y else pair[..., 1]], -1)

    odd = across != down
    centre = negated(centre, across, down)
    stretch, axis = (negated(pair, diagonal, odd) for pair in (stretch, axis))
    sides = negated(sides, False, odd != diagonal)
    cells = torch.cat([flags, centre.flip(-1) if diagonal else centre, radius, stretch, sides, axis], -1)
    flipped = [dimension for dimension, flip in ((1, down), (2, across)) if flip]
    pictures, cells = pictures.flip(flipped), cells.flip(flipped)
    return (pictures.transpose(1, 2).contiguous(), cells.transpose(1, 2)) if diagonal else (pictures, cells)
