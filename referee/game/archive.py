"""The past games in the user's data folder."""

from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from referee.errors import UnusableInput
from referee.files.folders import games_folder
from referee.game.record.reading import RECORD_NAME
from referee.rules.spelling import nearest, quoted

CLIP_SUFFIXES = (".mp4", ".jpg", ".png")
CLIPS_FOLDER = "clips"


def new_game_folder(started: datetime) -> Path:
    name = started.strftime("%Y-%m-%d-%H%M%S")
    folders = (games_folder() / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    return next(folder for folder in folders if not folder.exists())


def refuse_to_overwrite(folder: Path | None) -> None:
    with suppress(OSError):
        if folder and (folder / RECORD_NAME).stat().st_size:
            raise UnusableInput(f"{folder} holds a game already; add --resume to go on with it, or name a new folder")


def past_games() -> list[Path]:
    """The games' folders, the one played last first."""
    records = games_folder().glob(f"*/{RECORD_NAME}")
    return [path.parent for path in sorted(records, key=lambda path: (path.stat().st_mtime_ns, path), reverse=True)]


def find_game(name: str | None = None) -> Path:
    """A game by its name in the list or by its folder. With no name, or `latest`, the one played last."""
    if name is not None:
        for folder in (games_folder() / name, Path(name), Path(name).parent if name.endswith(RECORD_NAME) else None):
            with suppress(OSError):
                if folder and (folder / RECORD_NAME).is_file():
                    return folder
    games = past_games()
    if name is None or name.casefold() == "latest":
        if not games:
            raise UnusableInput(f"there are no past games in {games_folder()}")
        return games[0]
    meant = nearest(name, ("latest", *(game.name for game in games)))
    advice = f"did you mean {meant!r}?" if meant else "`referee replay` lists them"
    raise UnusableInput(f"there is no game {quoted(name)}; {advice}")


def clear_old_clips(keep_mb: int) -> int:
    """Deletes the oldest replays until the rest fit the limit, and returns how many files went. Records stay."""
    clips = []
    for path in games_folder().glob(f"*/{CLIPS_FOLDER}/*"):
        with suppress(OSError):
            if path.suffix in CLIP_SUFFIXES and not path.parent.is_symlink():
                about = path.lstat()
                clips.append((about.st_mtime_ns, path, about.st_size))
    room, cleared = keep_mb * 1_000_000, 0
    for _, path, size in sorted(clips, reverse=True):
        room -= size
        if room < 0:
            with suppress(OSError):
                path.unlink()
                cleared += 1
    return cleared
