"""Whose arm is whose: the one model of that, for play, for newcomers and for set-up.

An arm is the left or the right one of a player, or comes from nobody's place. Each is as likely as its prior, times
the fit of the arm's direction and handedness (`Shoulders`), times the fit of its look (`Looks`).
"""

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from referee.rules.names import UNNAMED
from referee.sight.sighting import Sighting
from referee.sight.top_view import FROM_ABOVE
from referee.watch.looks import Looks
from referee.watch.shoulders import BINS, OWN_PLACE, Shoulders, bin_of

NOBODY = 0.03
"""The prior of an arm from nobody's place, where that of all the players together is 1."""
ANY_HAND = np.array([0.3, 0.7])
"""How often somebody unknown reaches with the left hand, and with the right."""
TWO_OF_A_KIND = 0.1
"""How often two arms in view at once are both a player's left or both their right, as when one is a phantom."""
BOTH_HANDS = 0.3
"""How much less often a player has both hands at the pile at once than two players have one each."""
FITS = math.radians(40)
"""A flip from this near a player's place can be theirs."""
WORTH_LEARNING = 0.05
"""The probability from which an arm teaches a player anything."""
LEAST_MISS, MISS_A_NAT = math.radians(3), math.radians(15)
"""For `Ownership.misses`: the noise in any bearing, and the angle that one unit of log odds stands for."""


@dataclass(frozen=True, eq=False)
class Traits:
    """All that tells whose an arm is."""

    direction: float
    """Radians round the pile from which it comes, clockwise in the top view."""
    left: float = 0.5
    look: np.ndarray | None = None


@dataclass(frozen=True, eq=False)
class Evidence:
    """The likelihoods of an arm's traits, for each player and last for nobody."""

    direction: float
    place: np.ndarray
    """The likelihood of the arm's direction and handedness, as each player's left arm and as their right."""
    look: np.ndarray


@dataclass(frozen=True)
class Ownership:
    player: str
    """The likeliest player, even if the arm is more likely nobody's."""
    odds: dict[str, float]
    """The probability of each player. With `nobody` they add up to 1."""
    nobody: float
    place: float
    look: float
    """The log odds of `player` against the next best, a player or nobody: by direction and hand, and by look."""
    miss: float
    """Radians from this arm to the nearer of that player's two arms."""

    def misses(self, player: str) -> float:
        """The evidence against that player as an angle, which is what the fitted features take."""
        if player not in self.odds:
            return math.pi
        return min(math.pi, self.miss + MISS_A_NAT * math.log(self.odds[self.player] / self.odds[player]))


class Seats:
    def __init__(self, places: Mapping[str, complex] | None = None) -> None:
        """`places` are the seats in the picture's pixels. With none, no arm can be told from another."""
        self.players: tuple[str, ...] = tuple(places or ())
        self.directions: dict[str, float] = {}
        """The direction of each seat, measured as `Traits.direction` is."""
        self.version = 0
        """The version goes up whenever an arm may have become another player's."""
        self._top, self._middle, self._looks = FROM_ABOVE, 0j, Looks()
        self._tables: dict[bool, np.ndarray] = {}
        self._places: dict[str, complex] = {}
        self._shoulders: dict[str, Shoulders] = {}
        self.reseat(places or {})

    def reseat(self, places: Mapping[str, complex]) -> None:
        """Once a seat has been added or dragged, what was learned of the others' arms may be that player's doing.

        Where a seat has only changed hands, the others' arms stay as they were learned.
        """
        handed_over = places != self._places and set(places.values()) == set(self._places.values())
        kept = {name: own for name, own in self._shoulders.items() if places.get(name) == self._places[name]}
        self._shoulders = {name: (handed_over and kept.get(name)) or Shoulders(len(places)) for name in places}
        self.move(places)

    def move(self, places: Mapping[str, complex]) -> None:
        """The same players sit as they did, and the picture shows them there now."""
        self._places = dict(places)
        self.directions = {name: cmath.phase(self._top.from_afar(at) - self._middle) for name, at in places.items()}
        self._changed()

    def see(self, sighting: Sighting, players: tuple[str, ...], freed: Iterable[str] = ()) -> None:
        """Takes the top view that the hands are in, and who is in the game. A `freed` seat's arm may look any way."""
        for name in freed:
            self._looks.forget(name)
        if sighting.top is not self._top or sighting.zone.centre != self._middle or players != self.players:
            self._top, self._middle, self.players = sighting.top, sighting.zone.centre, players
            self.move(self._places)

    def evidence(self, arm: Traits, flip: bool = False) -> Evidence:
        if flip not in self._tables:
            self._tables[flip] = np.stack([self._reaches(name, flip) for name in (*self.players, None)], axis=1)
        place = self._tables[flip][bin_of(arm.direction)] * (arm.left, 1 - arm.left)
        return Evidence(arm.direction, place, self._looks.fits(arm.look, self.players))

    def chances(self, arm: Evidence, nobody: float = NOBODY) -> np.ndarray:
        """For each player and for nobody, as either hand, the prior times the likelihood."""
        priors = np.array([1 / max(1, len(self.players))] * len(self.players) + [nobody])
        return np.asarray(arm.place * (priors * arm.look)[:, None] + 1e-15)

    def ownership(
        self, arm: Evidence, beside: Iterable[tuple[Evidence, bool]] = (), nobody: float = NOBODY
    ) -> Ownership:
        """`beside` are the arms that were in view with it, each with whether both were at the pile.

        No player has two left hands or two right ones, and one hand mostly holds their cards.
        """
        if not self._places:
            odds = {name: 1e-3 if number else 1.0 for number, name in enumerate(self.players or (UNNAMED,))}
            return Ownership(next(iter(odds)), odds, 0, math.log(1e3), 0, LEAST_MISS)
        both = self.chances(arm, nobody)
        for other, at_pile in beside:
            taken = (chances_of_other := self.chances(other))[:-1] / chances_of_other.sum()
            both[:-1] *= 1 - (1 - TWO_OF_A_KIND) * taken - at_pile * (1 - BOTH_HANDS) * taken[:, ::-1]
        *odds_of, of_nobody = chances = (both.sum(axis=1) / both.sum()).tolist()
        best = odds_of.index(max(odds_of))
        rival = max((each for each in range(len(chances)) if each != best), key=chances.__getitem__)
        name = self.players[best]
        miss = self._shoulders[name].misses(arm.direction - self.directions[name]) if name in self.directions else FITS
        look, lead = math.log(arm.look[best] / arm.look[rival]), math.log(chances[best] / chances[rival])
        odds = dict(zip(self.players, odds_of, strict=True))
        return Ownership(name, odds, of_nobody, lead - look, look, math.hypot(miss, LEAST_MISS))

    def learn(self, arm: Traits, labels: Mapping[str, float], flip: bool) -> None:
        """`labels` are the probabilities of its player by the course of the game. The rest is anybody's or nobody's."""
        evidence, rest = self.evidence(arm, flip), (1 - sum(labels.values())) / 2
        priors = np.array([*(labels.get(name, 0) + rest / len(self.players) for name in self.players), rest])
        by_place = priors * evidence.place.sum(axis=1)
        by_place, by_both = by_place / by_place.sum(), by_place * evidence.look / (by_place @ evidence.look)
        for name, theirs, unlooked in zip(self.players, by_both.tolist(), by_place.tolist(), strict=False):
            if theirs > WORTH_LEARNING and (own := self._shoulders.get(name)):
                in_line = own.learn(arm.direction - self.directions[name], arm.left, flip, theirs)
                for other in self._shoulders.values():
                    if other is not own and abs(math.log(in_line)) > WORTH_LEARNING:
                        other.share(in_line)
                if arm.look is not None:  # a look that vouched for itself would make one mistake last
                    self._looks.learn(name, arm.look, min(theirs, unlooked))
        self._changed()

    def note_flip(self, name: str, direction: float) -> None:
        """A flip from there was charged to that player, rightly or not."""
        if name in self._shoulders:
            self._shoulders[name].note_flip(direction - self.directions[name])

    def has_learned(self, names: Sequence[str]) -> bool:
        """Whether each of them who has a seat has been seen to flip."""
        return all(self._shoulders[name].flips > 0.5 for name in names if name in self._shoulders)

    def home_at(self, direction: float) -> str | None:
        """The player who is known to flip from there."""
        misses = {name: self._shoulders[name].misses_home(direction - at) for name, at in self.seated.items()}
        return min((name for name in misses if misses[name] <= OWN_PLACE), key=misses.__getitem__, default=None)

    def fits_no_flipper(self, direction: float) -> bool:
        misses = (self._shoulders[name].misses(direction - at, flip=True) for name, at in self.seated.items())
        return min(misses, default=0) >= FITS

    @property
    def seated(self) -> dict[str, float]:
        """The directions of those in the game, in the order of play."""
        return {name: self.directions[name] for name in self.players if name in self.directions}

    def way_to(self, name: str, start: complex) -> complex:
        """The unit vector from there towards that player's seat, or 0 where that is not known."""
        way = self._top.from_afar(self._places[name]) - start if name in self._places else 0j
        return way / (abs(way) or 1)

    def _reaches(self, name: str | None, flip: bool) -> np.ndarray:
        """Nobody may come from anywhere. So may somebody who has joined and has no seat yet, but for another's seat."""
        if name in self._shoulders:
            return np.roll(self._shoulders[name].reaches(flip), bin_of(self.directions[name]), axis=0)
        reaches, near = np.tile(ANY_HAND / BINS, (BINS, 1)), np.arange(-bin_of(OWN_PLACE), bin_of(OWN_PLACE) + 1)
        for direction in self.seated.values() if name else ():
            reaches[(bin_of(direction) + near) % BINS] = ANY_HAND / BINS * NOBODY
        return reaches

    def _changed(self) -> None:
        self._tables, self.version = {}, self.version + 1
