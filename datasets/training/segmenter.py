"""The segmenter: says of each cell of a wide view whether it is table, card or arm, and where that arm's hand is."""

import math
import random
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.rng import Rng
from datasets.scenes.hand_scenes import ANGLE, LENGTH, PALM_X, PALM_Y, UNDER
from datasets.training.episodes import STILLS, Episodes, exposed
from datasets.training.export import export_onnx
from datasets.training.layers import conv, weighted_mean
from datasets.training.loop import Batch, Figures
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
    batch = 8

    def __init__(self, episodes: Episodes) -> None:
        self._episodes = episodes
        self.network: nn.Module = Segmenter()

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]:
        return self._episodes.batches(rng, size, stills=True)

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        picture, owner, labels = _examples(batch)
        said = self.network(picture).float().permute(0, 2, 3, 1)
        truth = labels.gather(1, owner.flatten(1)[..., None].expand(-1, -1, labels.shape[2])).unflatten(
            1, owner.shape[1:]
        )
        surface = functional.cross_entropy(said[..., out.SURFACE].reshape(-1, 4), owner.clamp(max=Surface.ARM).ravel())
        size = weighted_mean(
            (said[..., out.SIZE] - (truth[..., LENGTH].clamp(min=1) / out.SIZE_UNIT).log()).abs(), owner > 0
        )
        along = torch.arange(owner.shape[1], device=said.device) * SEGMENTER_STRIDE + (SEGMENTER_STRIDE - 1) / 2
        to_palm = (truth[..., :ANGLE] - torch.stack(torch.meshgrid(along, along, indexing="xy"), -1)).clamp(-150, 150)
        # Far up the arm there is little to learn of the hand.
        arm, at_hand = owner >= Surface.ARM, to_palm.norm(dim=-1) < 0.8 * truth[..., LENGTH]
        near = torch.where(at_hand, 1.0, 0.3)
        miss = ((said[..., out.TO_PALM] - to_palm / out.PALM_UNIT).square().sum(-1) + 1e-4).sqrt()
        spread = said[..., out.PALM_SPREAD].clamp(-3.5, 3)
        palm = weighted_mean(near * (miss * (-spread).exp() + spread), arm)
        sectors = torch.arange(out.BEARINGS, device=said.device) * math.tau / out.BEARINGS
        wanted = ((truth[..., ANGLE, None] - sectors).cos() * 10).softmax(-1)
        astray = functional.kl_div(said[..., out.BEARING].log_softmax(-1), wanted, reduction="none").sum(-1)
        under = functional.binary_cross_entropy_with_logits(said[..., out.COVERED], truth[..., UNDER], reduction="none")
        bearing, covered = weighted_mean(near * astray, arm), weighted_mean(near * under, arm)
        shown = {"surface": surface, "bearing": bearing, "covered": covered, "size": size}
        shown["palm px"] = weighted_mean(miss, arm & at_hand) * out.PALM_UNIT
        return 4 * surface + 1.5 * bearing + 0.8 * palm + covered + size, shown

    def export(self, path: Path) -> None:
        export_onnx(self.network, torch.zeros(1, 3, SEGMENTER_SIZE, SEGMENTER_SIZE), {}, ["cells"], path)


def _examples(batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
    """One frame of each episode and one still, turned and mirrored at random."""
    worth, parts = batch["worth"] + 0.2, []
    rows, frames = (
        torch.arange(len(worth), device=worth.device),
        (worth / torch.empty_like(worth).exponential_()).argmax(1),
    )
    for kind, chosen, spoil in (("", frames, 1), ("still ", torch.randint_like(rows, STILLS), 0.3)):
        picture, owner, labels = (batch[kind + key][rows, chosen] for key in ("pictures", "owners", "labels"))
        parts.append((exposed(picture[:, None], spoil)[:, 0], owner.long(), labels))
    picture, owner, labels = (torch.cat(column) for column in zip(*parts, strict=True))
    x, y, angle = (labels[..., column].clone() for column in (PALM_X, PALM_Y, ANGLE))
    # A cell's owner was sampled half a pixel off its centre, which these turns spread evenly.
    if random.random() < 0.15:
        picture, owner, x, y, angle = picture.transpose(1, 2), owner.transpose(1, 2), y, x, math.pi / 2 - angle
    if random.random() < 0.5:
        picture, owner, x, angle = picture.flip(2), owner.flip(2), SEGMENTER_SIZE - 1 - x, math.pi - angle
    if random.random() < 0.15:
        picture, owner, y, angle = picture.flip(1), owner.flip(1), SEGMENTER_SIZE - 1 - y, -angle
    labels[..., PALM_X], labels[..., PALM_Y], labels[..., ANGLE] = x, y, angle
    return picture.contiguous().permute(0, 3, 1, 2), owner, labels
