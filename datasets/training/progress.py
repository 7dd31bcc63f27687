"""How long a network trains, at what rate, and how far it has come."""

import math
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import torch
from torch import Tensor

GPU_BATCHES = 4
"""A GPU takes batches so many times a CPU's size."""
SAVE_EVERY = 20
"""Seconds."""
WARM_UP = 40
"""Steps."""


@dataclass(frozen=True)
class Plan:
    """Training ends with the rounds or the minutes, whichever run out first."""

    rounds: int
    rate: float
    minutes: float = math.inf
    device: str = "cpu"
    bf16: bool = False
    workers: int = 0
    """Processes that make the scenes and the batches."""
    reuse: int = 1
    """The most times that an example is learned from, on average, while the next round is being made."""
    piece: float = math.inf
    """Minutes after which training stops at the end of a round, to go on another time."""
    batches: int | None = None
    """Batches are so many times a CPU's size. By default that depends on the device."""

    def batch(self, on_a_cpu: int) -> int:
        return on_a_cpu * (self.batches or (1 if self.device == "cpu" else GPU_BATCHES))


class Progress:
    def __init__(self, name: str, plan: Plan, rounds: int = 0, seconds: float = 0) -> None:
        """`rounds` and `seconds` are what a checkpoint has behind it."""
        self._name, self._plan, self.rounds, self.seconds = name, plan, rounds, seconds
        self._steps, self._saved_at, self._piece_end = 0, seconds, seconds + plan.piece * 60
        self._figures: defaultdict[str, list[Tensor]] = defaultdict(list)

    @property
    def finished(self) -> bool:
        return self._done(self.rounds) == 1

    @property
    def stopping(self) -> bool:
        return self.finished or self.seconds >= self._piece_end

    def start(self) -> None:
        self._started = time.monotonic() - self.seconds

    def next_rate(self) -> float:
        """For one more step. It holds for the first quarter of the way, and then falls in a line to 0."""
        self._steps += 1
        return self._plan.rate * min(1, self._steps / WARM_UP, (1 - self._done(self.rounds + 0.5)) / 0.75)

    def note(self, figures: Mapping[str, float | Tensor]) -> None:
        for key, value in figures.items():
            self._figures[key].append(torch.as_tensor(value).detach())

    def end_round(self) -> bool:
        """Whether a checkpoint is due. If so, it shows the figures since the last one."""
        self.rounds, self.seconds = self.rounds + 1, time.monotonic() - self._started
        if not self.stopping and self.seconds < self._saved_at + SAVE_EVERY:
            return False
        means = "  ".join(f"{key} {torch.stack(values).float().mean():.3f}" for key, values in self._figures.items())
        left = self.seconds * (1 / self._done(self.rounds) - 1) / 60
        print(
            f"{self._name} round {self.rounds}/{self._plan.rounds}  step {self._steps}  {means}  {left:.0f} min left",
            flush=True,
        )
        self._saved_at, self._figures = self.seconds, defaultdict(list)
        return True

    def _done(self, rounds: float) -> float:
        plan = self._plan
        return min(1, max(rounds / plan.rounds, self.seconds / 60 / plan.minutes)) if plan.rounds else 1
