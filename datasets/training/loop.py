"""The resumable training loop of the three networks that are no YOLO models."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from datasets.rng import Rng
from datasets.training.muon import Muon
from datasets.training.progress import Plan, Progress
from referee.files.atomic import replacing
from referee.sight.crops import gain
from referee.video.frame import Image

Batch = dict[str, Tensor]


class Task(Protocol):
    """A network, with its data and its loss."""

    name: str
    network: nn.Module
    batch: int

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]: ...

    def loss(self, batch: Batch) -> tuple[Tensor, dict[str, float]]:
        """What to minimise, and figures to show."""

    def export(self, path: Path) -> None: ...


class Rounds(Dataset[list[Batch]]):
    def __init__(self, task: Task, size: int) -> None:
        self._task, self._size = task, size

    def __getitem__(self, round_: int) -> list[Batch]:
        return list(self._task.batches(round_, Rng(f"{self._task.name}-{round_}"), self._size))


def train(task: Task, plan: Plan, checkpoint: Path) -> None:
    """Goes on from the checkpoint if there is one."""
    network = task.network.to(plan.device).to(memory_format=torch.channels_last).train()
    optimiser, progress = Muon(network, plan.rate, plan.bf16), Progress(task.name, plan)
    if checkpoint.exists():
        saved = torch.load(checkpoint, plan.device, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["adam"])
        progress = Progress(task.name, plan, saved["rounds"], saved["seconds"])
    loader = DataLoader(
        Rounds(task, plan.batch(task.batch)),
        batch_size=None,
        sampler=() if progress.finished else range(progress.rounds, plan.rounds),
        num_workers=plan.workers,
        multiprocessing_context="fork" if plan.workers else None,
        pin_memory=plan.device != "cpu",
    )
    progress.start()
    for batches in loader:
        for batch in batches:
            with torch.autocast(torch.device(plan.device).type, torch.bfloat16, plan.bf16):
                loss, shown = task.loss({key: x.to(plan.device, non_blocking=True) for key, x in batch.items()})
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 10, foreach=True)
            optimiser.param_groups[0]["lr"] = progress.next_rate()
            optimiser.step()
            progress.note(shown)
        if progress.end_round():
            state = {"network": network.state_dict(), "adam": optimiser.state_dict()}
            with replacing(checkpoint) as draft:
                torch.save(state | {"rounds": progress.rounds, "seconds": progress.seconds}, draft)
        if progress.finished:
            break
    network.cpu()


def as_input(pictures: Image) -> Tensor:
    """As `planes` makes each, with the channels last in memory."""
    gains = np.array([gain(picture) for picture in pictures], np.float32)
    return torch.from_numpy(np.multiply(pictures, gains[:, None, None, None], order="C")).permute(0, 3, 1, 2)


def shuffled(count: int, size: int, rng: Rng) -> list[np.ndarray]:
    """The numbers below `count`, in batches of `size`. A few come twice, as a GPU is slow to take up each new size."""
    size = min(size, count)
    return list(np.resize(rng.arrays().permutation(count), (round(count / size), size)))
