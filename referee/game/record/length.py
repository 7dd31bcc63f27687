"""Knows that a record has lost its end, which no line of its own can tell."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

LENGTH_NAME = ".length"
ENDING_BYTES = 12  # of the last line, which are its checksum
_NOTE = re.compile(rb"([0-9]{10}) ((?:[0-9a-f]{2})+) *\n")
_SLAP_CLIP = re.compile(r"slap-[0-9]{4,9}\.mp4")


class Length(NamedTuple):
    """In lines, since an editor may change a record's line ends or a name, and so its size."""

    lines: int
    ending: bytes

    def is_beyond(self, record: bytes) -> bool:
        return record.count(b"\n") < self.lines and not record.rstrip().endswith(self.ending)


def note_length(folder: Path, record: bytes | bytearray) -> None:
    """The note keeps its size and is written in place, so that even a full disk takes it."""
    ending = bytes(record[-2 * ENDING_BYTES :]).rstrip()[-ENDING_BYTES:]
    note = b"%010d %-*s\n" % (record.count(b"\n"), 2 * ENDING_BYTES, ending.hex().encode())
    path = folder / LENGTH_NAME
    with suppress(OSError), path.open("r+b" if path.exists() else "wb") as file:
        file.write(note)


def noted_length(folder: Path) -> Length | None:
    """Read it before the record, which may be growing."""
    with suppress(OSError), (folder / LENGTH_NAME).open("rb") as file:
        if note := _NOTE.fullmatch(file.read(100)):
            return Length(int(note[1]), bytes.fromhex(note[2].decode()))
    return None


def has_other_replays(folder: Path, named: Collection[str]) -> bool:
    """Whether a slap has a replay that the record does not know of."""
    with suppress(OSError), os.scandir(folder / "clips") as entries:
        return any(_SLAP_CLIP.fullmatch(entry.name) and f"clips/{entry.name}" not in named for entry in entries)
    return False
