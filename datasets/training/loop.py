"""The resumable training loop."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn

from datasets.rng import Rng
from datasets.training.muon import Muon
from datasets.training.pool import Pool
from datasets.training.progress import Plan, Progress
from datasets.training.rounds import Batch as Batch
from datasets.training.rounds import Rounds
from referee.files.atomic import replacing

Figures = Mapping[str, float | Tensor]
"""A figure that is left as a tensor doesn't make each step wait for the GPU."""


class Task(Protocol):
    """A network, with its data and its loss."""

    name: str
    network: nn.Module
    batch: int

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]: ...

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        """What to minimise, and figures to show."""

    def export(self, path: Path) -> None: ...


def train(task: Task, plan: Plan, checkpoint: Path) -> bool:
    """Goes on from the checkpoint if there is one. Gives whether the plan is finished, and not only this piece."""
    network = task.network.to(plan.device).to(memory_format=torch.channels_last).train()
    optimiser, progress = Muon(network, plan.rate, plan.bf16), Progress(task.name, plan)
    if checkpoint.exists():
        saved = torch.load(checkpoint, plan.device, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["adam"])
        progress = Progress(task.name, plan, saved["rounds"], saved["seconds"])
    size, pool = plan.batch(task.batch), Pool(plan.device) if plan.reuse > 1 else None
    rounds = Rounds(
        lambda number: list(task.batches(number, Rng(f"{task.name}-{number}"), size)),
        () if progress.finished else range(progress.rounds, plan.rounds),
        plan.workers,
    )
    progress.start()
    for batches in rounds:
        for batch in _reused(batches, pool, plan.reuse, rounds) if pool else batches:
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
        if progress.stopping:
            break
    network.cpu()
    return progress.finished


def _reused(batches: list[Batch], pool: Pool, reuse: int, rounds: Rounds) -> Iterator[Batch]:
    """Adds the batches to the pool. Draws as many from it, and then more for as long as the next round isn't ready."""
    for batch in batches:
        pool.add(batch)
    for step in range(reuse * len(batches)):
        if step >= len(batches) and rounds.ready:
            return
        yield pool.draw(len(next(iter(batches[0].values()))))


def batched(columns: Mapping[str, np.ndarray], size: int, rng: Rng) -> Iterator[Batch]:
    """The rows of those columns, shuffled into batches."""
    for chosen in shuffled(len(next(iter(columns.values()))), size, rng):
        yield {key: torch.from_numpy(column[chosen]) for key, column in columns.items()}


def shuffled(count: int, size: int, rng: Rng) -> list[np.ndarray]:
    """The numbers below `count`, in batches of `size`. A few come twice, as a GPU is slow to take up each new size."""
    size = min(size, count)
    return list(np.resize(rng.arrays().permutation(count), (round(count / size), size)))
