"""Refuses, before anything is written, an output that would destroy something or that can't be written."""

import errno
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from referee.errors import UnusableInput
from referee.files.folders import agreement_file, config_folder, data_folder, settings_file, streams_file, table_file
from referee.game.record.length import LENGTH_NAME
from referee.game.record.reading import RECORD_NAME
from referee.game.record.spare import SPARE_NAME
from referee.game.record.writing import LOCK_NAME, RESERVE_NAME
from referee.rulesfile import load_rules
from referee.video.opening import VIDEO_SUFFIXES

Named = str | Path | None

OWN_FOLDERS = ("rules", "phone", "trusted", "decks", "voice", "exports")  # of the settings folder and the data folder
OF_A_GAME = (RECORD_NAME, SPARE_NAME, LENGTH_NAME, LOCK_NAME, RESERVE_NAME)
REPLAYS = ("clips", "wrong")
READ_ONLY = (".onnx", ".npz", ".pt", *VIDEO_SUFFIXES)  # no flag writes such a file
RECORD_START = b'{"type": "deal"'


def spare_the_inputs(outputs: Mapping[str, Named], inputs: Iterable[Named], *, is_table: bool = False) -> None:
    """`outputs` are by flag. The referee's own files count as inputs. An output that `is_table` may replace one."""
    kept = [*(Path(path) for path in inputs if path), *_own_files()]
    kept = [path for path in kept if not (is_table and path == table_file())]
    earlier: dict[str, Path] = {}
    for flag, output in outputs.items():
        if not output or (os.path.exists(output) and not os.path.isfile(output)):  # noqa: PTH110, PTH113
            continue  # a pipe or a device holds nothing
        path = _real(output)
        for other, taken in earlier.items():
            if _same(path, taken):
                raise UnusableInput(f"{other} and {flag} name the same file, {output}; give each its own")
        lost = next((each for each in kept if _same(path, _real(each))), None)
        if lost or _is_a_games(path, is_table) or _is_some_input(path, is_table):
            raise UnusableInput(f"{flag} would write over {lost or path}; name another file")
        earlier[flag] = path


def why_unwritable(output: str | Path, coming: Path | None = None) -> str | None:
    """It leaves the file as it is. `coming` is a folder that is about to be made."""
    path = _real(output)
    try:
        if Path(output).is_file() or Path(output).is_dir():
            Path(output).open("ab").close()
        elif Path(output).exists():  # to open a pipe and close it again would end its reader
            return None if os.access(output, os.W_OK) else os.strerror(errno.EACCES)
        elif not (coming and path.parent == _real(coming) and not coming.exists()):
            path.open("xb").close()
            path.unlink()
    except (OSError, ValueError) as error:
        return getattr(error, "strerror", None) or str(error)
    return None


def _real(path: str | Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except (OSError, ValueError):
        return Path(path)


def _same(one: Path, other: Path) -> bool:
    """Also by a hard link. Of two that are not there yet, the disk may not tell the letter case."""
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return str(one).casefold() == str(other).casefold() and not any(map(os.path.exists, (one, other)))


def _own_files() -> Iterator[Path]:
    yield from (table_file(), settings_file(), streams_file(), agreement_file())
    yield from (data_folder() / name for name in ("names.toml", "games-index.sqlite"))
    for home in {config_folder(), data_folder()}:
        for name in OWN_FOLDERS:
            yield from (home / name).rglob("*")


def _is_some_input(path: Path, is_table: bool) -> bool:
    """A model, a video, a table or rules, though this run may not use them."""
    suffix = path.suffix.lower()
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return False
    with suppress(UnusableInput):
        if is_table and path.stat().st_size and load_rules(path):
            return True
    return suffix in READ_ONLY or (suffix == ".toml" and not is_table)


def _is_a_games(path: Path, is_table: bool) -> bool:
    """A record under any name, a file that a game is about to make, or a replay."""
    if path.name.casefold() in OF_A_GAME:
        return True
    with suppress(OSError, ValueError), path.open("rb") as file:
        replay = path.parent.name in REPLAYS and (path.parent.parent / RECORD_NAME).exists()
        return file.read(len(RECORD_START)) == RECORD_START or (replay and not (is_table and path.suffix == ".toml"))
    return False
