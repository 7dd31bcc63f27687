"""Entries as lines of JSON, and back."""

import json
import math
from collections.abc import Callable
from dataclasses import fields
from datetime import datetime
from typing import Any, get_args

from referee.errors import UnusableInput
from referee.game.record.entries import Deal, Edit, Entry, Pause, Sitting
from referee.rules import plays
from referee.rules.cards import DECK, JOKER, RANKS, UNREAD, Card
from referee.rules.house import HouseRules, house_rules
from referee.rules.names import player_names
from referee.table import Table, table_as_keys, table_from_keys

VERSION = 1  # goes up when an older referee would misread a record

_KINDS: dict[str, type] = {
    "deal": Deal,
    "sitting": Sitting,
    "pause": Pause,
    "correction": Edit,
    "flip": plays.Flip,
    "scramble": plays.Scramble,
    "pickup": plays.Pickup,
    "hover": plays.Hover,
    "doubt": plays.Doubt,
    "foul": plays.Foul,
    "leave": plays.Leave,
    "join": plays.Join,
    "turn": plays.SetTurn,
    "count": plays.SetCount,
    "time": plays.TimeUp,
    "end": plays.End,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}
_FIELDS = {kind: {each.name for each in fields(kind)} for kind in _NAMES}
_PLAYS = get_args(plays.Play)
_CARDS = {str(card): card for card in (*DECK, JOKER, UNREAD, *(Card(rank, None) for rank in RANKS))}


class BrokenLine(ValueError):
    pass


def to_line(entry: Deal | Entry) -> bytes:
    return json.dumps(entry, default=_keys_of).encode() + b"\n"


def _keys_of(value: Any) -> object:
    match value:
        case Card():
            return str(value)
        case datetime():
            return value.isoformat()
        case HouseRules():
            return value.as_keys()
        case Table():
            return table_as_keys(value)
        case plays.Landing(player, t):
            return [player, t]
    kind = type(value)
    if kind not in _NAMES:
        return value.item()  # a number from NumPy
    keys = {each.name: getattr(value, each.name) for each in fields(value) if getattr(value, each.name) != each.default}
    return {"type": _NAMES[kind]} | ({"version": VERSION} if kind is Deal else {}) | keys


def from_line(line: bytes) -> Deal | Entry:
    """Raises `BrokenLine`, or `UnusableInput` for the deal of a later version."""
    try:
        keys = json.loads(line)
        later = keys["type"] == "deal" and keys["version"] > VERSION
        if not later:
            return _entry(keys)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError) as error:
        raise BrokenLine from error
    raise UnusableInput("it was written by a later version of referee; upgrade to read it")


def _entry(keys: dict[str, Any]) -> Deal | Entry:
    kind = _KINDS[keys["type"]]
    values = {key: _READERS[key](value) for key, value in keys.items() if key in _FIELDS[kind]}
    entry: Deal | Entry = kind(**values)
    return entry


def _exactly(kind: type) -> Callable[[Any], Any]:
    def checked(value: Any) -> Any:
        if type(value) is not kind:
            raise TypeError(value)
        return value

    return checked


_text = _exactly(str)
_list = _exactly(list)


def _seconds(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError(value)
    return float(value)


def _names(value: Any) -> tuple[str, ...]:
    return tuple(map(_text, _list(value)))


def _hands(value: Any) -> tuple[plays.Landing, ...]:
    return tuple(plays.Landing(_text(player), None if t is None else _seconds(t)) for player, t in _list(value))


def _plays(value: Any) -> tuple[Deal | Entry, ...]:
    entries = tuple(map(_entry, _list(value)))
    if not all(isinstance(entry, _PLAYS) for entry in entries):
        raise TypeError(value)
    return entries


_READERS: dict[str, Callable[[Any], object]] = {
    "card": _CARDS.__getitem__,
    "hands": _hands,
    "plays": _plays,
    "players": lambda value: player_names(_names(value)),
    "rules": house_rules,
    "table": table_from_keys,
    "started": datetime.fromisoformat,
    **dict.fromkeys(("player", "about", "what", "by", "video", "clip", "more_fingers"), _text),
    **dict.fromkeys(("t", "margin", "uncertainty", "offset", "sure"), _seconds),
    **dict.fromkeys(("too_close", "pardoned"), _names),
    **dict.fromkeys(("cards", "start", "stop"), _exactly(int)),
    **dict.fromkeys(("paused", "missed_cards", "doubtful", "unreadable"), _exactly(bool)),
}
