"""The room that replays take. Only files that the referee named itself count, and no link is followed."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from referee.game.record.writing import is_being_played

CLIPS_FOLDER = "clips"
LONGEST_WRITING_S = 3600  # a draft that is older was left by a crash
_OWN = re.compile(
    r"(?:(?:slap|last|plain)-[0-9]{4,9}\.(?:mp4|jpg)|(?P<shared>share-[a-z0-9-]+-[0-9a-f]{12}\.mp4))"
    r"(?P<draft>(?:\.[0-9a-f]{8})?\.part)?"
)


class _Clip(NamedTuple):
    written_ns: int
    path: str
    bytes: int
    abandoned: bool


def game_folders(parent: Path) -> list[str]:
    with suppress(OSError), os.scandir(parent) as entries:
        return [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
    return []


def megabytes_of_clips(games: Iterable[str | Path]) -> float:
    return sum(clip.bytes for game in games for clip in _clips_of(game)) / 1e6


def clear_clips(games: Iterable[str | Path], keep_mb: int) -> int:
    """Deletes the oldest replays of these games until the rest fit, and returns how many files went."""
    room, cleared = keep_mb * 1_000_000, 0
    for clip in sorted((clip for game in games for clip in _clips_of(game)), reverse=True):
        room -= 0 if clip.abandoned else clip.bytes
        if room < 0 or not keep_mb or clip.abandoned:
            with suppress(OSError):
                Path(clip.path).unlink()
                cleared += 1
    return cleared


def _clips_of(game: str | Path) -> Iterator[_Clip]:
    folder = f"{game}{os.sep}{CLIPS_FOLDER}"
    try:
        with os.scandir(folder) as entries:
            own = [(entry, name) for entry in entries if (name := _OWN.fullmatch(entry.name))]
    except OSError:
        return
    if not own or Path(folder).resolve() != Path(game).resolve() / CLIPS_FOLDER:
        return
    for entry, name in own:
        with suppress(OSError):
            if entry.is_file(follow_symlinks=False):
                about = entry.stat()
                abandoned = bool(name["draft"]) and (
                    time.time() - about.st_mtime > LONGEST_WRITING_S
                    or not (name["shared"] or is_being_played(Path(game)))
                )
                yield _Clip(about.st_mtime_ns, entry.path, about.st_size, abandoned)
