"""All that the watch knows at one moment, from which every question's features are taken."""

import math
from collections import deque
from functools import cached_property

import numpy as np

from referee.rules.hint import Hint
from referee.sight.sighting import Sighting
from referee.watch.arms import Arm, Arms
from referee.watch.background import Background
from referee.watch.model import Decision, Estimator, Features, Odds, lapse, logit
from referee.watch.pile import Pile
from referee.watch.seats import Seats
from referee.watch.tracks import Readings, Tracks

DROPOUT = 0.18
"""A longer gap between two frames than this many seconds is a dropout, and no slow camera's."""
SAME_FLIP = 0.4
"""Seconds between a card and the visit that laid it."""
DELIVERY = 0.5
"""Seconds before a card shows in which its hand was near it."""
AT_CARD, NEARER = 1.5, 0.5
"""Card widths from a card's middle within which fingers can have laid it, and by which they must beat all others."""


class Scene:
    def __init__(self, t: float, sighting: Sighting, hint: Hint, seats: Seats, estimator: Estimator) -> None:
        self.t, self.sighting, self.hint, self.estimator = t, sighting, hint, estimator
        self.frame_gap = 1 / 30
        self.arms, self.tracks = Arms(seats), Tracks()
        self.pile, self.background = Pile(t, sighting.zone.centre), Background(t, sighting.segmentation)
        self.scrambled = -math.inf
        self.owing: dict[str, float] = {}
        """When each player last slapped a pile that had no combination."""
        self.blind: deque[tuple[float, float]] = deque(maxlen=600)
        """The times of frames, each with the seconds before it in which a card could have landed unseen."""
        self.flip_visits: deque[tuple[float, float]] = deque(maxlen=20)
        self.open_flip_visits: list[tuple[float, float]] = []
        """When each visit was, judged or not yet, and how likely it was a flip."""
        self.flips_seen: deque[tuple[bool, Readings]] = deque(maxlen=8)
        """For each of the last few flips, whether a hand was seen at the card, and how the card was read."""
        self.decisions: list[Decision] = []
        """The decisions that were made in this frame."""

    def see(self, t: float, sighting: Sighting, hint: Hint) -> None:
        self.frame_gap = t - self.t or self.frame_gap
        self.t, self.sighting, self.hint, self.decisions = t, sighting, hint, []
        self.__dict__.pop("contrast", None)
        if self.frame_gap > DROPOUT:
            self.blind.append((t, self.frame_gap))
        self.arms.seats.see(sighting, hint.owners, hint.freed)
        self.arms.see(t, sighting, self.pile.gap)
        self.tracks.see(t, sighting)
        self.background.see(t, sighting.segmentation)

    @property
    def width(self) -> float:
        return self.sighting.card_width

    @cached_property
    def contrast(self) -> np.ndarray:
        return self.background.contrast(self.sighting.segmentation)

    def flip_visit_since(self, since: float) -> float:
        """The highest probability that a hand has flipped a card since then which is not on the pile."""
        visits = [(t, p) for t, p in (*self.flip_visits, *self.open_flip_visits) if t > since]
        return max((p for t, p in visits if all(abs(card.t - t) > SAME_FLIP for card in self.pile.cards)), default=0)

    def flipping_arm(self, t: float) -> Arm | None:
        """The arm that laid the top card then, if one alone can have."""
        if not (top := self.pile.top):
            return None
        nearest = self.arms.nearest(top.outline.centre, t - DELIVERY, t + 0.1)
        gaps = sorted(gap / self.width for gap, _ in nearest.values())
        if not gaps or gaps[0] > AT_CARD or (len(gaps) > 1 and gaps[1] < gaps[0] + NEARER):
            return None
        return min(nearest, key=lambda arm: nearest[arm][0])

    def decide(self, what: str, *odds: Odds) -> None:
        self.decisions.append(Decision(what, odds))

    def sight_features(self) -> Features:
        """How well hands and cards have been seen on this table, and so what it means when one is not."""
        count = len(self.flips_seen) + 1
        return {
            "lately: hands were seen": (0.8 + sum(hand for hand, _ in self.flips_seen)) / count,
            "lately: ranks were sure": (4 + sum(logit(each.pooled.confidence) for _, each in self.flips_seen)) / count,
            "lately: suits were sure": (4 + sum(logit(each.pooled.suits.max()) for _, each in self.flips_seen)) / count,
        }

    def game_features(self, t: float) -> Features:
        """Where the game stands, which any question may take as a prior."""
        hint = self.hint
        return {
            "game: pile is empty": not hint.pile,
            "game: pile is owed": hint.owed,
            "game: slap is legal": hint.slappable,
            "since scramble": lapse(t - self.scrambled),
            "since bad slap": lapse(t - max(self.owing.values(), default=-math.inf)),
            "frame gap": lapse(self.frame_gap),
        }
