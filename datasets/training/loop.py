"""One resumable training loop for every network."""

import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn

from datasets.dice import Dice
from datasets.training.muon import Optimiser
from referee.sight.crops import planes
from referee.video.frame import Picture

Batch = dict[str, Tensor]


class Course(Protocol):
    """What one network learns from, and how it is judged."""

    name: str
    network: nn.Module

    def batches(self, round_: int, dice: Dice) -> Iterator[Batch]: ...

    def loss(self, batch: Batch) -> tuple[Tensor, dict[str, float]]:
        """What to minimise, and figures to show."""

    def export(self, path: Path) -> None: ...


def train(course: Course, rounds: int, rate: float, checkpoint: Path, bf16: bool = False) -> None:
    """Trains up to `rounds`, going on from the checkpoint if there is one. The rate falls to 0 on the way."""
    network = course.network.to(memory_format=torch.channels_last)
    optimiser, first = Optimiser(network, torch.bfloat16 if bf16 else torch.float32), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.adam.load_state_dict(saved["adam"])
        first = saved["rounds"]
    network.train()
    started, steps = time.monotonic(), 0
    for round_ in range(first, rounds):
        figures = defaultdict(list)
        for batch in course.batches(round_, Dice(f"{course.name}-{round_}")):
            with torch.autocast("cpu", enabled=bf16):
                loss, shown = course.loss(batch)
            network.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 10, foreach=True)
            steps += 1
            optimiser.step(rate * min(1, steps / 40, (rounds - round_ - 0.5) / (0.75 * rounds)))
            for key, value in shown.items():
                figures[key].append(value)
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        unfinished = checkpoint.with_suffix(".part")
        state = {"network": network.state_dict(), "adam": optimiser.adam.state_dict(), "rounds": round_ + 1}
        torch.save(state, unfinished)
        unfinished.replace(checkpoint)
        left = (time.monotonic() - started) / (round_ + 1 - first) * (rounds - round_ - 1) / 60
        shown_text = "  ".join(f"{key} {np.mean(values):.3f}" for key, values in figures.items())
        print(f"{course.name} {round_ + 1}/{rounds}  {shown_text}  {left:.0f} min left", flush=True)


def as_input(pictures: Picture) -> Tensor:
    return torch.from_numpy(np.stack([planes(p) for p in pictures])).contiguous(memory_format=torch.channels_last)


def shuffled(count: int, size: int, dice: Dice) -> list[Picture]:
    """The numbers below `count`, in batches of about `size`."""
    return np.array_split(dice.arrays().permutation(count), max(1, count // size))
