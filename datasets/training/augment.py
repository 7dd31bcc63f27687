"""Changes to a batch of pictures that cost little on its device, so that an example seldom comes twice the same."""

import torch
from torch import Tensor

from referee.sight.crops import MOST_GAIN

TINT = 0.06
"""The spread of each colour's gain, as a logarithm."""
BEND = 0.2
"""The spread of the gain of dark tones. White stays as it is."""
MOST_NOISE = 4.0
"""Grey levels."""


def retouched(pictures: Tensor) -> Tensor:
    """Each picture as another camera might have given it. Takes and gives BGR from 0 to about 255."""
    count, device = len(pictures), pictures.device
    bend = (BEND * torch.randn(count, 1, 1, 1, device=device)).clamp(-0.8, 0.8)
    tint = (TINT * torch.randn(count, 3, 1, 1, device=device)).exp()
    noise = MOST_NOISE * torch.rand(count, 1, 1, 1, device=device) ** 3
    levels = pictures.float()
    toned = (levels * (-bend / 255)).add_(1 + bend).mul_(levels).mul_(tint)
    return toned.addcmul_(torch.randn_like(toned[:1]), noise)  # One grain serves the batch, since drawing it is slow.


def as_planes(pictures: Tensor) -> Tensor:
    """`referee.sight.crops.planes` for a batch, on its device."""
    sample = pictures[:, 1:, 2::5, 2::5].flatten(1)
    bright = sample.topk(sample.shape[1] - sample.shape[1] * 99 // 100).values[:, -1].clamp(min=255 / MOST_GAIN)
    return (pictures / bright[:, None, None, None]).contiguous(memory_format=torch.channels_last)
