"""The one place that reads users' text files, however their editor or shell saved them."""

import math
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import tomli_w
from charset_normalizer import from_bytes

from referee.errors import UnusableInput
from referee.files.atomic import save_bytes
from referee.rules.spelling import Misspelt

T = TypeVar("T")

LARGEST_TOML = 64 * 1024  # bytes: a table of eight takes under 1 KB
LARGEST_PLAYS = 4 * 1024 * 1024  # bytes: the longest known game of Beggar My Neighbour takes 40 KB
LONGEST_TOML_LINE = 2000  # characters: Python's parser takes quadratic time on a long dotted key

_NARROW, _WIDE = ["utf_8", "cp1252"], ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # cp1252 is Windows' "ANSI"
_WIDE_START = re.compile(rb"\xff\xfe|\xfe\xff|.?\0")
_LINE_END = re.compile(r"\r*\n|\r")
_TYPESET = str.maketrans("“”„‘’\u00a0\u202f\u3000", '"""\'\'   ', "\u200b")
_SHOUTED_TRUTH = re.compile(r"""("[^"\n]*"|'[^'\n]*')|\b(true|false)\b""", re.IGNORECASE)


def open_file(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except (OSError, ValueError) as error:
        raise UnusableInput(f"can't read {path}: {getattr(error, 'strerror', None) or error}") from error


def read_lines(stream: BinaryIO, name: str, limit: int) -> Iterator[str]:
    """The lines, each as soon as it has arrived, so that a pipe can be answered play by play."""
    size = 0
    while chunk := stream.readline(limit + 1 - size):
        wide = not size and _WIDE_START.match(chunk)
        if wide:  # it can't be cut into lines as bytes
            chunk += stream.read(limit + 1 - len(chunk))
        size += len(chunk)
        if size > limit:
            raise UnusableInput(f"{name} is larger than the limit of {limit // 1024} KB; is it the right file?")
        text = _decode(chunk, _WIDE if wide else _NARROW, name)
        lines = _LINE_END.split(text.replace("\ufeff", "").rstrip("\x1a"))  # DOS tools end a file with Ctrl-Z
        yield from lines if lines[-1] else lines[:-1]


def _decode(data: bytes, encodings: list[str], name: str) -> str:
    """One line is too short to judge by its looks: `7♠` passes for Windows-1252, and `José 7H` for UTF-16."""
    readings = from_bytes(data, cp_isolation=encodings, threshold=math.inf)
    reading = min(readings, key=lambda each: each.encoding != "utf_8", default=None)
    if reading is None or "\0" in str(reading):
        raise UnusableInput(f"{name} is not a text file; save it as plain text in UTF-8")
    return str(reading)


def read_toml(path: Path, build: Callable[[dict[str, Any]], T]) -> T:
    """What `build` makes of the file's keys. Its complaints come out with the file's name, and the line if known."""
    with open_file(path) as stream:
        lines = list(read_lines(stream, str(path), LARGEST_TOML))
    try:
        return build(_parse_toml(lines))
    except Misspelt as error:
        raise UnusableInput(f"{path}{_line_of(error.word, lines)}: {error}") from error
    except UnusableInput as error:
        raise UnusableInput(f"{path}: {error}") from error


def _parse_toml(lines: list[str]) -> dict[str, Any]:
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_TOML_LINE:
            raise UnusableInput(f"line {number} is longer than {LONGEST_TOML_LINE} characters")
    text = "\n".join(lines) + "\n"
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_as_meant(text))
    except RecursionError as error:
        raise UnusableInput("its brackets are nested too deeply") from error
    except ValueError as error:
        hint = (
            "; words go in quotes, and decimals take a point"
            if re.match("Invalid value|Expected n", str(error))
            else ""
        )
        raise UnusableInput(f"not valid TOML: {error}{hint}") from error


def _as_meant(text: str) -> str:
    """Undoes a word processor's curly quotes and hard spaces, and a capital in True or False."""
    return _SHOUTED_TRUTH.sub(lambda found: found[1] or found[2].lower(), text.translate(_TYPESET))


def _line_of(word: str, lines: list[str]) -> str:
    alone = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])")
    numbers = [number for number, line in enumerate(lines, 1) if word and alone.search(line.partition("#")[0])]
    return f", line {numbers[0]}" if len(numbers) == 1 else ""


def write_toml(path: Path, keys: Mapping[str, Any]) -> None:
    save_bytes(path, tomli_w.dumps(keys).encode())
