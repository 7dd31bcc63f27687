"""The table as the camera sees it: where the pile goes and where the players sit.

Positions are fractions of the frame, from its top left.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from referee.errors import UnusableInput
from referee.files.folders import table_file
from referee.files.text import read_toml, write_toml
from referee.rules.names import player_names, seat_names
from referee.rules.spelling import Misspelt, choose, given, nearest, plain

ROUNDING = 0.011  # of the frame: positions written with two decimals may overshoot its edge by this much
SMALLEST_ZONE = 0.01  # of the frame: less holds no card at any resolution


@dataclass(frozen=True)
class Zone:
    """Where the cards land."""

    x: float
    y: float
    w: float
    h: float


@dataclass(frozen=True)
class Seat:
    """Where a player's arm enters the frame."""

    name: str
    x: float
    y: float


@dataclass(frozen=True)
class Table:
    zone: Zone
    seats: tuple[Seat, ...]  # clockwise from the leader
    camera: str | None = None
    card_width: float | None = None  # of the frame's width
    mirrored: bool | None = None  # positions are in the picture as the camera gives it, mirrored or not
    deck: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def places(self) -> dict[str, tuple[float, float]]:
        return {seat.name: (seat.x, seat.y) for seat in self.seats}

    def named(self, players: Sequence[str]) -> "Table":
        """The table with these players in its seats. The same people in another order keep their own places."""
        names = player_names(players)
        if len(names) != len(self.seats):
            raise UnusableInput(
                f"the table has {len(self.seats)} seats ({', '.join(self.names)}) but {len(names)} players are named; "
                "name one player for each seat, or calibrate again"
            )
        places = {plain(seat.name): seat for seat in self.seats}
        seats = [places[plain(name)] for name in names] if set(map(plain, names)) == set(places) else self.seats
        return replace(self, seats=tuple(replace(seat, name=name) for seat, name in zip(seats, names, strict=True)))


MIDDLE = Zone(0.25, 0.15, 0.5, 0.7)


def default_table(players: Sequence[str] | None = None) -> Table:
    """The zone in the middle, and the seats spread clockwise round the edge from the bottom."""
    names = player_names(players or seat_names())
    return Table(MIDDLE, tuple(Seat(name, *_on_the_edge(seat / len(names))) for seat, name in enumerate(names)))


def _on_the_edge(turns: float) -> tuple[float, float]:
    across, down = -math.sin(turns * math.tau), math.cos(turns * math.tau)
    reach = 2 * max(abs(across), abs(down))
    return round(0.5 + across / reach, 3), round(0.5 + down / reach, 3)


def load_table(path: Path) -> Table:
    return read_toml(path, table_from_keys)


def save_table(table: Table, path: Path) -> None:
    keys = table_as_keys(table)
    table_from_keys(keys)  # never save what could not be loaded
    write_toml(path, keys)


_OPTIONAL = ("camera", "card_width", "mirrored", "deck")


def table_as_keys(table: Table) -> dict[str, Any]:
    known = {key: getattr(table, key) for key in _OPTIONAL if getattr(table, key) is not None}
    return known | {"pile": asdict(table.zone), "seat": [asdict(seat) for seat in table.seats]}


def table_from_keys(written: Mapping[str, Any]) -> Table:
    keys = _keys("the table file", written, required=("pile", "seat"), optional=_OPTIONAL)
    if not isinstance(keys["seat"], list):
        raise UnusableInput("each seat needs a [[seat]] heading, with double brackets")
    seats = [_seat(f"seat {number}", seat) for number, seat in enumerate(keys["seat"], 1)]
    names = player_names(seat.name for seat in seats)

    camera, mirrored, deck, width = keys.get("camera"), keys.get("mirrored"), keys.get("deck"), keys.get("card_width")
    if isinstance(camera, bool) or not isinstance(camera, str | int | None):
        raise Misspelt(f"camera must be a name in quotes or a number, not {given(camera)}", "camera")
    if not isinstance(mirrored, bool | None):
        raise Misspelt(f"mirrored must be true or false, not {given(mirrored)}", "mirrored")
    if not isinstance(deck, str | None):
        raise Misspelt(f"deck must be a name in quotes, not {given(deck)}", "deck")
    if width is not None and not _fraction("card_width", width):
        raise Misspelt("card_width must be more than 0", "card_width")
    return Table(
        _zone(keys["pile"]),
        tuple(replace(seat, name=name) for seat, name in zip(seats, names, strict=True)),
        camera=None if camera is None else str(camera),
        card_width=width,
        mirrored=mirrored,
        deck=deck,
    )


def _keys(what: str, written: object, required: tuple[str, ...], optional: tuple[str, ...] = ()) -> dict[str, Any]:
    """The known keys, in any letter case. Other programs may add their own, but a near miss is a slip."""
    if not isinstance(written, Mapping):
        raise UnusableInput(f"{what} needs the keys {', '.join(required)}")
    known, keys = required + optional, dict[str, Any]()
    for word, value in written.items():
        try:
            key = choose("key", word, known)
        except Misspelt:
            if nearest(word, known, likeness=0.75):
                raise
            if word in _OPTIONAL:
                raise Misspelt(f"{word} belongs at the top of the file, above the first heading", word) from None
            continue
        if key in keys:
            raise Misspelt(f"{key} is written in two ways in {what}; keep to one letter case", word)
        keys[key] = value
    if missing := [key for key in required if key not in keys]:
        raise UnusableInput(f"{what} has no {' or '.join(missing)}")
    return keys


def _fraction(what: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not -ROUNDING <= value <= 1 + ROUNDING:
        raise Misspelt(f"{what} must be a fraction of the picture, from 0 to 1, not {given(value)}", str(value))
    return min(1.0, max(0.0, float(value)))


def _zone(written: object) -> Zone:
    keys = _keys("[pile]", written, required=("x", "y", "w", "h"))
    zone = Zone(**{key: _fraction(f"{key} of [pile]", value) for key, value in keys.items()})
    if min(zone.w, zone.h, 1 - zone.x, 1 - zone.y) < SMALLEST_ZONE:
        raise UnusableInput("[pile] is too small to hold a card")
    if max(zone.x + zone.w, zone.y + zone.h) > 1 + ROUNDING:
        raise UnusableInput("[pile] reaches out of the picture: x + w and y + h must be at most 1")
    return zone


def _seat(what: str, written: object) -> Seat:
    keys = _keys(what, written, required=("name", "x", "y"))
    if not isinstance(keys["name"], str):
        raise UnusableInput(f"the name of {what} must be in quotes")
    return Seat(keys["name"], _fraction(f"x of {what}", keys["x"]), _fraction(f"y of {what}", keys["y"]))


def table_in_use(chosen: Table | Path | None, players: Sequence[str] | None = None) -> Table:
    """The chosen table, else the last calibration, else the default one, with these players in its seats."""
    if chosen is None and not table_file().exists():
        return default_table(players)
    table = chosen if isinstance(chosen, Table) else load_table(chosen or table_file())
    return table.named(players) if players else table
