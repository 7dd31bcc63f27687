"""Appends to a record, so that neither a crash nor a full disk loses a play."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from referee.errors import UnusableInput
from referee.game.record.entries import Deal, Entry
from referee.game.record.lines import to_line
from referee.game.record.reading import RECORD_NAME, TORN_MARK

RESERVE_BYTES = 1024 * 1024  # set aside for when the disk fills: two hours of plays


class RecordWriter:
    """The one writer of a game's record. `trouble` says why the disk is short of what it was given, or is None."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.trouble: str | None = None
        self._path = folder / RECORD_NAME
        self._reserve = folder / ".reserve"
        self._lock = FileLock(folder / ".lock", thread_local=False)
        self._unwritten = bytearray()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
            self._file = self._path.open("a+b", buffering=0)
        except Timeout:
            raise UnusableInput(f"another referee is playing the game in {folder}") from None
        except OSError as error:
            self._lock.release()
            raise UnusableInput(f"can't keep the game in {folder}: {error.strerror}; try another --game-dir") from error
        with suppress(OSError):
            self._reserve.write_bytes(os.urandom(RESERVE_BYTES))  # random, since some disks compress
        if self._file.seek(0, os.SEEK_END):
            self._file.seek(-1, os.SEEK_END)
            if self._file.read(1) != b"\n":
                self._unwritten += b"\n" + TORN_MARK + b"\n"

    def append(self, *entries: Deal | Entry) -> None:
        """Returns once the entries are on the disk. If it has no room, they wait in memory."""
        self._unwritten += b"".join(map(to_line, entries))
        self.catch_up()

    def catch_up(self) -> None:
        if not self._unwritten or self._file.closed:
            return
        try:
            self._write()
            self.trouble = None
        except OSError as error:
            self.trouble = error.strerror or str(error)
            with suppress(OSError):
                self._reserve.unlink()
                self._write()

    def _write(self) -> None:
        while self._unwritten:
            del self._unwritten[: self._file.write(self._unwritten)]
        os.fsync(self._file.fileno())

    def close(self) -> str | None:
        """Returns what the user must be told, if the disk never took the last plays."""
        if self._file.closed:
            return None
        self.catch_up()
        with suppress(OSError):
            self._file.close()
            self._reserve.unlink(missing_ok=True)
        self._lock.release()
        return self._rescue() if self._unwritten else None

    def _rescue(self) -> str:
        try:
            whole = self._path.read_bytes() + self._unwritten
            elsewhere = Path(tempfile.mkdtemp(prefix="referee-"))
            (elsewhere / RECORD_NAME).write_bytes(whole)
        except OSError:
            return f"The last plays could not be saved in {self.folder}: {self.trouble}."
        return f"{self.folder} had no room for the last plays, so the whole record is in {elsewhere}."
