"""A summary of every game in a folder, kept true by looking at each record's size and times whenever it is asked."""

import os
import threading
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from referee.background import abandoned, lines_from
from referee.game.archive import records_in
from referee.season import summary
from referee.season.copies import copies_among
from referee.season.index_file import Row, read_rows, write_rows
from referee.season.summary import EDITION, Summary, Unreadable, from_line, summarised

READ_AT_ONCE_BYTES = 200_000  # a few games, and a tenth of a second; more are left to the indexer
SAVED_TOGETHER = 25

_EXECUTOR = ThreadPoolExecutor(1, "index")


@dataclass(frozen=True)
class Games:
    read: list[Summary]  # the one begun last first
    unreadable: list[Unreadable]
    waiting: int  # that the indexer has yet to read


def stamp_of(record: os.stat_result) -> str:
    return f"{EDITION} {record.st_size} {record.st_mtime_ns} {record.st_ctime_ns}"


class Index:
    """Any thread may ask it. Its file lies beside the folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.file = folder, folder.with_name(f"{folder.name}-index.sqlite")
        self._lock = threading.Lock()
        self._rows: dict[str, Row] = {}
        self._with_the_indexer: dict[str, str] = {}  # the stamps, by name

    def games(self, *, wait: bool) -> Games:
        """Without `wait`, many unread games are left to a process in the background, and counted as `waiting`."""
        with self._lock:
            records = records_in(self.folder)
            stamps = {name: stamp_of(record) for name, record in records.items()}
            if stamps and not self._rows:
                self._rows = read_rows(self.file)
            if gone := self._rows.keys() - stamps.keys():
                self._rows = {name: row for name, row in self._rows.items() if name in stamps}
                write_rows(self.file, {}, gone)
            stale = {name: records[name] for name in stamps if self._rows.get(name, ("",))[0] != stamps[name]}
            ours = [
                name for name in sorted(stale, reverse=True) if wait or self._with_the_indexer.get(name) != stamps[name]
            ]
            if wait or sum(stale[name].st_size for name in ours) <= READ_AT_ONCE_BYTES:
                for rows in _in_batches((summarised(self.folder / name) for name in ours), stamps):
                    self._keep(rows)
            elif not self._with_the_indexer:
                self._with_the_indexer = {name: stamps[name] for name in ours}
                _EXECUTOR.submit(self._run_the_indexer)
            known = [each for name, (stamp, each) in self._rows.items() if stamp == stamps[name]]
        read = [each for each in known if isinstance(each, Summary)]
        read.sort(key=lambda each: (each.timestamp, each.game), reverse=True)
        if copies := copies_among({each.game: (each.started, each.lineage) for each in read}):
            read = [each._replace(copy_of=copies[each.game]) if each.game in copies else each for each in read]
        return Games(read, [each for each in known if isinstance(each, Unreadable)], len(stamps) - len(known))

    def _keep(self, rows: Mapping[str, Row]) -> None:
        self._rows |= rows
        write_rows(self.file, rows)

    def _run_the_indexer(self) -> None:
        stamps = self._with_the_indexer
        left = dict.fromkeys(stamps)

        def take(summaries: Iterable[Summary | Unreadable]) -> None:
            for rows in _in_batches(summaries, stamps):
                with self._lock:
                    self._keep(rows)
                for name in rows:
                    del left[name]

        try:
            with suppress(OSError, ValueError):
                take(map(from_line, lines_from(summary.__name__, [str(self.folder / name) for name in stamps])))
            # An indexer that died leaves the rest to this thread, unless the program is ending.
            take(summarised(self.folder / name) for name in list(left) if not abandoned.is_set())
        finally:
            with self._lock:
                self._with_the_indexer = {}


def _in_batches(summaries: Iterable[Summary | Unreadable], stamps: Mapping[str, str]) -> Iterable[dict[str, Row]]:
    coming = iter(summaries)
    while rows := {each.game: (stamps[each.game], each) for each in islice(coming, SAVED_TOGETHER)}:
        yield rows


@lru_cache(maxsize=4)
def index_of(folder: Path) -> Index:
    return Index(folder)
