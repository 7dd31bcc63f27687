"""Where a resumed game looks for the pile and the seats, when the table has been set up anew in the meantime."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from referee.game.record.entries import Sitting
from referee.game.record.reading import Record
from referee.table import Seat, Table


def set_up_mark(table: Table | None) -> str:
    """Changes with the camera, the zone and the places of the seats, and not with the names or the dealer."""
    return hashlib.sha256(ascii(table and (table.camera, _geometry(table))).encode()).hexdigest()[:12]


def table_set_up_since(record: Record, saved: Table | None) -> Table | None:
    """The saved table with the game's players, if it has been set up anew."""
    if saved and record.sitting and _is_set_up_anew(record, saved):
        return moved_to(saved, record.sitting.table)
    return None


def _is_set_up_anew(record: Record, now: Table) -> bool:
    """Whether the saved table is another than when the game was last watched."""
    sittings = [entry for entry in record.entries if isinstance(entry, Sitting)]
    if sittings[-1].set_up:
        return sittings[-1].set_up != set_up_mark(now)
    # A record with no mark began with the table that was saved then.
    return _geometry(sittings[0].table) != _geometry(now)


def moved_to(now: Table, then: Table) -> Table:
    """The game's players and deck at the new set-up. Whoever has no seat there takes the nearest free one."""
    places = now.places
    strangers = [seat for seat in then.seats if seat.name not in places]
    free = [seat for seat in now.seats if seat.name not in then.names]
    places |= {old.name: (new.x, new.y) for old, new in _nearest_pairs(strangers, free)}
    seats = (Seat(seat.name, *places.get(seat.name, (seat.x, seat.y)), seat.head_start_ms) for seat in then.seats)
    return replace(now, seats=tuple(seats), deck=then.deck)


def _geometry(table: Table) -> object:
    return table.zone, sorted(table.places.values()), table.card_width, table.mirrored, table.slant, table.roll


def _nearest_pairs(old: Sequence[Seat], new: Sequence[Seat]) -> list[tuple[Seat, Seat]]:
    """As many pairs as there can be, with both sides in their clockwise order."""
    size = min(len(old), len(new))
    ways = (
        list(zip(some, others[first:] + others[:first], strict=True))
        for some in combinations(old, size)
        for others in combinations(new, size)
        for first in range(size)
    )
    return min(ways, key=lambda pairs: sum(math.dist((a.x, a.y), (b.x, b.y)) for a, b in pairs), default=[])
