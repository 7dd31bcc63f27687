"""The one place that reads users' text files, however their editor or shell saved them."""

import codecs
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

import chardet
import tomli_w

from referee.errors import UnusableInput
from referee.files.atomic import save_bytes
from referee.rules.spelling import Misspelt

T = TypeVar("T")

LARGEST_TOML = 64 * 1024  # bytes: a table of eight takes under 1 KB
LARGEST_PLAYS = 4 * 1024 * 1024  # bytes: the longest known game of Beggar My Neighbour takes 40 KB
LONGEST_TOML_LINE = 2000  # characters: Python's parser takes quadratic time on a long dotted key

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LINE_END = re.compile(r"\r*\n|\r")
_TYPESET = str.maketrans("“”„‘’\u00a0\u202f\u3000", '"""\'\'   ', "\u200b")
_TOML_PART = re.compile(
    r"""(?P<as_written> \#.* | "{3}(?s:.*?)"{3} | '{3}(?s:.*?)'{3} | "(?:[^"\\\n]|\\.)*" | '[^'\n]*' )
      | (?P<truth> \b(?:true|false)\b )
      | [“”„"][^“”„"\n]*[“”„"] | [‘’'][^‘’'\n]*[‘’'] | .""",
    re.IGNORECASE | re.VERBOSE,
)


def open_file(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except (OSError, ValueError) as error:
        raise UnusableInput(f"can't read {path}: {getattr(error, 'strerror', None) or error}") from error


def read_lines(stream: BinaryIO, name: str, limit: int) -> Iterator[str]:
    """The lines, each as soon as it has arrived, so that a pipe can be answered play by play."""
    data, given, ended = b"", 0, False
    while not ended:
        data += (arrived := cast(BufferedIOBase, stream).read1(limit + 1 - len(data)))
        if len(data) > limit:
            raise UnusableInput(f"{name} is larger than the limit of {limit // 1024} KB; is it the right file?")
        ended = not arrived
        # All that has come is decoded again, since only its start has the byte order mark.
        *lines, unfinished = _LINE_END.split(_decode(data, name, whole=ended))
        lines += [unfinished] if ended and unfinished else []
        yield from lines[given:]
        given = len(lines)


def _decode(data: bytes, name: str, *, whole: bool) -> str:
    """Data that is not `whole` may end in the middle of a letter."""
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=LARGEST_PLAYS)["encoding"]
    with suppress(UnicodeError):
        # chardet names no encoding for a control character, such as an arrow key leaves at a terminal.
        text = codecs.getincrementaldecoder(encoding or "utf-8")().decode(data, final=whole)
        if "\0" not in text:
            return text.replace("\ufeff", "").rstrip("\x1a")  # DOS tools end a file with Ctrl-Z.
    raise UnusableInput(f"{name} is not a text file; save it as plain text in UTF-8")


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
    try:
        return tomllib.loads(_TOML_PART.sub(_as_meant, "\n".join(lines) + "\n"))
    except RecursionError as error:
        raise UnusableInput("its brackets are nested too deeply") from error
    except ValueError as error:
        hint = (
            "; words go in quotes, and decimals take a point"
            if re.match("Invalid value|Expected n", str(error))
            else ""
        )
        raise UnusableInput(f"not valid TOML: {error}{hint}") from error


def _as_meant(part: re.Match[str]) -> str:
    """Undoes a word processor's curly quotes and hard spaces, and a capital in True or False."""
    return part["as_written"] or (part[0].lower() if part["truth"] else part[0].translate(_TYPESET))


def _line_of(word: str, lines: list[str]) -> str:
    alone = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])")
    numbers = [number for number, line in enumerate(lines, 1) if word and alone.search(line.partition("#")[0])]
    return f", line {numbers[0]}" if len(numbers) == 1 else ""


def write_toml(path: Path, keys: Mapping[str, Any]) -> None:
    save_bytes(path, tomli_w.dumps(keys).encode())
