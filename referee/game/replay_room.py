"""The room that replays take. Only files that the referee named itself count, and no link is followed.

Highlights and the replays that were saved to send round are no part of it, and are never cleared.
"""

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from referee.game.record.writing import is_being_played

CLIPS_FOLDER = "clips"
LONGEST_WRITING_S = 3600  # a draft that is older was left by a crash
_OWN = re.compile(
    r"(?:(?:slap|last|look|plain)-(?P<number>[0-9]{4,9})\.(?:mp4|jpg)|(?P<shared>share-[a-z0-9-]+-[0-9a-f]{12}\.mp4))"
    r"(?P<draft>(?:\.[0-9a-f]{8})?\.part)?"
)


class _Clip(NamedTuple):
    number: int
    path: str
    bytes: int
    abandoned: bool


class Cleared(NamedTuple):
    files: int
    bytes: int
    games: tuple[Path, ...]  # that lost a replay, in the order in which they did


def game_folders(parent: Path) -> list[str]:
    with suppress(OSError), os.scandir(parent) as entries:
        return [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
    return []


def megabytes_of_clips(games: Iterable[str | Path]) -> float:
    return sum(clip.bytes for game in games for clip in _clips_of(game)) / 1e6


def clear_clips(games: Iterable[str | Path], keep_mb: int, worth: Callable[[Path], Any] = str) -> Cleared:
    """Deletes replays until the rest fit: first those of the game of least `worth`, and of one game the earliest."""
    found = {Path(game): clips for game in games if (clips := sorted(_clips_of(game)))}
    excess = sum(clip.bytes for clips in found.values() for clip in clips if not clip.abandoned) - keep_mb * 1_000_000
    files, freed, losers = 0, 0, dict[Path, None]()
    for game in sorted(found, key=worth) if excess > 0 else found:
        for clip in found[game]:
            if clip.abandoned or freed < excess or not keep_mb:
                try:
                    Path(clip.path).unlink()
                except OSError:  # No other replay pays for one that can't be deleted.
                    excess -= 0 if clip.abandoned else clip.bytes
                    continue
                files += 1
                if not clip.abandoned:
                    freed, losers[game] = freed + clip.bytes, None
    return Cleared(files, freed, tuple(losers))


def _clips_of(game: str | Path) -> Iterator[_Clip]:
    folder = f"{game}{os.sep}{CLIPS_FOLDER}"
    try:
        with os.scandir(folder) as entries:
            own = [(entry, name) for entry in entries if (name := _OWN.fullmatch(entry.name))]
        own = [(entry, name) for entry, name in own if name["draft"] or not name["shared"]]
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
                    if name["shared"]
                    else not is_being_played(Path(game))
                )
                if abandoned or not name["draft"]:
                    yield _Clip(int(name["number"] or 0), entry.path, about.st_size, abandoned)
