"""Lines that wait in order: in memory at first, and on the disk once there are too many."""

import tempfile
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

READ_BYTES = 1024 * 1024  # at a time, which is far more than any line


class Spool:
    """One thread adds lines, and another takes them. The file in `folder` has no name, so a crash leaves nothing."""

    def __init__(self, folder: Path, in_memory: int) -> None:
        self._folder, self._in_memory = folder, in_memory
        self._lock = threading.Lock()
        self._oldest: deque[bytes] = deque()
        self._file: BinaryIO | None = None  # with the later lines, from `_start` up to `_stop`
        self._start = self._stop = 0

    def add(self, line: bytes) -> bool:
        """Says whether no other line was waiting. Raises `OSError` if neither the memory nor the disk has room."""
        with self._lock:
            alone = not self._oldest and self._start == self._stop
            if self._start == self._stop and len(self._oldest) < self._in_memory:
                self._oldest.append(line)
            else:
                self._store(line)
            return alone

    def first(self) -> bytes | None:
        """The oldest line, which waits until `drop_first`."""
        with self._lock:
            if not self._oldest:
                self._oldest += islice(self._stored(), self._in_memory)
                self._start += sum(map(len, self._oldest))
                if self._start == self._stop:
                    self._give_the_room_back()
            return self._oldest[0] if self._oldest else None

    def drop_first(self) -> None:
        with self._lock:
            self._oldest.popleft()

    def copy_to(self, file: BinaryIO) -> None:
        with self._lock:
            file.writelines(self._oldest)
            file.writelines(self._stored())

    def close(self) -> None:
        with self._lock:
            self._give_the_room_back()

    def _store(self, line: bytes) -> None:
        if not self._file:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._file = tempfile.TemporaryFile(dir=self._folder, buffering=0)  # noqa: SIM115
        self._file.seek(self._stop)
        written = 0
        while written < len(line):
            written += self._file.write(line[written:])
        self._stop += written

    def _stored(self) -> Iterator[bytes]:
        place = self._start
        while self._file and place < self._stop:
            self._file.seek(place)
            *lines, _ = self._file.read(min(READ_BYTES, self._stop - place)).split(b"\n")
            for line in lines:
                place += len(line) + 1
                yield line + b"\n"

    def _give_the_room_back(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()
        self._file, self._start, self._stop = None, 0, 0
