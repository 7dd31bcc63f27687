"""The card detector: an Ultralytics YOLO pose model that outlines every card which no other card covers.

Its labels are four corners. Its head gives a sheared box instead, which doesn't jump where a card looks the same.
"""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.models.yolo.pose import PoseValidator

from datasets.training.yolo.model import CellModel, Losses
from datasets.training.yolo.trainer import CellTrainer, turned
from datasets.training.yolo_data import CLEAR, DOUBTFUL, OUTLINE_PICTURE, OUTLINE_VIEW
from referee.sight.card_detector import USUAL_RADIUS, decoded
from referee.sight.crops import points
from referee.sight.labels import OUTLINE_CARD_WIDTH, OUTLINE_STRIDE

WEIGHTS = {"score": 1.2, "centre": 5, "radius": 4, "stretch": 4, "sides": 1.2, "axis": 0.8}
SHIFT = 4
"""Pixels by which a view may lie off its picture's middle."""
TINT = 0.07


class CardDetectorModel(CellModel):
    config = Path(__file__).with_suffix(".yaml")

    def __init__(self) -> None:
        super().__init__()
        self.model[-1].cv2, self.boxless = nn.ModuleList(), True
        for layer in self.modules():
            if isinstance(layer, nn.BatchNorm2d):
                layer.momentum = 0.1

    def stored(self) -> nn.Module:
        return nn.ModuleDict({"layers": self.model[:-1], "head": self.model[-1]})

    def init_criterion(self) -> Callable[[Tensor, dict[str, Any]], Losses]:
        return _loss


class CardDetectorValidator(PoseValidator):
    """Scores the corners as sight decodes them, against the cards that are in clear view."""

    def postprocess(self, preds: Tensor) -> list[dict[str, Tensor]]:
        return [self._outlines(cells) for cells in preds.float().cpu().numpy()]

    def _outlines(self, cells: np.ndarray) -> dict[str, Tensor]:
        found = decoded(cells, 0, OUTLINE_CARD_WIDTH, self.args.max_det, self.args.conf)
        corners = torch.from_numpy(points(np.array([outline.corners for outline, _ in found]))).reshape(-1, 4, 2)
        corners, scores = corners.to(self.device), torch.tensor([score for _, score in found], device=self.device)
        boxes = torch.cat([corners.amin(1), corners.amax(1)], 1)
        return {"bboxes": boxes, "conf": scores, "cls": torch.zeros_like(scores), "keypoints": corners}

    def _prepare_batch(self, si: int, batch: dict[str, Any]) -> dict[str, Any]:
        truth: dict[str, Any] = super()._prepare_batch(si, batch)
        clear = truth["keypoints"][:, 0, 2] == CLEAR
        return truth | {key: truth[key][clear] for key in ("cls", "bboxes", "keypoints")}

    def _process_batch(self, preds: dict[str, Tensor], batch: dict[str, Any]) -> Any:
        """A card looks the same either way up, so each outline is scored the way that suits it."""
        if len(batch["cls"]):
            ways = preds["keypoints"], preds["keypoints"].roll(2, 1)
            misses = [(way[:, None] - batch["keypoints"][..., :2]).norm(dim=3).sum(2).amin(1) for way in ways]
            preds = preds | {"keypoints": torch.where((misses[0] < misses[1])[:, None, None], *ways)}
        return super()._process_batch(preds, batch)


class CardDetectorTrainer(CellTrainer):
    model_class, validator_class = CardDetectorModel, CardDetectorValidator
    settings: ClassVar = {"imgsz": OUTLINE_PICTURE, "batch": 64}

    def augment(self, images: Tensor, batch: dict[str, Any]) -> Tensor:
        """Turns, mirrors and tints the scene, and cuts its border off. The loss has no use for the boxes."""
        images, side, corners = turned(images, batch, random.randrange(4)), images.shape[-1], batch["keypoints"]
        left, top = ((side - OUTLINE_VIEW) // 2 + random.randint(-SHIFT, SHIFT) for _ in range(2))
        images = images[..., top : top + OUTLINE_VIEW, left : left + OUTLINE_VIEW]
        corners[..., :2] = (corners[..., :2] * side - corners.new_tensor([left, top])) / OUTLINE_VIEW
        if random.random() < 0.5:
            images, corners[..., 0] = images.flip(3), 1 - corners[..., 0]
        return images * (TINT * torch.randn(len(images), 3, 1, 1, device=images.device)).exp()


def _loss(cells: Tensor, batch: dict[str, Any]) -> Losses:
    targets = _targets(*_by_picture(batch), cells.shape[2:])
    positive, weight, box = (torch.from_numpy(target).to(cells.device) for target in targets)
    cells, count = cells.float().permute(0, 2, 3, 1), positive.sum().clamp(min=1)
    score = functional.binary_cross_entropy_with_logits(cells[..., 0], positive.float(), weight, reduction="sum")
    misses = ((cells[..., 1:] - box)[positive].reshape(-1, 5, 2).square().sum(2) + 1e-5).sqrt()
    parts = torch.cat([score[None], misses.sum(0)]) / count
    return parts @ parts.new_tensor(list(WEIGHTS.values())), dict(zip(WEIGHTS, parts.detach(), strict=True))


def _by_picture(batch: dict[str, Any]) -> tuple[np.ndarray, np.ndarray]:
    """The cards' corners in pixels and their visibility, with as many rows for every picture."""
    keypoints, owners = batch["keypoints"].cpu().numpy(), batch["batch_idx"].cpu().numpy().astype(int)
    pictures, _, height, width = batch["img"].shape
    places = np.arange(len(owners)) - np.searchsorted(owners, owners)
    rows = np.zeros((pictures, places.max(initial=0) + 1, 4, 3), np.float32)
    rows[owners, places] = keypoints
    return rows[..., 0] * width + 1j * rows[..., 1] * height, rows[..., 2].min(axis=2)


def _targets(
    corners: np.ndarray, visibility: np.ndarray, grid: tuple[int, ...]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each cell inside an uncovered card learns that card's box. Cells that are nearly right learn nothing."""
    centre = corners.mean(-1)
    across = (corners[..., 1] + corners[..., 2]) / 2 - centre + 1e-6
    along = (corners[..., 2] + corners[..., 3]) / 2 - centre + 1e-6j
    across *= -np.sign((across / along).imag)
    y, x = (np.indices(grid) + 0.5) * OUTLINE_STRIDE
    offset = centre[..., None, None] - (x + 1j * y)
    a, b = across[..., None, None], along[..., None, None]
    area = (a.conj() * b).imag
    reach = np.maximum(np.abs((offset.conj() * b).imag / area), np.abs((a.conj() * offset).imag / area))
    clear, doubtful = (np.where(visibility[..., None, None] >= least, reach, np.inf) for least in (CLEAR, DOUBTFUL))
    positive = clear.min(1) < 0.7
    radius = (a - 1j * b) / 2 / OUTLINE_CARD_WIDTH
    turn = radius / abs(radius)
    stretch = (a + 1j * b) / 2 / OUTLINE_CARD_WIDTH * turn
    parts = np.broadcast_arrays(offset / OUTLINE_CARD_WIDTH, abs(radius) - USUAL_RADIUS, stretch, turn**4, turn**2)
    box = np.take_along_axis(np.stack(parts, -1), clear.argmin(1)[:, None, ..., None], 1)[:, 0]
    weight = (positive | (doubtful.min(1) > 1)).astype(np.float32)
    return positive, weight, np.ascontiguousarray(box, np.complex64).view(np.float32)
