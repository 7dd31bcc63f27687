"""Changes some keys of a TOML file, and keeps the rest as its user wrote it: comments, spelling and others' keys."""

import tomllib
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from referee.files.atomic import save_bytes
from referee.files.text import LARGEST_TOML, open_file, read_lines, write_toml
from referee.rules.spelling import nearest

Keys = Mapping[str, Any]


def amend_toml(path: Path, old: Keys | None, new: Keys, meaning: Callable[[dict[str, Any]], Keys]) -> None:
    """`meaning` gives what a file's keys come to, with their defaults, and `old` is that of the file as it is.

    A file that would not come to `new` when amended, such as one with a word processor's quotes, is written whole.
    """
    text = None
    if old is not None:
        with suppress(ValueError, TOMLKitError), open_file(path) as file:
            document = tomlkit.parse("\n".join([*read_lines(file, str(path), LARGEST_TOML), ""]))
            _amend(document, old, new)
            text = document.as_string() if meaning(tomllib.loads(document.as_string())) == new else None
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
    names = {keys["name"] for keys in new}
    tables = tomlkit.aot() if isinstance(written, AoT) else tomlkit.array().multiline(True)
    unused = list(zip(old, written, strict=True))
    for keys in new:
        same = [pair for pair in unused if pair[0]["name"] == keys["name"]]
        renamed = [
            pair for pair in unused if pair[0]["name"] not in names and {**pair[0], "name": keys["name"]} == keys
        ]
        if earlier := next(iter(same or renamed), None):
            unused.remove(earlier)
        before, table = earlier or ({}, tomlkit.table() if isinstance(written, AoT) else tomlkit.inline_table())
        _amend(table, before, keys)
        tables.append(table)
    return tables
