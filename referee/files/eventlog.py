"""Events as JSON Lines, for `--events`."""

import errno
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from referee.errors import Notify, Trouble, UnusableInput
from referee.files.output_queue import Backpressure, OutputQueue

STANDARD_OUTPUT = "-"
PASSING = (errno.ENOSPC, errno.EDQUOT, errno.EAGAIN)


class EventLog:
    """What a slow reader or a full disk has not taken yet waits for it. The log may end early, but it has no gap."""

    def __init__(self, target: str, size: int, backpressure: Backpressure, notify: Notify) -> None:
        self._target, self._where = target, "standard output" if target == STANDARD_OUTPUT else target
        self._stream: BinaryIO | None = None
        self._refused, self._ended = Trouble("events", notify), Trouble("events", notify)
        self._broken = False
        self._queue = OutputQueue[bytes]("events", self._write, size, backpressure)

    def open(self, *, append: bool) -> None:
        """The games of one session share a log, which the first opens."""
        if self._stream:
            return
        try:
            if self._target == STANDARD_OUTPUT:
                # Unbuffered, since Python can't end while a thread is stuck in a buffer.
                self._stream = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
            else:
                self._stream = Path(self._target).open("ab" if append else "wb", buffering=0)  # noqa: SIM115
        except OSError as error:
            raise UnusableInput(f"can't write the events to {self._target}: {error.strerror}") from error

    def write(self, event: dict[str, Any]) -> None:
        if self._ended or self._broken:
            return
        if self._queue.has_room():
            self._queue.put(json.dumps(event).encode() + b"\n")
        else:
            self._ended.report(f"Events are not taken from {self._where}, so no more go there. The game goes on.")

    def close(self) -> None:
        if not self._queue.close():
            self._ended.report(f"The last events were not taken from {self._where}. The record has every play.")
        elif self._stream and self._target != STANDARD_OUTPUT:
            with suppress(OSError):
                self._stream.close()

    def _write(self, lines: list[bytes]) -> None:
        for line in lines:  # one at a time, since a pipe takes a short write whole or not at all
            while line and self._stream and not self._broken:
                try:
                    if not (written := self._stream.write(line)):
                        raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))
                    line = line[written:]
                    if not self._ended:
                        self._refused.clear()
                except OSError as error:
                    cause = error.strerror
                    self._refused.report(f"Events can't be written to {self._where}: {cause}. The game goes on.")
                    self._broken = error.errno not in PASSING or not self._queue.wait_to_retry()
