"""Where the deal and the sittings come from when their lines are damaged. No game opens without them."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from referee.errors import UnusableInput
from referee.game.record.entries import Deal, Entry, Sitting
from referee.game.record.lines import BrokenLine, from_line, is_changed
from referee.rules.house import HouseRules
from referee.rules.names import player_names
from referee.rules.plays import Flip
from referee.rules_schema import house_rules

SPARE_NAME = ".spare"
LARGEST_SPARE = 16 * 1024 * 1024  # bytes: 20,000 sittings
LONGEST_DEAL = 16 * 1024  # bytes
_KEY = re.compile(r'"(\w+)": ?')


def keep_spare(folder: Path, line: bytes, *, first: bool) -> None:
    """In a file of its own, since one bad block takes the deal and the first sitting together."""
    with suppress(OSError), (folder / SPARE_NAME).open("wb" if first else "ab") as file:
        file.write(line)


def spares(folder: Path) -> Iterator[Deal | Sitting]:
    with suppress(OSError), (folder / SPARE_NAME).open("rb") as file:
        for line in file.read(LARGEST_SPARE).splitlines():
            with suppress(BrokenLine, UnusableInput):
                if isinstance(entry := from_line(line), Deal | Sitting) and not is_changed(line):
                    yield entry


def pieced_together(remains: bytes, entries: Sequence[Entry], written: datetime) -> Deal | None:
    """From the keys that can still be read, and the names in later lines. A rule that is lost is the standard one."""
    keys = dict(_readable_keys(remains[:LONGEST_DEAL].decode(errors="replace")))
    table = next((entry.table for entry in entries if isinstance(entry, Sitting)), None)
    seated, head_starts = (table.names, table.head_starts or None) if table else (None, None)
    flippers = tuple(dict.fromkeys(entry.player for entry in entries if isinstance(entry, Flip) and entry.player))
    with suppress(ValueError, TypeError, KeyError):
        written = datetime.fromisoformat(keys["started"])
    if entries and (seated == () or keys.get("calls_only") is True):
        return Deal(written, (), _rules(keys.items()))
    for names in (seated, keys.get("players"), flippers) if entries else ():
        if isinstance(names, list | tuple) and all(isinstance(name, str) for name in names):
            with suppress(UnusableInput):
                return Deal(written, player_names(names), _rules(keys.items()), head_starts_ms=head_starts)
    return None


def _readable_keys(text: str) -> Iterator[tuple[str, Any]]:
    for key in _KEY.finditer(text):
        with suppress(ValueError, RecursionError):
            yield key[1], json.JSONDecoder().raw_decode(text, key.end())[0]


def _rules(keys: Iterable[tuple[str, Any]]) -> HouseRules:
    known: dict[str, Any] = {}
    for key, value in keys:
        with suppress(UnusableInput):
            house_rules(known | {key: value})
            known[key] = value
    return house_rules(known)
