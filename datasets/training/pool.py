"""The latest examples, kept on the device, which can learn many times as fast as the CPUs make scenes."""

import torch

from datasets.training.rounds import Batch

CPU_BYTES = 2 * 2**30
GPU_SHARE = 0.18
"""Of a GPU's memory. Four networks can train on it at once."""


class Pool:
    def __init__(self, device: str, most_bytes: int | None = None) -> None:
        self._device, self._most_bytes = device, most_bytes or _room(device)
        self._columns: Batch = {}
        self._capacity = self._added = 0

    def add(self, batch: Batch) -> None:
        """Every tensor's first axis must be its examples. Once the pool is full, they replace the oldest."""
        count = len(next(iter(batch.values())))
        if not self._columns:
            self._capacity = max(count, self._most_bytes // sum(column[0].nbytes for column in batch.values()))
            self._columns = {
                key: torch.empty((self._capacity, *column.shape[1:]), dtype=column.dtype, device=self._device)
                for key, column in batch.items()
            }
        places = torch.arange(self._added, self._added + count, device=self._device) % self._capacity
        for key, column in batch.items():
            self._columns[key][places] = column.to(self._device)
        self._added += count

    def draw(self, size: int) -> Batch:
        chosen = torch.randint(min(self._added, self._capacity), (size,), device=self._device)
        return {key: column.index_select(0, chosen) for key, column in self._columns.items()}


def _room(device: str) -> int:
    if torch.device(device).type != "cuda":
        return CPU_BYTES
    return int(torch.cuda.get_device_properties(device).total_memory * GPU_SHARE)
