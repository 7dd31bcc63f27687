"""One resumable training loop for every network."""

import math
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from datasets.dice import Dice
from datasets.training.muon import Optimiser
from referee.sight.crops import gain
from referee.video.frame import Picture

Batch = dict[str, Tensor]

GPU_BATCHES = 4
"""A GPU takes batches so many times a CPU's size."""
SAVE_EVERY = 20
"""Seconds."""


class Course(Protocol):
    """What one network learns from, and how it is judged."""

    name: str
    network: nn.Module
    batch: int

    def batches(self, round_: int, dice: Dice, size: int) -> Iterator[Batch]: ...

    def loss(self, batch: Batch) -> tuple[Tensor, dict[str, float]]:
        """What to minimise, and figures to show."""

    def export(self, path: Path) -> None: ...


@dataclass(frozen=True)
class Plan:
    """Training ends with the rounds or the minutes, whichever run out first."""

    rounds: int
    rate: float
    minutes: float = math.inf
    device: str = "cpu"
    bf16: bool = False
    workers: int = 0
    """Processes that make the batches."""


class Rounds(Dataset[list[Batch]]):
    def __init__(self, course: Course, size: int) -> None:
        self._course, self._size = course, size

    def __getitem__(self, round_: int) -> list[Batch]:
        return list(self._course.batches(round_, Dice(f"{self._course.name}-{round_}"), self._size))


def train(course: Course, plan: Plan, checkpoint: Path) -> None:
    """Goes on from the checkpoint if there is one. The rate falls to 0 on the way."""
    on_gpu = plan.device != "cpu"
    network = course.network.to(plan.device).to(memory_format=torch.channels_last).train()
    optimiser, first, spent = Optimiser(network, torch.bfloat16 if plan.bf16 else torch.float32), 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint, plan.device, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.adam.load_state_dict(saved["adam"])
        first, spent = saved["rounds"], saved["seconds"]
    rounds = range(first, plan.rounds if spent < 60 * plan.minutes else 0)
    made = Rounds(course, course.batch * (GPU_BATCHES if on_gpu else 1))
    forks = "fork" if plan.workers else None
    loader = DataLoader(
        made, None, sampler=rounds, num_workers=plan.workers, multiprocessing_context=forks, pin_memory=on_gpu
    )
    started, saved_at, steps, figures = time.monotonic() - spent, spent, 0, defaultdict(list)
    for round_, batches in zip(rounds, loader, strict=True):
        spent = time.monotonic() - started
        done = min(1, max((round_ + 0.5) / plan.rounds, spent / 60 / plan.minutes))
        for batch in batches:
            with torch.autocast(torch.device(plan.device).type, torch.bfloat16, plan.bf16):
                loss, shown = course.loss({key: x.to(plan.device, non_blocking=True) for key, x in batch.items()})
            network.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 10, foreach=True)
            steps += 1
            optimiser.step(plan.rate * min(1, steps / 40, (1 - done) / 0.75))
            for key, value in shown.items():
                figures[key].append(value)
        if done == 1 or round_ == rounds[-1] or spent > saved_at + SAVE_EVERY:
            state = {"network": network.state_dict(), "adam": optimiser.adam.state_dict()}
            _save(state | {"rounds": round_ + 1, "seconds": spent}, checkpoint)
            means = "  ".join(f"{key} {np.mean(values):.3f}" for key, values in figures.items())
            print(f"{course.name} round {round_ + 1}  {means}  {spent * (1 / done - 1) / 60:.0f} min left", flush=True)
            saved_at, figures = spent, defaultdict(list)
        if done == 1:
            break
    network.cpu()


def _save(state: object, checkpoint: Path) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    unfinished = checkpoint.with_suffix(".part")
    torch.save(state, unfinished)
    unfinished.replace(checkpoint)


def as_input(pictures: Picture) -> Tensor:
    """As `planes` makes each, with the channels last in memory."""
    gains = np.array([gain(picture) for picture in pictures], np.float32)
    return torch.from_numpy(np.multiply(pictures, gains[:, None, None, None], order="C")).permute(0, 3, 1, 2)


def shuffled(count: int, size: int, dice: Dice) -> list[Picture]:
    """The numbers below `count`, in batches of `size`. A few come twice, as a GPU is slow to take up each new size."""
    size = min(size, count)
    return list(np.resize(dice.arrays().permutation(count), (round(count / size), size)))
