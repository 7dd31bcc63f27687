"""Makes each round's batches, in this process or ahead of time in others."""

import multiprocessing
import os
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor

Batch = dict[str, Tensor]
Make = Callable[[int], list[Batch]]

_inherited: list[Make] = []
"""In a worker, what makes its rounds. It comes with the fork, since the art is too large to send with each round."""


class Rounds:
    """The workers hand their rounds over in files, since a container's shared memory is often too small for them."""

    def __init__(self, make: Make, numbers: Iterable[int], workers: int) -> None:
        self._make, self._numbers, self._workers = make, iter(numbers), workers
        self._pending: deque[Future[Path]] = deque()

    @property
    def ready(self) -> bool:
        """Whether the workers have made the next round."""
        return bool(self._pending) and self._pending[0].done()

    def __iter__(self) -> Iterator[list[Batch]]:
        if not self._workers:
            yield from map(self._make, self._numbers)
            return
        with tempfile.TemporaryDirectory() as folder:
            pool = ProcessPoolExecutor(self._workers, multiprocessing.get_context("fork"), _start, (self._make,))
            try:
                self._order(pool, Path(folder), self._workers + 1)
                while self._pending:
                    path = self._pending.popleft().result()
                    self._order(pool, Path(folder), 1)
                    batches = torch.load(path, weights_only=True, mmap=True)
                    path.unlink()
                    yield batches
            finally:
                pool.shutdown(cancel_futures=True)

    def _order(self, pool: ProcessPoolExecutor, folder: Path, count: int) -> None:
        self._pending.extend(pool.submit(_save, number, folder) for number in islice(self._numbers, count))


def _start(make: Make) -> None:
    os.nice(5)  # The process that feeds the device must never wait for a core.
    torch.set_num_threads(1)
    _inherited.append(make)


def _save(number: int, folder: Path) -> Path:
    path = folder / f"{number}.pt"
    torch.save(_inherited[0](number), path)
    return path
