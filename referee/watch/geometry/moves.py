"""Where the zone and the seats are once the picture has turned or slid."""

import cmath
import math
from dataclasses import replace

from referee.sight.sighting import Sighting
from referee.table import SMALLEST_ZONE, Seat, Table, Zone
from referee.watch.geometry.nudges import Nudge
from referee.watch.geometry.turns import Turn

Move = Turn | Nudge


def turned_table(table: Table, turn: Turn) -> Table:
    roll = math.radians(table.roll or 0) * (-1 if turn.mirrored else 1)
    return replace(
        moved_table(table, turn),
        roll=table.slant and round(math.degrees(cmath.phase(cmath.rect(1, roll) * turn.rotation)), 1),
        card_width=table.card_width and min(1, table.card_width * turn.zoom * turn.before[0] / turn.after[0]),
        mirrored=None if table.mirrored is None else table.mirrored != turn.mirrored,
    )


def moved_table(table: Table, move: Turn | Nudge) -> Table:
    zone = table.zone
    corners = move.place(zone.x, zone.y), move.place(zone.x + zone.w, zone.y + zone.h)
    (x, w), (y, h) = (_span(*ends) for ends in zip(*corners, strict=True))
    seats = tuple(_in_view(seat.name, move.place(seat.x, seat.y), (x + w / 2, y + h / 2)) for seat in table.seats)
    return replace(table, zone=Zone(x, y, w, h), seats=seats).with_head_starts(table.head_starts)


def seat_towards(name: str, direction: float, sighting: Sighting, size: complex) -> Seat:
    """The seat where an arm from that direction of the top view enters a picture of that size."""
    ends = sighting.zone.centre, sighting.zone.centre + cmath.rect(2 * sighting.card_width, direction)
    pile, near = (complex(at.real / size.real, at.imag / size.imag) for at in map(sighting.top.to_picture, ends))
    beyond = pile + 2 * (near - pile) / abs(near - pile)
    return _in_view(name, (beyond.real, beyond.imag), (pile.real, pile.imag))


def _span(one: float, other: float) -> tuple[float, float]:
    """The start and the length of what is left in the picture."""
    start = min(max(0, min(one, other)), 1 - 2 * SMALLEST_ZONE)
    return round(start, 4), round(max(2 * SMALLEST_ZONE, min(1, max(one, other)) - start), 4)


def _in_view(name: str, place: tuple[float, float], pile: tuple[float, float]) -> Seat:
    """A seat that was cropped away is put where its arm now enters."""
    ways = [(start, end - start) for start, end in zip(pile, place, strict=True)]
    share = min([1, *(((way > 0) - start) / way for start, way in ways if way)])
    x, y = (abs(round(start + way * share, 4)) for start, way in ways)
    return Seat(name, x, y)
