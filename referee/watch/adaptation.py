"""What the watch can be told of one table before play: its players' arms, and how a slap looks there."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest

import numpy as np

from referee.watch.model import Estimator, Features, Odds
from referee.watch.questions import Purpose, Question
from referee.watch.seats import Seats, Traits

PROMPTED = 0.9
"""The probability that an example is of the player who was asked for it."""


@dataclass(frozen=True)
class Example:
    """One reach of a player."""

    way: float
    """Radians from their seat to where the arm came from."""
    left: float
    look: tuple[float, ...]
    """As in `Looks`, or empty if no part of the arm was in view."""
    flip: bool

    @classmethod
    def of(cls, arm: Traits, seat: float, flip: bool) -> "Example":
        look = () if arm.look is None else tuple(arm.look.round(3).tolist())
        return cls(round(math.remainder(arm.direction - seat, math.tau), 3), round(arm.left, 3), look, flip)

    def traits(self, seat: float) -> Traits:
        return Traits(seat + self.way, self.left, np.array(self.look) if self.look else None)


@dataclass(frozen=True)
class Adaptation:
    examples: Mapping[str, tuple[Example, ...]] = field(default_factory=dict)
    touch: float = 0
    """Is added to the log odds of a slap."""
    may_fine: bool = True

    def teach(self, seats: Seats) -> None:
        """The players take turns, so that nobody's arms are learned while the neighbour's are still unknown."""
        seated = {name: own for name, own in self.examples.items() if name in seats.seated}
        for examples in zip_longest(*seated.values()):
            for name, example in zip(seated, examples, strict=True):
                if example:
                    seats.learn(example.traits(seats.directions[name]), {name: PROMPTED}, example.flip)


@dataclass(frozen=True)
class WithTouch:
    """A model whose odds of a slap are shifted. They never rise on a pile where a slap would be fined."""

    model: Estimator
    touch: float

    def weigh(self, question: Question, features: Features, subject: object) -> Odds:
        odds = self.model.weigh(question, features, subject)
        if question is not Question.PURPOSE or (self.touch > 0 and not features["game: slap is legal"]):
            return odds
        shifted = {**odds.of, Purpose.SLAP: odds.of[Purpose.SLAP] * math.exp(self.touch)}
        return replace(odds, of={each: share / sum(shifted.values()) for each, share in shifted.items()})
