"""The index detector: an Ultralytics YOLO pose model that points at every index's rank and suit."""

import random
from pathlib import Path
from typing import Any, ClassVar

from torch import Tensor
from ultralytics.utils.loss import v8PoseLoss

from datasets.scenes.card_scenes import SIZE
from datasets.training.yolo.model import CellModel, Losses
from datasets.training.yolo.trainer import CellTrainer, turned


class IndexDetectorLoss(v8PoseLoss):
    keypoint_loss: Any

    def __init__(self, model: CellModel) -> None:
        super().__init__(model, tal_topk=5)
        self.keypoint_loss = _keypoint_loss

    def loss(self, preds: dict[str, Any], batch: dict[str, Any]) -> Losses:
        exact: dict[str, Any] = {key: value.float() for key, value in preds.items() if isinstance(value, Tensor)}
        exact["feats"] = [maps.float() for maps in preds["feats"]]
        parts, shown = super().loss(exact, batch)
        return parts.sum() / len(batch["img"]), {key: shown[f"{key}_loss"] for key in ("box", "cls", "pose")}


def _keypoint_loss(said: Tensor, truth: Tensor, _seen: Tensor, area: Tensor) -> Tensor:
    """Distance in index steps. The stock loss goes flat for a guess that is upside down, and never turns it."""
    return (((said[..., :2] - truth[..., :2]).square().sum(-1) + 1e-4).sqrt() * 2 / area.sqrt()).mean()


class IndexDetectorModel(CellModel):
    config = Path(__file__).with_suffix(".yaml")

    def init_criterion(self) -> IndexDetectorLoss:
        return IndexDetectorLoss(self)


class IndexDetectorTrainer(CellTrainer):
    model_class = IndexDetectorModel
    settings: ClassVar = {"imgsz": SIZE, "batch": 16, "box": 3.0, "cls": 1.5, "dfl": 0.5, "pose": 4.0, "kobj": 0.0}

    def augment(self, images: Tensor, batch: dict[str, Any]) -> Tensor:
        """A mirrored index is no index, so it only turns."""
        return turned(images, batch, random.randrange(4))
