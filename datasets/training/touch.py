"""The touch network: from five views and their times, what each arm's hand is doing in the third dimension."""

import random
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.rng import Rng
from datasets.scenes import touch_scenes as true
from datasets.training.episodes import Episodes, arms_among, exposed
from datasets.training.export import export_onnx
from datasets.training.layers import conv, weighted_mean
from datasets.training.loop import Batch, Figures
from referee.sight.labels import AGE_UNIT, HEIGHT_OFFSET, JUST_LANDED, SEGMENTER_SIZE, Felt, Surface
from referee.sight.touch import PLANES, VIEWS

CONTEXT = VIEWS + 1
FRAMES_USED = 4
"""Of each episode in a batch."""
CELLS_LOST = 0.25
"""The share of an arm's cells that are left out, as the segmenter loses some."""


class TouchNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(PLANES, 16, 3, 2, 1, bias=False)
        self.fine = nn.Sequential(nn.BatchNorm2d(16), nn.ReLU(inplace=True), conv(16, 32, stride=2), conv(32, 32))
        self.down, self.middle, self.coarse = conv(32, 64, stride=2), conv(64, 64), conv(64, 96, stride=2)
        self.wide = nn.ModuleList([nn.Sequential(conv(96, 96), conv(96, 96)) for _ in range(2)])
        self.told = nn.Sequential(nn.Linear(CONTEXT, 32), nn.ReLU(), nn.Linear(32, 64))
        self.overall = nn.Sequential(nn.Linear(96 + 64, 96), nn.ReLU(), nn.Linear(96, 96))
        self.up, self.mix = conv(96, 64, 1), nn.Sequential(conv(64, 48), conv(48, 64, 1))
        self.cells = nn.Conv2d(64, len(Felt), 1)

    def forward(self, picture: Tensor, context: Tensor) -> Tensor:
        # The first layer learns on the differences from the latest view, which costs nothing once they are folded in.
        now, before, spare = self.first.weight.split([3, PLANES - 4, 1], dim=1)
        folded = torch.cat([now - 2 * before.reshape(16, -1, 3, 3, 3).sum(dim=1), 2 * before, spare], dim=1)
        told = self.told(context)
        middle = self.down(self.fine(functional.conv2d(picture, folded, stride=2, padding=1)))
        middle = self.middle(middle + told[..., None, None])
        coarse = self.coarse(middle)
        coarse = coarse + self.wide[0](coarse)
        coarse = coarse + self.overall(torch.cat([coarse.mean(dim=(2, 3)), told], dim=1))[..., None, None]
        coarse = coarse + self.wide[1](coarse)
        cells: Tensor = self.cells(self.mix(middle + functional.interpolate(self.up(coarse), scale_factor=2)))
        return cells


class TouchTask:
    name = "touch"
    batch = 8

    def __init__(self, episodes: Episodes) -> None:
        self._episodes = episodes
        self.network: nn.Module = TouchNet()

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]:
        return self._episodes.batches(rng, size, stills=False)

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        frames = (batch["worth"] / torch.empty_like(batch["worth"]).exponential_()).topk(FRAMES_USED).indices
        picture, context, owners, labels = examples(batch, frames, mirrored=random.random() < 0.5)
        cells = self.network(picture, context).float()
        with torch.autocast(cells.device.type, enabled=False):
            own = arms_among(owners)
            shares = functional.avg_pool2d(own.float(), 2).flatten(2)
            kept = functional.avg_pool2d(
                (own & (torch.rand_like(owners, dtype=torch.float)[:, None] > CELLS_LOST)).float(), 2
            )
            worth = (0.1 + 0.9 * labels[..., true.NEAR]) * (shares.sum(dim=2) > 1.5)
            total, figures = _errors(pooled(cells, kept.flatten(2)), labels, worth)
            share, arm = shares.max(dim=1)
            at_cells = labels.gather(1, arm[..., None].expand(-1, -1, true.LABELS))
            each_cell, _ = _errors(cells.flatten(2).transpose(1, 2), at_cells, worth.gather(1, arm) * share**2)
        return total + 0.5 * each_cell, figures

    def export(self, path: Path) -> None:
        picture = torch.zeros(1, PLANES, SEGMENTER_SIZE, SEGMENTER_SIZE)
        export_onnx(self.network, picture, {}, ["cells"], path, {"context": torch.zeros(1, CONTEXT)})


def examples(batch: Batch, frames: Tensor, mirrored: bool = False, spoil: float = 1) -> tuple[Tensor, ...]:
    """For those frames of each episode: the network's two inputs, the cells' owners, and each arm's labels."""
    episode = torch.arange(len(frames), device=frames.device)[:, None].expand_as(frames).flatten()
    at = episode, frames.flatten()
    views, context = batch["pictures"][episode[:, None], batch["views"][at]], batch["context"][at]
    owners, labels = batch["owners"][at], batch["labels"][at][:, Surface.ARM :]
    if mirrored:
        views, owners, left = views.flip(3), owners.flip(2), labels[..., true.LEFT]
        context[:, -2], labels[..., true.LEFT] = -context[:, -2], torch.where(left == true.UNKNOWN, left, 1 - left)
    picture = functional.pad(exposed(views, spoil).permute(0, 2, 3, 1, 4).flatten(3), (0, 1))
    return picture.permute(0, 3, 1, 2), context, owners, labels


def pooled(cells: Tensor, shares: Tensor) -> Tensor:
    """What the cells of each arm say together, as `referee.sight.touch` pools it."""
    said = cells.flatten(2)
    return (said[:, None, Felt.WEIGHT].clamp(-6, 6) + 2 * (shares + 1e-5).log()).softmax(dim=2) @ said.transpose(1, 2)


def _errors(said: Tensor, labels: Tensor, worth: Tensor) -> tuple[Tensor, Figures]:
    age, left = labels[..., true.AGE], labels[..., true.LEFT]
    landed, slap = (age < JUST_LANDED).float(), labels[..., true.STRUCK]
    truths = [labels[..., true.TOUCHES], landed, landed * slap, labels[..., true.HOLDS]]
    truths.append(torch.where(left == true.UNKNOWN, 0.5, left))
    errors = functional.binary_cross_entropy_with_logits(
        said[..., : Felt.AGE], torch.stack(truths, -1), reduction="none"
    )
    miss, spread = (said[..., Felt.AGE] - age.clamp(max=1) / AGE_UNIT).abs(), said[..., Felt.AGE_SPREAD].clamp(-3.2, 2)
    timed = worth * landed * (0.25 + 0.75 * slap)
    height = (said[..., Felt.HEIGHT] - (labels[..., true.HEIGHT] + HEIGHT_OFFSET).log()).abs()
    below = (said[..., Felt.BELOW] - labels[..., true.BELOW]).abs()
    means = (errors * worth[..., None]).sum(dim=(0, 1)) / worth.sum().clamp(min=1)
    figures = {channel.name.lower(): means[channel] for channel in Felt if channel < Felt.AGE}
    figures |= {"height": weighted_mean(height, worth), "below": weighted_mean(below, worth)}
    total = 2 * (figures["touches"] + figures["struck"] + figures["below"]) + figures["landed"] + figures["holds"]
    total = (
        total
        + 0.7 * (figures["left"] + figures["height"])
        + 0.4 * weighted_mean(miss * (-spread).exp() + spread, timed)
    )
    return total, figures | {"age ms": weighted_mean(miss, worth * landed * slap) * AGE_UNIT * 1000}
