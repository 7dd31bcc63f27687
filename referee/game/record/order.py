"""When a game was last played, by its own record. A copy or a backup changes a file's time, so that tells nothing.

A deal has the time at which it `started`. A resume notes its time as `sorted_at`. So does a deal whose clock is behind
another game's, and both then take a time just after that game's, so that a wrong clock never changes the order.
"""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from referee.game.record.lines import SORTED_AT
from referee.game.record.reading import LARGEST_RECORD, RECORD_NAME
from referee.game.record.spare import SPARE_NAME

HEAD_BYTES = 200  # which hold the deal's time
UNKNOWN = float("-inf")
_STARTED = re.compile(rb'"started": ?"([^"]+)"')
_SORTED_AT = re.compile(rb'"%s": (-?[0-9]{1,12}\.[0-9]+)' % SORTED_AT.encode())


def last_played(folder: Path) -> float:
    """In seconds since 1970. The spare has every deal and sitting, which saves reading the plays."""
    lines = _read(folder / SPARE_NAME, LARGEST_RECORD)
    if not _STARTED.search(lines, 0, HEAD_BYTES):
        lines = _read(folder / RECORD_NAME, LARGEST_RECORD)
    started = _started(_read(folder / RECORD_NAME, HEAD_BYTES))
    return max([_started(lines) if started == UNKNOWN else started, *map(float, _SORTED_AT.findall(lines))])


def _started(lines: bytes) -> float:
    with suppress(ValueError, OSError, OverflowError):
        if found := _STARTED.search(lines, 0, HEAD_BYTES):
            return datetime.fromisoformat(found[1].decode()).timestamp()
    return UNKNOWN


def _read(path: Path, most: int) -> bytes:
    with suppress(OSError), path.open("rb", buffering=0) as file:
        return file.read(min(most, path.stat().st_size))
    return b""
