"""Changes some keys of a TOML file, and keeps the rest as its user wrote it: comments, spelling and others' keys."""

import re
import tomllib
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from referee.files.atomic import save_bytes
from referee.files.text import LARGEST_TOML, open_file, read_lines, write_toml
from referee.rules.spelling import nearest

Keys = Mapping[str, Any]

_GAP = re.compile(r"\n{3,}(?=\[\[|\Z)")  # A table that moves gains a blank line each time.


def amend_toml(path: Path, old: Keys | None, new: Keys, meaning: Callable[[dict[str, Any]], Keys]) -> None:
    """`meaning` gives what a file's keys come to, with their defaults, and `old` is that of the file as it is.

    A file that would not come to `new` when amended, such as one with a word processor's quotes, is written whole.
    """
    text = None
    if old is not None:
        with suppress(ValueError, TOMLKitError), open_file(path) as file:
            document = tomlkit.parse("\n".join([*read_lines(file, str(path), LARGEST_TOML), ""]))
            _amend(document, old, new)
            amended = _GAP.sub("\n\n", document.as_string())
            text = amended if meaning(tomllib.loads(amended)) == new else None
    if text is None:
        write_toml(path, new)
    else:
        save_bytes(path, text.encode())


def _amend(written: MutableMapping[str, Any], old: Keys, new: Keys) -> None:
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if before == after:
            continue
        spelt = nearest(key, written, likeness=1) or key
        there = written.get(spelt)
        if after is None:
            written.pop(spelt, None)
        elif all(isinstance(each, Mapping) for each in (there, before, after)):
            _amend(written[spelt], old[key], new[key])
        elif isinstance(there, list) and there and all(isinstance(each, Mapping) for each in there):
            written[spelt] = _amended_tables(there, old[key], new[key])
        else:
            written[spelt] = after


def _amended_tables(written: list[Any], old: list[Keys], new: list[Keys]) -> object:
    """Each table goes on from the one that has its name, or else from the one that it is under a new name."""
    names, unused, tables = {keys["name"] for keys in new}, dict(enumerate(old)), []
    for keys in new:
        same = (place for place, each in unused.items() if each["name"] == keys["name"])
        gone = ((place, each) for place, each in unused.items() if each["name"] not in names)
        renamed = (place for place, each in gone if {**each, "name": keys["name"]} == keys)
        place = next(chain(same, renamed), None)
        blank = tomlkit.table() if isinstance(written, AoT) else tomlkit.inline_table()
        tables.append(blank if place is None else written[place])
        _amend(tables[-1], {} if place is None else unused.pop(place), keys)
    if list(map(id, tables)) == list(map(id, written)):
        return written
    rebuilt = tomlkit.aot() if isinstance(written, AoT) else tomlkit.array().multiline(True)
    rebuilt.extend(tables)
    return rebuilt
