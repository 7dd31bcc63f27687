"""The mistakes and drills that the data folder holds."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from referee.files.fingerprint import file_fingerprint
from referee.files.folders import data_folder, games_folder
from referee.game.archive import deleted_folder, unlike_an_original
from referee.game.replay_room import game_folders
from referee.packs.labels import SUFFIXES, VIDEO
from referee.replay.mistakes import FOLDER

DRILLS = "warm-ups"


@dataclass(frozen=True)
class SavedClip:
    video: Path
    key: str
    """It changes whenever one of the clip's files does, as when the table corrects the game."""
    lacks: tuple[str, ...]
    """The files that are missing."""

    @property
    def origin(self) -> str:
        """Tells its owner which one it is. No pack holds this."""
        folder = self.video.parent
        return f"{self.video.stem} of game {folder.parent.name}" if folder.name == FOLDER else f"warm-up {folder.name}"


@dataclass(frozen=True)
class Cropping:
    video: str
    to: str


def saved_clips(elsewhere: Iterable[Path] = ()) -> list[SavedClip]:
    """The latest first, and once each if a game was copied. `elsewhere` are games outside the data folder."""
    others = [str(game) for game in elsewhere if game.resolve().parent != deleted_folder().resolve()]
    games = sorted([*game_folders(games_folder()), *others], key=lambda game: unlike_an_original(Path(game).name))
    folders = [*(game + os.sep + FOLDER for game in games), *game_folders(data_folder() / DRILLS)]
    clips: dict[object, SavedClip] = {}
    for video in (video for folder in folders for video in _videos_in(folder)):
        clip = _saved(video)
        clips.setdefault(video.resolve() if clip.lacks else file_fingerprint(str(video)), clip)
    return sorted(clips.values(), key=_when, reverse=True)


def _videos_in(folder: str) -> list[Path]:
    """Also those of which only a label is there."""
    with suppress(OSError), os.scandir(folder) as entries:
        names = {entry.name.partition(".")[0] for entry in entries if entry.name.endswith(SUFFIXES)}
        return [Path(folder, name + VIDEO) for name in sorted(names) if name]
    return []


def _saved(video: Path) -> SavedClip:
    editions, lacks = [], []
    for file in map(video.with_suffix, SUFFIXES):
        try:
            about = file.stat()
            editions.append((about.st_size, about.st_mtime_ns))
        except OSError:
            lacks.append(file.name)
    return SavedClip(video, hashlib.sha256(ascii((video, editions)).encode()).hexdigest()[:12], tuple(lacks))


def _when(clip: SavedClip) -> tuple[str, str]:
    """The referee names a game's folder and a drill's by the time."""
    folder = clip.video.parent
    return (folder.parent if folder.name == FOLDER else folder).name, clip.video.name
