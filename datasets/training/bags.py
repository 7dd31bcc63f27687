"""Weak labels for the touch network, from real tables.

A pack says that somebody slapped within some seconds, and not in which frame or with which hand. So this is
multiple-instance learning: a bag holds the crops of hands that sight gave the network in a window, and its label is
whether any of them struck.
"""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from datasets.rng import Rng
from datasets.training.episodes import Episodes
from datasets.training.loop import Batch, Figures
from datasets.training.touch import TouchTask
from referee.sight.labels import Felt

BAGS_A_STEP, WEIGHT = 6, 0.5
SHIFT, NOISE = 2, 3.0
"""The pixels by which a crop is moved at most, and the levels of noise that it is given."""


@dataclass(frozen=True)
class Bag:
    crops: np.ndarray
    context: np.ndarray
    """A row of each for each hand in each frame, as the network takes them."""
    struck: bool


def stamp_of(bags: Sequence[Bag]) -> str:
    """Tells a run with these bags from one with others, or with none."""
    sums = [(zlib.crc32(bag.crops.tobytes()), bag.struck) for bag in bags]
    return f"-{zlib.crc32(repr(sums).encode()):08x}" if sums else ""


class MixedTouchTask(TouchTask):
    """Each step learns from a batch of simulated hands and from a few bags."""

    def __init__(self, episodes: Episodes, bags: Sequence[Bag]) -> None:
        super().__init__(episodes)
        self._bags, self._rng = bags, Rng("bags")
        slaps = sum(bag.struck for bag in bags)
        self._shares = [1 / (slaps if bag.struck else len(bags) - slaps) for bag in bags]

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        simulated, figures = super().loss(batch)
        real = self._errors([self._varied(bag) for bag in self._rng.choices(self._bags, self._shares, k=BAGS_A_STEP)])
        return simulated + WEIGHT * real.mean(), {**figures, "real": real.mean()}

    @torch.no_grad()
    def standing(self) -> str:
        """How the network does on all the bags as they are."""
        errors, slaps = self._errors(self._bags), torch.tensor([bag.struck for bag in self._bags])
        right = errors < math.log(2)
        return (
            f"real episodes: loss {errors.mean():.3f}, {right[slaps].sum()} of {slaps.sum()} with a slap right, "
            f"{right[~slaps].sum()} of {(~slaps).sum()} without"
        )

    def _errors(self, bags: Sequence[Bag]) -> Tensor:
        """A bag is judged by the crop that is most like a slap. A few real crops must not set the batch norms."""
        training = self.network.training
        self.network.eval()
        with torch.no_grad():
            places = [int(self._struck(bag.crops, bag.context).argmax()) for bag in bags]
        chosen = [(bag.crops[place], bag.context[place]) for bag, place in zip(bags, places, strict=True)]
        said = self._struck(*map(np.stack, zip(*chosen, strict=True)))
        self.network.train(training)
        labels = said.new_tensor([bag.struck for bag in bags])
        return functional.binary_cross_entropy_with_logits(said, labels, reduction="none")

    def _struck(self, crops: np.ndarray, context: np.ndarray) -> Tensor:
        device = next(self.network.parameters()).device
        said: Tensor = self.network(torch.from_numpy(crops).to(device).float(), torch.from_numpy(context).to(device))
        return said[:, Felt.STRUCK].float()

    def _varied(self, bag: Bag) -> Bag:
        """A little out of place, noisy, and mirrored or not."""
        rng, crops, context = self._rng, bag.crops, bag.context.copy()
        if rng.chance(0.5):
            crops, context[:, -2] = crops[..., ::-1], -context[:, -2]
        x, y, size = rng.randint(0, 2 * SHIFT), rng.randint(0, 2 * SHIFT), crops.shape[-1]
        crops = np.pad(crops, [(0, 0), (0, 0), (SHIFT, SHIFT), (SHIFT, SHIFT)], "edge")[..., y : y + size, x : x + size]
        noise = rng.arrays().normal(0, rng.uniform(0, NOISE), crops.shape[1:]).astype(np.float32)
        return Bag(crops + noise, context, bag.struck)
