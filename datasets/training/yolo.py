"""Ultralytics' pose models, as the finder and the outliner use them."""

import os
from pathlib import Path
from typing import Any

import torch
from PIL import Image
from torch import Tensor, nn


def ultralytics() -> Any:
    """The package, with its analytics and its own installing of packages switched off."""
    os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")
    open_image = Image.open
    import ultralytics.nn.tasks
    import ultralytics.utils.loss

    Image.open = open_image  # its replacement answers a broken photo by trying to install a HEIF decoder
    return ultralytics


def pose_model(name: str) -> Any:
    """The untrained model that NAME.yaml describes."""
    model = ultralytics().nn.tasks.PoseModel(str(Path(__file__).with_name(f"{name}.yaml")), verbose=False)
    model.model[-1].cv3[0][-1].bias.data.fill_(-4)
    return model


class Cells(nn.Module):
    """The model up to its head's raw maps: a score and the keypoints for each cell. Nothing needs the boxes."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.layers, self.head = model.model[:-1], model.model[-1]

    def forward(self, picture: Tensor) -> Tensor:
        made = [picture]
        for layer in self.layers:
            made.append(layer(made[-1] if layer.f == -1 else [made[i if i < 0 else i + 1] for i in layer.f]))
        return torch.cat([self.head.cv3[0](made[-1]), self.head.cv4[0](made[-1])], 1)
