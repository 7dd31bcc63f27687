"""Whose arm is whose."""

import cmath
import math
from collections.abc import Mapping, Sequence

from referee.sight.sighting import Hand
from referee.sight.top_view import FROM_ABOVE, TopView

FITS = math.radians(40)
"""An arm that points this near a seat can be that seat's."""
FAR = 3.0
"""Hand lengths up the arm at which a seat is put when it is learned from a flip."""
OWN, ANOTHERS = math.radians(5), math.radians(90)
"""By how much an arm usually misses its own seat, and the next."""


class Seats:
    def __init__(self, places: Mapping[str, complex]) -> None:
        """Where each player's arm enters the frame. With no places, every arm passes for the first player's."""
        self._in_picture, self._top = dict(places), FROM_ABOVE
        self._given, self._places = dict(places), dict(places)
        self.players: Sequence[str] = tuple(places)
        self.moves = 0

    def move(self, to: "Seats") -> None:
        """A seat has been added or dragged. What was learned of the others may have been that player's doing."""
        self._in_picture = to._in_picture
        self._place()

    def see_from(self, top: TopView) -> None:
        """The top view that the hands are in."""
        if top is not self._top:
            self._top = top
            self._place()

    def _place(self) -> None:
        self._given = {name: self._top.from_afar(at) for name, at in self._in_picture.items()}
        self._places, self.moves = dict(self._given), self.moves + 1

    def misfits(self, hand: Hand) -> dict[str, float]:
        """For each player, the radians by which the arm misses their seat. One who joined late fits any other."""
        if not self._places:
            return {name: ANOTHERS if place else OWN for place, name in enumerate(self.players)}
        return {
            name: abs(cmath.phase((self._places[name] - _behind(hand)) / hand.bearing))
            if name in self._places
            else FITS
            for name in self.players
        }

    def way_to(self, name: str, start: complex) -> complex:
        """The unit vector from there towards that player's seat, or 0 where that is not known."""
        way = self._places.get(name, start) - start
        return way / (abs(way) or 1)

    def learn(self, name: str, hand: Hand) -> None:
        """This arm flipped on that player's turn and fits no seat, so that is where they really sit."""
        self._places[name] = hand.palm + hand.bearing * hand.length * FAR

    def unlearn(self, name: str) -> None:
        """That arm may have been somebody else's."""
        if name in self._given:
            self._places[name] = self._given[name]


def _behind(hand: Hand) -> complex:
    """The fingertips, since the palm of a hand at the frame's edge may already be past its seat."""
    return hand.palm - hand.bearing * hand.length / 2
