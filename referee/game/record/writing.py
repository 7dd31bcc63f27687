"""Appends to a record, so that neither a crash nor a full disk loses a play."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from referee.errors import Trouble, UnusableInput
from referee.game.record.entries import Deal, Entry
from referee.game.record.lines import to_line
from referee.game.record.reading import RECORD_NAME, TORN_MARK

RESERVE_BYTES = 1024 * 1024  # set aside for when the disk fills: two hours of plays


class RecordWriter:
    """The one writer of a game's record."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._trouble = Trouble("record")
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

    def append(self, *entries: Deal | Entry) -> bool:
        """Says whether all entries so far are on the disk. Those that it has no room for wait for the next call."""
        self._unwritten += b"".join(map(to_line, entries))
        if self._unwritten and not self._file.closed:
            try:
                self._write()
                self._trouble.clear()
            except OSError as error:
                cause = error.strerror or error
                self._trouble.report(f"The disk refused the record: {cause}. No play is lost, but make room soon.")
                with suppress(OSError):
                    self._reserve.unlink()
                    self._write()
        return not self._unwritten

    def _write(self) -> None:
        while self._unwritten:
            del self._unwritten[: self._file.write(self._unwritten)]
        os.fsync(self._file.fileno())

    def close(self) -> None:
        if self._file.closed:
            return
        self.append()
        with suppress(OSError):
            self._file.close()
            self._reserve.unlink(missing_ok=True)
        self._lock.release()
        if self._unwritten:
            self._trouble.report(self._rescue())

    def _rescue(self) -> str:
        try:
            whole = self._path.read_bytes() + self._unwritten
            elsewhere = Path(tempfile.mkdtemp(prefix="referee-"))
            (elsewhere / RECORD_NAME).write_bytes(whole)
        except OSError:
            return f"The last plays could not be saved in {self.folder}, or anywhere else."
        return f"{self.folder} had no room for the last plays, so the whole record is in {elsewhere}."
