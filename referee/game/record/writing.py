"""Appends to a record, so that neither a crash nor a full disk loses a play."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from referee.errors import Notify, Trouble, UnusableInput, to_stderr
from referee.game.record.entries import Deal, Entry, Sitting
from referee.game.record.lines import to_line
from referee.game.record.places import StandingPlays
from referee.game.record.reading import RECORD_NAME, TORN_MARK, read_record
from referee.game.record.spare import SPARE_NAME, keep_spare

RESERVE_BYTES = 1024 * 1024  # set aside for when the disk fills: two hours of plays
LOCK_NAME, RESERVE_NAME = ".lock", ".reserve"
STILL_OPEN = "that game is still being played; put it right at the table, or leave it there first"
CUT_SHORT = b"\n" + TORN_MARK + b"\n"


def is_being_played(folder: Path) -> bool:
    """Whether a referee, this one or another, has the game open."""
    try:
        with FileLock(folder / LOCK_NAME, blocking=False):
            return False
    except OSError as error:
        return isinstance(error, Timeout)


@contextmanager
def adding_to(folder: Path) -> Iterator[Callable[[Entry], None]]:
    """Keeps other referees out of a past game, and gives the function that adds an entry to its record.

    The record keeps its time, so the latest game is still the one that was played last.
    """
    path = folder / RECORD_NAME

    def add(entry: Entry) -> None:
        before, line = path.stat(), to_line(_standing_in(folder).anchored(entry))
        with path.open("a+b") as file:
            file.write((CUT_SHORT if _ends_in_mid_line(file) else b"") + line)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    try:
        with FileLock(folder / LOCK_NAME, blocking=False):
            yield add
    except Timeout:
        raise UnusableInput(STILL_OPEN) from None
    except OSError as error:
        raise UnusableInput(f"can't change the game in {folder}: {error.strerror}") from error


def discard_record(folder: Path) -> None:
    """Of a game that never began, and is closed. The folder goes too, unless it holds anything else."""
    with suppress(OSError):
        for name in (RECORD_NAME, SPARE_NAME, LOCK_NAME):
            (folder / name).unlink(missing_ok=True)
        folder.rmdir()


def _standing_in(folder: Path) -> StandingPlays:
    try:
        return StandingPlays(read_record(folder).entries)
    except UnusableInput:
        return StandingPlays()


def _ends_in_mid_line(file: BinaryIO) -> bool:
    if not file.seek(0, os.SEEK_END):
        return False
    file.seek(-1, os.SEEK_END)
    return file.read(1) != b"\n"


class RecordWriter:
    """The one writer of a game's record."""

    def __init__(self, folder: Path, notify: Notify = to_stderr) -> None:
        self.folder = folder
        self._trouble = Trouble("record", notify)
        self._path = folder / RECORD_NAME
        self._reserve = folder / RESERVE_NAME
        self._lock = FileLock(folder / LOCK_NAME, thread_local=False)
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
        if _ends_in_mid_line(self._file):
            self._unwritten += CUT_SHORT
        self._standing = _standing_in(folder)

    def append(self, *entries: Deal | Entry) -> bool:
        """Says whether all entries so far are on the disk. Those that it has no room for wait for the next call."""
        for entry in entries:
            self._unwritten += to_line(entry if isinstance(entry, Deal) else self._standing.anchored(entry))
            if isinstance(entry, Deal | Sitting):
                keep_spare(self.folder, entry)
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
