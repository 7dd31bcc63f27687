"""Turns each hand that slaps the pile into a seat."""

import cmath
import math
from collections.abc import Sequence

from referee.calibration import seating
from referee.rules.names import MOST_PLAYERS
from referee.sight.sighting import Hand
from referee.table import Table

ON_PILE = 1.2  # card widths from the zone's middle to the palm
AT_REST = 0.3  # card widths by which a resting palm may seem to wander
REST_SECONDS = 0.06  # a hand that bounces off the card is down for about this long
LEAST_SIGHTINGS = 3  # of one arm over the pile: fewer may be a shadow, or give a wrong bearing
SLAP_SECONDS = 0.5  # within which they must come; a blurred hand is missed in a frame or two
SAME_ARM = math.radians(20)
SAME_SEAT = math.radians(30)  # neighbours at a table of eight are 45° apart


class Slaps:
    def __init__(self) -> None:
        self._seen: list[tuple[float, Hand]] = []

    def resting(self, t: float, hands: Sequence[Hand], middle: complex, card_width: float) -> Hand | None:
        """The hand that has stopped or turned back on the pile. Two at once could pass for one, so they don't count."""
        on_pile = [hand for hand in hands if abs(hand.palm - middle) < ON_PILE * card_width]
        if len(on_pile) > 1:
            self._seen = []
        if len(on_pile) != 1:
            return None
        hand = on_pile[0]
        self._seen = [(then, was) for then, was in self._seen if 0 < t - then <= SLAP_SECONDS] + [(t, hand)]
        arm = [(then, was) for then, was in self._seen if _apart(was.bearing, hand.bearing) < SAME_ARM]
        stopped = any(
            t - then >= REST_SECONDS and abs(was.palm - hand.palm) < AT_REST * card_width for then, was in arm
        )
        return hand if stopped and len(arm) >= LEAST_SIGHTINGS else None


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
