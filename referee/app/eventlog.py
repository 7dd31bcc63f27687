"""Events as JSON Lines, for `--events`."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from referee.errors import UnusableInput

STANDARD_OUTPUT = "-"
MOST_UNWRITTEN_BYTES = 16 * 1024 * 1024  # many evenings: past this, the disk is not going to have room again


class EventLog:
    """Each line is out at once. What a full disk refuses waits for room, and `trouble` says so meanwhile."""

    def __init__(self, target: str, *, append: bool = False) -> None:
        self.trouble: str | None = None
        self._target = target
        self._unwritten = bytearray()
        self._stream: BinaryIO
        try:
            if target == STANDARD_OUTPUT:
                self._stream = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
            else:
                self._stream = Path(target).open("ab" if append else "wb", buffering=0)  # noqa: SIM115
        except OSError as error:
            raise UnusableInput(f"can't write the events to {target}: {error.strerror}") from error

    def write(self, event: dict[str, Any]) -> None:
        if len(self._unwritten) < MOST_UNWRITTEN_BYTES:
            self._unwritten += json.dumps(event).encode() + b"\n"
        self._catch_up()

    def close(self) -> None:
        self._catch_up()
        if self._target != STANDARD_OUTPUT:
            with suppress(OSError):
                self._stream.close()

    def _catch_up(self) -> None:
        try:
            while self._unwritten and (written := self._stream.write(self._unwritten)):
                del self._unwritten[:written]
            self.trouble = None
        except OSError as error:
            where = "standard output" if self._target == STANDARD_OUTPUT else self._target
            self.trouble = f"Events can't be written to {where}: {error.strerror}. The game goes on."
