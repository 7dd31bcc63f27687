"""Turns each hand that comes to rest on the pile into a seat."""

import cmath
import math
from collections import deque
from collections.abc import Sequence

from referee.calibration import seating
from referee.rules.names import MOST_PLAYERS
from referee.sight.sighting import Hand
from referee.table import Table

ON_PILE = 1.2  # card widths from the zone's middle to the palm
AT_REST = 0.4  # card widths by which a resting palm may seem to wander
REST_SECONDS = 0.15
LEAST_SIGHTINGS = 3
SAME_ARM = math.radians(20)
SAME_SEAT = math.radians(30)  # neighbours at a table of eight are 45° apart


class Slaps:
    def __init__(self) -> None:
        self._seen: deque[tuple[float, Hand]] = deque(maxlen=60)

    def resting(self, t: float, hands: Sequence[Hand], middle: complex, card_width: float) -> Hand | None:
        """The hand that has lain on the pile for a moment. Two at once could be taken for one, so they don't count."""
        on_pile = [hand for hand in hands if abs(hand.palm - middle) < ON_PILE * card_width]
        if len(on_pile) != 1:
            self._seen.clear()
            return None
        hand = on_pile[0]
        while self._seen and not _same(self._seen[0][1], hand, card_width):
            self._seen.popleft()
        self._seen.append((t, hand))
        return hand if len(self._seen) >= LEAST_SIGHTINGS and t - self._seen[0][0] >= REST_SECONDS else None


def _same(one: Hand, other: Hand, card_width: float) -> bool:
    return abs(one.palm - other.palm) < AT_REST * card_width and _apart(one.bearing, other.bearing) < SAME_ARM


def seated(table: Table, hand: Hand, size: tuple[int, int]) -> Table:
    """The table with a seat where this arm enters the picture, unless somebody sits there already."""
    width, height = size
    middle = seating.middle_of(table.zone)

    def way_to(x: float, y: float) -> complex:
        return complex((x - middle.real) * width, (y - middle.imag) * height)

    palm, bearing = (complex(at.real / width, at.imag / height) for at in (hand.palm, hand.bearing))
    place = seating.edge_towards(palm, bearing)
    taken = any(_apart(way_to(*other), way_to(*place)) < SAME_SEAT for other in table.places.values())
    return table if taken or len(table.seats) == MOST_PLAYERS else seating.with_new_seat(table, place)


def _apart(one: complex, other: complex) -> float:
    return abs(cmath.phase(one * other.conjugate()))
