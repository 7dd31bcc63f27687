"""The segmenter: says of each cell of a wide view whether it is table, card or arm, and where that arm's hand is."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.rng import Rng
from datasets.scenes.hand_scenes import ANGLE, LENGTH, PALM_X, PALM_Y, UNDER
from datasets.training.export import export_onnx
from datasets.training.layers import conv
from datasets.training.loop import Batch, as_input, shuffled
from datasets.training.shards import Shards
from referee.sight import labels as out
from referee.sight.labels import SEGMENTER_SIZE, SEGMENTER_STRIDE, Surface


class Segmenter(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, stride=2), conv(16, 24, stride=2), conv(24, 24))
        self.middle = nn.Sequential(conv(24, 48, stride=2), conv(48, 48))
        self.coarse = conv(48, 80, stride=2)
        self.wide = nn.ModuleList([nn.Sequential(conv(80, 80), conv(80, 80, dilation=d)) for d in (1, 2)])
        self.coarse_up, self.middle_mix = conv(80, 48, 1), conv(48, 48)
        self.middle_up, self.fine_up, self.fine_mix = conv(48, 32, 1), conv(24, 32, 1), conv(32, 32)
        self.cells = nn.Conv2d(32, out.SEGMENTER_CHANNELS, 1)

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        for block in self.wide:
            coarse = coarse + block(coarse)
        middle = self.middle_mix(middle + functional.interpolate(self.coarse_up(coarse), scale_factor=2))
        fine = self.fine_mix(self.fine_up(fine) + functional.interpolate(self.middle_up(middle), scale_factor=2))
        cells: Tensor = self.cells(fine)
        return cells


class SegmenterTask:
    name = "segmenter"
    batch = 24

    def __init__(self, shards: Shards) -> None:
        self.shards = shards
        self.network: nn.Module = Segmenter()

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]:
        pictures, owners, labels = self.shards.hands(round_)
        for chosen in shuffled(len(pictures), size, rng):
            picture, owner, label = pictures[chosen], owners[chosen], labels[chosen]
            # A cell's owner was sampled half a pixel off its centre, which these turns spread evenly.
            if rng.chance(0.5):
                picture, owner = picture.swapaxes(1, 2), owner.swapaxes(1, 2)
                label[..., [PALM_X, PALM_Y]] = label[..., [PALM_Y, PALM_X]]
                label[..., ANGLE] = math.pi / 2 - label[..., ANGLE]
            if rng.chance(0.5):
                picture, owner = picture[:, :, ::-1], owner[:, :, ::-1]
                label[..., PALM_X], label[..., ANGLE] = (
                    SEGMENTER_SIZE - 1 - label[..., PALM_X],
                    math.pi - label[..., ANGLE],
                )
            if rng.chance(0.5):
                picture, owner = picture[:, ::-1], owner[:, ::-1]
                label[..., PALM_Y], label[..., ANGLE] = SEGMENTER_SIZE - 1 - label[..., PALM_Y], -label[..., ANGLE]
            tint = np.exp(rng.arrays().normal(0, 0.06, (len(chosen), 3, 1, 1))).astype(np.float32)
            yield {
                "picture": as_input(picture).mul_(torch.from_numpy(tint)),
                "owner": torch.from_numpy(owner.astype(np.int64, order="C")),
                "label": torch.from_numpy(label),
            }

    def loss(self, batch: Batch) -> tuple[Tensor, dict[str, float]]:
        cells, owner = self.network(batch["picture"]).float().permute(0, 2, 3, 1), batch["owner"]
        surface = functional.cross_entropy(cells[..., out.SURFACE].reshape(-1, 4), owner.clamp(max=Surface.ARM).ravel())
        scene, y, x = owner.nonzero(as_tuple=True)
        said, truth = cells[scene, y, x], batch["label"][scene, owner[scene, y, x]]
        size = _mean((said[:, out.SIZE] - (truth[:, LENGTH] / out.SIZE_UNIT).log()).abs())
        arm = owner[scene, y, x] >= Surface.ARM
        said, truth = said[arm], truth[arm]
        to_palm = truth[:, :ANGLE] - (torch.stack([x[arm], y[arm]], 1) * SEGMENTER_STRIDE + (SEGMENTER_STRIDE - 1) / 2)
        # Far up the arm there is little to learn of the hand.
        near = torch.where(to_palm.norm(dim=1) < 0.8 * truth[:, LENGTH], 1.0, 0.25)
        miss = ((said[:, out.TO_PALM] - to_palm / out.PALM_UNIT).square().sum(1) + 1e-4).sqrt()
        spread = said[:, out.PALM_SPREAD].clamp(-3.5, 3)
        palm = _mean(near * (miss * (-spread).exp() + spread))
        sectors = torch.arange(out.BEARINGS, device=cells.device) * math.tau / out.BEARINGS
        wanted = ((truth[:, ANGLE, None] - sectors).cos() * 10).softmax(1)
        bearing = _mean(near * functional.kl_div(said[:, out.BEARING].log_softmax(1), wanted, reduction="none").sum(1))
        covered = functional.binary_cross_entropy_with_logits(said[:, out.COVERED], truth[:, UNDER], reduction="none")
        shown = {"surface": surface, "bearing": bearing, "covered": _mean(near * covered), "size": size}
        total = 4 * surface + 1.5 * bearing + 0.8 * palm + shown["covered"] + size
        shown["palm px"] = _mean(miss[near == 1]) * out.PALM_UNIT
        return total, {key: value.item() for key, value in shown.items()}

    def export(self, path: Path) -> None:
        export_onnx(self.network, torch.zeros(1, 3, SEGMENTER_SIZE, SEGMENTER_SIZE), {}, ["cells"], path)


def _mean(values: Tensor) -> Tensor:
    return values.sum() / max(1, len(values))
