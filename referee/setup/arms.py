"""Turns each arm that comes to the pile into a seat."""

import cmath
import math
from collections import deque

from referee.rules.names import MOST_PLAYERS
from referee.setup import seating
from referee.sight.sighting import Hand, Sighting
from referee.sight.top_view import FROM_ABOVE, TopView
from referee.table import Table
from referee.watch.arms import Arms
from referee.watch.seats import Seats, Traits
from referee.watch.shoulders import apart
from referee.watch.visits import Visit, visits

ON_PILE = 1.2  # card widths from the zone's middle to the palm
LEAST_SIGHTINGS = 3  # of one arm: fewer may be a shadow, or give a wrong bearing
SETTLING = 0.06  # seconds after a landing, in which the hand gets sharp
STOPPED = 0.16  # seconds for which a hand that was not seen to land must stay
SAME_SEAT = math.radians(30)  # neighbours at a table of eight are 45° apart
SOMEBODY_NEW = 4  # times as likely to slap next as a player who has slapped already


class ArmsOnPile:
    """Follows arms as the watch does in a game, before any has a seat."""

    def __init__(self) -> None:
        self._arms = Arms(Seats())
        self._slaps: deque[Traits] = deque(maxlen=4 * MOST_PLAYERS)  # those that were given a seat
        self._latest: tuple[Traits, Sighting] | None = None

    def see(self, t: float, sighting: Sighting) -> Hand | None:
        """The hand that has come and stopped on the pile. Two at once could pass for one, so they don't count."""
        self._arms.see(t, sighting, lambda at: abs(at - sighting.zone.centre))
        on_pile = [arm for arm in self._arms.in_view() if arm.path[-1].gap < ON_PILE]
        for arm in self._arms:
            if len(on_pile) > 1:
                arm.judged = t
            elif len(arm.path) >= LEAST_SIGHTINGS:
                for visit in visits(arm, sighting.card_width):
                    if visit.stay[0].gap < ON_PILE and t >= visit.t + SETTLING and _has_come(visit):
                        arm.judged = t
                        self._latest = arm.traits, sighting
                        return visit.stay[0].hand
        return None

    def seated(self, table: Table, hand: Hand, size: tuple[int, int], top: TopView = FROM_ABOVE) -> Table:
        """As `seated`, for the hand that `see` has just given. A seated player's other hand gets no seat."""
        if self._latest and self._is_seated(*self._latest, table, size):
            return table
        after = seated(table, hand, size, top)
        if self._latest and after != table:
            self._slaps.append(self._latest[0])
        return after

    def _is_seated(self, arm: Traits, sighting: Sighting, table: Table, size: tuple[int, int]) -> bool:
        """Each seat is asked alone, with what its own slap showed, since it is not known yet how many will play."""
        for name, (x, y) in table.places.items():
            seats = Seats({name: complex(x * size[0], y * size[1])})
            seats.see(sighting, (name,))
            own = (each for each in reversed(self._slaps) if apart(each.direction, seats.directions[name]) < SAME_SEAT)
            if slap := next(own, None):
                seats.learn(slap, {name: 1}, flip=True)
                if seats.ownership(seats.evidence(arm), nobody=SOMEBODY_NEW).nobody < 0.5:
                    return True
        return False


def _has_come(visit: Visit) -> bool:
    """It has landed, or has come in and stopped. A hand that only passes over the pile gets no seat."""
    stopped = visit.left > visit.t + STOPPED and visit.approach[0].gap > visit.stay[0].gap + 0.3
    return stopped or any(touch.landed > 0.5 for touch in visit.votes)


def seated(table: Table, hand: Hand, size: tuple[int, int], top: TopView = FROM_ABOVE) -> Table:
    """The table with a seat where this arm enters the picture, unless somebody sits there already."""
    width, height = size
    middle = seating.middle_of(table.zone)
    pile = top.from_afar(complex(middle.real * width, middle.imag * height))

    def way_to(x: float, y: float) -> float:
        return cmath.phase(top.from_afar(complex(x * width, y * height)) - pile)

    ends = (top.to_picture(at) for at in (hand.palm, hand.palm + hand.bearing * hand.length / 2))
    palm, wrist = (complex(at.real / width, at.imag / height) for at in ends)
    place = seating.edge_towards(palm, wrist - palm)
    taken = any(apart(way_to(*other), way_to(*place)) < SAME_SEAT for other in table.places.values())
    return table if taken or len(table.seats) == MOST_PLAYERS else seating.with_new_seat(table, place)
