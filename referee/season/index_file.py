"""The index on the disk. It only saves time, so whatever is wrong with it, the referee does without.

It is `games-index.sqlite`, beside `games/`. If it is deleted or damaged, it is made again from the records.
"""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from referee.season.summary import Summary, Unreadable, as_line, from_line

WAIT_S = 0.3  # for another referee's writing
UNAVAILABLE = ("BUSY", "LOCKED", "READONLY", "CANTOPEN", "FULL", "IOERR", "PERM")  # any other error is damage

Row = tuple[str, Summary | Unreadable]
"""The stamp of the record that was read, and what it held."""


def read_rows(path: Path) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    with _opened(path) as index:
        for stamp, line, checksum in index.execute("SELECT stamp, summary, checksum FROM games").fetchall():
            try:
                if checksum == _checksum(stamp, line):
                    summary = from_line(line)
                    rows[summary.game] = stamp, summary
            except (ValueError, TypeError):
                continue
    return rows


def write_rows(path: Path, rows: Mapping[str, Row], gone: Iterable[str] = ()) -> None:
    """A game that can't be read is left out, since the next version, or the next try, may read it."""
    lines = ((name, stamp, as_line(summary)) for name, (stamp, summary) in rows.items() if isinstance(summary, Summary))
    values = [(os.fsencode(name), stamp, line, _checksum(stamp, line)) for name, stamp, line in lines]
    with _opened(path) as index:
        index.execute("CREATE TABLE IF NOT EXISTS games (name BLOB PRIMARY KEY, stamp, summary, checksum)")
        index.executemany("DELETE FROM games WHERE name = ?", [(os.fsencode(name),) for name in gone])
        index.executemany("REPLACE INTO games VALUES (?, ?, ?, ?)", values)


def _checksum(stamp: str, line: str) -> int:
    """SQLite doesn't notice a changed byte inside a value."""
    return zlib.crc32(f"{stamp}{line}".encode())


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        index = sqlite3.connect(path, timeout=WAIT_S)
    except sqlite3.Error:
        index = sqlite3.connect(":memory:")
    try:
        with closing(index), index:
            yield index
    except sqlite3.Error as error:
        if not any(word in (getattr(error, "sqlite_errorname", None) or "") for word in UNAVAILABLE):
            with suppress(OSError):
                path.unlink()
