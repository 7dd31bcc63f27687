"""The finder: an Ultralytics YOLO pose model that points at every index's rank and suit."""

import copy
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from datasets.dice import Dice
from datasets.scenes.card_scenes import RANK, legible
from datasets.training.export import export_onnx
from datasets.training.loop import Batch, as_input, shuffled
from datasets.training.shards import Shards
from datasets.training.yolo import Cells, pose_model, ultralytics


class FinderCourse:
    name = "finder"
    batch = 16

    def __init__(self, shards: Shards) -> None:
        self.shards = shards
        model = pose_model("finder")
        model.args = SimpleNamespace(box=3.0, cls=1.5, dfl=0.5, pose=4.0, kobj=0.0)
        self.network: nn.Module = model

    @cached_property
    def _criterion(self) -> Any:
        """It takes the network's device, so it is made once training has begun."""
        criterion = ultralytics().utils.loss.v8PoseLoss(self.network, tal_topk=5)
        criterion.keypoint_loss = _keypoint_loss
        return criterion

    def batches(self, round_: int, dice: Dice, size: int) -> Iterator[Batch]:
        pictures, labels = self.shards.cards(round_, dice)
        side = pictures.shape[1]
        for chosen in shuffled(len(pictures), size, dice):
            scene, row = np.nonzero(legible(labels[chosen]))
            points, turns = labels[chosen][scene, row, :RANK].reshape(-1, 2, 2), dice.randrange(4)
            for _ in range(turns):
                points = np.stack([points[..., 1], side - 1 - points[..., 0]], -1)
            points = (points + 0.5) / side
            box = 2 * np.linalg.norm(points[:, 0] - points[:, 1], axis=1, keepdims=True)
            yield {
                "img": as_input(np.rot90(pictures[chosen], turns, (1, 2))),
                "batch_idx": torch.from_numpy(scene).float(),
                "cls": torch.zeros(len(scene), 1),
                "bboxes": torch.from_numpy(np.hstack([points.mean(axis=1), box, box])),
                "keypoints": torch.from_numpy(points),
            }

    def loss(self, batch: Batch) -> tuple[Tensor, dict[str, float]]:
        said = self.network(batch["img"])
        with torch.autocast(batch["img"].device.type, enabled=False):
            said |= {key: value.float() for key, value in said.items() if isinstance(value, Tensor)}
            said["feats"] = [maps.float() for maps in said["feats"]]
            parts, shown = self._criterion(said, batch)
        return parts.sum() / len(batch["img"]), {key: float(shown[f"{key}_loss"]) for key in ("box", "cls", "pose")}

    def export(self, path: Path) -> None:
        export_onnx(self.deployed(), torch.zeros(1, 3, 160, 160), {2: "height", 3: "width"}, ["cells"], path)

    def deployed(self) -> nn.Module:
        return Cells(copy.deepcopy(self.network)).eval()


def _keypoint_loss(said: Tensor, truth: Tensor, _seen: Tensor, area: Tensor) -> Tensor:
    """Distance in index steps. The stock loss goes flat for a guess that is upside down, and never turns it."""
    return (((said[..., :2] - truth[..., :2]).square().sum(-1) + 1e-4).sqrt() * 2 / area.sqrt()).mean()
