"""The outliner: an Ultralytics YOLO pose model that outlines every card which no other card covers."""

import copy
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.dice import Dice
from datasets.scenes.pile_scenes import CORNERS, COVERED, HIDDEN, RANK, SIZE
from datasets.training.export import export_onnx
from datasets.training.loop import Batch, as_input, shuffled
from datasets.training.shards import Shards
from datasets.training.yolo import Cells, pose_model
from referee.sight.labels import OUTLINE_CARD_WIDTH, OUTLINE_STRIDE
from referee.sight.outliner import USUAL_RADIUS
from referee.video.frame import Picture

VIEW = 96
WEIGHTS = {"score": 1.2, "centre": 5, "radius": 4, "stretch": 4, "sides": 1.2, "axis": 0.8}


class OutlinerCourse:
    name = "outliner"
    batch = 64

    def __init__(self, shards: Shards) -> None:
        self.shards = shards
        self.network: nn.Module = Cells(pose_model("outliner"))
        self.network.head.cv2 = nn.ModuleList()  # the upright box
        for layer in self.network.modules():
            if isinstance(layer, nn.BatchNorm2d):
                layer.momentum = 0.1

    def batches(self, round_: int, dice: Dice, size: int) -> Iterator[Batch]:
        pictures, labels = self.shards.piles(round_)
        for chosen in shuffled(len(pictures), size, dice):
            side = dice.choice([VIEW, VIEW, VIEW + 8, VIEW + 16]) if dice.chance(0.9) else VIEW
            left, top = dice.randint(0, side - VIEW), dice.randint(0, side - VIEW)
            small = np.stack([cv2.resize(picture, (side, side)) for picture in pictures[chosen]])
            small, label = small[:, top : top + VIEW, left : left + VIEW], labels[chosen]
            corners = (label[..., CORNERS].copy().view(np.complex64) + 0.5 + 0.5j) * side / SIZE - complex(left, top)
            if dice.chance(0.5):
                small, corners = small.swapaxes(1, 2), 1j * corners.conj()
            if dice.chance(0.5):
                small, corners = small[:, :, ::-1], VIEW - corners.conj()
            if dice.chance(0.5):
                small, corners = small[:, ::-1], VIEW * 1j + corners.conj()
            tint = np.exp(dice.arrays().normal(0, 0.07, (len(chosen), 3, 1, 1))).astype(np.float32)
            yield {"picture": as_input(small).mul_(torch.from_numpy(tint)), **_targets(corners, label)}

    def loss(self, batch: Batch) -> tuple[Tensor, dict[str, float]]:
        cells, positive = self.network(batch["picture"]).float().permute(0, 2, 3, 1), batch["positive"]
        count = positive.sum().clamp(min=1)
        score = functional.binary_cross_entropy_with_logits(
            cells[..., 0], positive.float(), batch["weight"], reduction="sum"
        )
        misses = ((cells[..., 1:] - batch["box"])[positive].reshape(-1, 5, 2).square().sum(2) + 1e-5).sqrt()
        shown = {"score": score / count} | dict(zip(list(WEIGHTS)[1:], misses.sum(0) / count, strict=True))
        total = torch.stack([weight * shown[key] for key, weight in WEIGHTS.items()]).sum()
        return total, {key: value.item() for key, value in shown.items()}

    def export(self, path: Path) -> None:
        example = torch.zeros(1, 3, VIEW, VIEW)
        export_onnx(copy.deepcopy(self.network), example, {2: "height", 3: "width"}, ["cells"], path)


def _targets(corners: Picture, label: Picture) -> Batch:
    """Each cell inside an uncovered card learns that card's box. Cells that are nearly right learn nothing."""
    centre = corners.mean(-1)
    across = (corners[..., 1] + corners[..., 2]) / 2 - centre + 1e-6
    along = (corners[..., 2] + corners[..., 3]) / 2 - centre + 1e-6j
    across *= -np.sign((across / along).imag)
    line = (np.arange(VIEW // OUTLINE_STRIDE) + 0.5) * OUTLINE_STRIDE
    offset = centre[..., None, None] - (line + 1j * line[:, None])
    a, b = across[..., None, None], along[..., None, None]
    area = (a.conj() * b).imag
    reach = np.maximum(np.abs((offset.conj() * b).imag / area), np.abs((a.conj() * offset).imag / area))
    used, covered, hidden = (label[..., RANK] >= 0), label[..., COVERED], label[..., HIDDEN]
    clear = np.where((used & (covered < 0.04) & (hidden < 0.68))[..., None, None], reach, np.inf)
    doubtful = np.where((used & (covered < 0.12) & (hidden < 0.85))[..., None, None], reach, np.inf)
    positive = clear.min(1) < 0.7
    radius = (a - 1j * b) / 2 / OUTLINE_CARD_WIDTH
    turn = radius / abs(radius)
    stretch = (a + 1j * b) / 2 / OUTLINE_CARD_WIDTH * turn
    parts = np.broadcast_arrays(offset / OUTLINE_CARD_WIDTH, abs(radius) - USUAL_RADIUS, stretch, turn**4, turn**2)
    box = np.take_along_axis(np.stack(parts, -1), clear.argmin(1)[:, None, ..., None], 1)[:, 0]
    return {
        "positive": torch.from_numpy(positive),
        "weight": torch.from_numpy(positive | (doubtful.min(1) > 1)).float(),
        "box": torch.from_numpy(np.ascontiguousarray(box, np.complex64).view(np.float32)),
    }
