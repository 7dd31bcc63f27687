"""What the two pose models share: they take Ultralytics' batches, and export as sight runs them."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from ultralytics.nn.tasks import PoseModel

from referee.sight.crops import MOST_GAIN

Losses = tuple[Tensor, dict[str, Tensor]]
"""What to minimise, and its parts."""


class CellModel(PoseModel):
    """A pose model with one head, of which sight needs only each cell's score and keypoints."""

    model: Any
    config: Path
    bf16 = False
    boxless = False
    """Whether the head lacks Ultralytics' upright boxes, and so gives only its cells."""
    seconds = 0.0
    """Spent on training it. This travels in the checkpoint, for a limit on time to hold across a resume."""

    def __init__(self) -> None:
        super().__init__(str(self.config), verbose=False)  # type: ignore[no-untyped-call]
        self.model[-1].cv3[0][-1].bias.data.fill_(-4)

    def stored(self) -> nn.Module:
        """Its weights, under the names that NAME.npz has for them."""
        return self

    def predict(self, x: Tensor, *_: Any, **__: Any) -> Any:
        """Takes RGB from 0 to 1. An export takes what `planes` gives, since sight has that at hand."""
        if self.model[-1].export:
            return self.cells(x)
        return self.cells(_planes(x)) if self.boxless else super().predict(_planes(x))  # type: ignore[no-untyped-call]

    def loss(self, batch: dict[str, Any], preds: Any = None) -> Losses:
        if preds is None:
            with torch.autocast(batch["img"].device.type, torch.bfloat16, self.bf16):
                preds = self.predict(batch["img"])
        losses: Losses = super().loss(batch, preds)  # type: ignore[no-untyped-call]
        return losses

    def cells(self, planes: Tensor) -> Tensor:
        made, head = [planes], self.model[-1]
        for layer in self.model[:-1]:
            made.append(layer(made[-1] if layer.f == -1 else [made[i if i < 0 else i + 1] for i in layer.f]))
        return torch.cat([head.cv3[0](made[-1]), head.cv4[0](made[-1])], 1)


def _planes(images: Tensor) -> Tensor:
    """`referee.sight.crops.planes` for a batch, on its device."""
    sample = images[:, :2, 2::5, 2::5].flatten(1)
    bright = sample.kthvalue(sample.shape[1] * 99 // 100 + 1).values.clamp(min=1 / MOST_GAIN)
    return (images.flip(1) / bright[:, None, None, None]).contiguous(memory_format=torch.channels_last)
