"""The segmenter: says of each cell of a wide view whether it is table, card or arm, and where that arm's hand is."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.rng import Rng
from datasets.scenes.hand_scenes import ANGLE, LENGTH, PALM_X, PALM_Y, UNDER
from datasets.scenes.touch_scenes import FRAMES
from datasets.training.episodes import Episodes, exposed, packed
from datasets.training.export import export_onnx
from datasets.training.layers import conv, weighted_mean
from datasets.training.loop import Batch, Figures, shuffled
from referee.sight import labels as out
from referee.sight.crops import gain
from referee.sight.labels import SEGMENTER_SIZE, SEGMENTER_STRIDE, Surface
from referee.video.frame import Image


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
        episodes = self._episodes.shard(round_)
        for chosen in shuffled(len(episodes), size, rng):
            views = [_turned(*view, rng) for n in chosen for view in _views(episodes[n], rng)]
            yield packed(("views", "brightening", "owners", "labels"), views, len(chosen))

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        views, gains, owner, labels = (batch[key].flatten(0, 1) for key in ("views", "brightening", "owners", "labels"))
        picture, owner = (views * gains[:, None, None, None]).permute(0, 3, 1, 2), owner.long()
        said = self.network(picture).float().permute(0, 2, 3, 1)
        truth = labels[torch.arange(len(owner), device=owner.device)[:, None, None], owner]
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


def _views(episode: Any, rng: Rng) -> Iterator[tuple[Image, Image, np.ndarray]]:
    """Two of its frames, and the scene of photographed hands that goes with it."""
    for frame in rng.choices(range(FRAMES), (episode["worth"].sum(axis=1) + 0.5).tolist(), k=2):
        yield exposed([episode["pictures"][frame]], rng)[0], episode["owners"][frame], episode["labels"][frame]
    yield episode["still picture"], episode["still owners"], episode["still labels"]


def _turned(view: Image, owners: Image, labels: np.ndarray, rng: Rng) -> tuple[Image, np.float32, Image, np.ndarray]:
    """Also gives its gain. A cell's owner was sampled half a pixel off its centre, which these turns spread evenly."""
    x, y, angle, labels = labels[:, PALM_X], labels[:, PALM_Y], labels[:, ANGLE], labels.copy()
    if rng.chance(0.25):
        view, owners, x, y, angle = cv2.transpose(view), owners.T, y, x, math.pi / 2 - angle
    if rng.chance(0.5):
        view, owners, x, angle = cv2.flip(view, 1), owners[:, ::-1], SEGMENTER_SIZE - 1 - x, math.pi - angle
    if rng.chance(0.25):
        view, owners, y, angle = cv2.flip(view, 0), owners[::-1], SEGMENTER_SIZE - 1 - y, -angle
    labels[:, PALM_X], labels[:, PALM_Y], labels[:, ANGLE] = x, y, angle
    return view, np.float32(gain(view)), owners, labels
