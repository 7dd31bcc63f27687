"""Pools, along one arm's path, what tells whose it is: its direction, which hand it is, and its look."""

import cmath
import math
from collections import deque

import numpy as np

from referee.sight.sighting import Hand, Segmentation, Sighting
from referee.watch.looks import light_of, look_of
from referee.watch.model import logit
from referee.watch.seats import Evidence, Seats, Traits
from referee.watch.shoulders import bin_of

SHOULDER = 8.0
"""Card widths up an arm at which its direction from the pile is taken: about 50 cm."""
FADING, FAR_OFF = 2.0, 0.1
"""Seconds in which a step's weight in its arm's direction fades, and the weight of one that is not near the pile."""
SUREST_HAND = logit(0.95)
"""However many frames agree on a hand, they may all be wrong in the same way."""
LOOK_EVERY, LOOKS_KEPT = 0.2, 4
"""Seconds between two measurements of an arm's look, and how many of them its look is the mean of."""


class Clues:
    def __init__(self) -> None:
        self._seen = self._looked = -math.inf
        self._way, self._hand, self._judged_hands = 0j, 0.0, 0
        self._looks: deque[np.ndarray] = deque(maxlen=LOOKS_KEPT)
        self._look: np.ndarray | None = None
        self._traits: Traits | None = None
        self._evidence: tuple[object, Evidence] | None = None

    def add(self, t: float, hand: Hand, sighting: Sighting, near: bool) -> None:
        weight = (len(hand.cells) + 5) * (1 if near else FAR_OFF)  # a short stump of an arm points poorly
        self._way = self._way * math.exp((self._seen - t) / FADING) + way_of(hand, sighting) * weight
        self._seen, self._traits = t, None
        if hand.left != 0.5:
            self._hand, self._judged_hands = self._hand + logit(hand.left), self._judged_hands + 1
        if near and hand.covered < 0.5 and t >= self._looked + LOOK_EVERY:
            colours = sighting.segmentation.colours[cells_of(hand, sighting.segmentation)]
            self._looks.append(look_of(hand, colours, light_of(sighting.segmentation), sighting.card_width))
            self._looked, self._look = t, None

    @property
    def traits(self) -> Traits:
        if self._look is None and self._looks:
            looks = np.array(self._looks)
            counts = (seen := np.isfinite(looks)).sum(axis=0)
            self._look = np.where(seen, looks, 0).sum(axis=0) / np.where(counts, counts, np.nan)
        if self._traits is None:
            # Frames err together, so many are worth only their square root.
            hand = max(-SUREST_HAND, min(SUREST_HAND, self._hand / math.sqrt(self._judged_hands or 1)))
            self._traits = Traits(cmath.phase(self._way), 1 / (1 + math.exp(-hand)), self._look)
        return self._traits

    def evidence(self, seats: Seats) -> Evidence:
        """The arm's likelihoods. The same object comes back until the traits or the seats change noticeably."""
        traits = self.traits
        state = seats.version, bin_of(traits.direction), round(traits.left, 1), self._looked
        if not self._evidence or self._evidence[0] != state:
            self._evidence = state, seats.evidence(traits)
        return self._evidence[1]


def way_of(hand: Hand, sighting: Sighting) -> complex:
    """The unit vector from the zone's middle towards the shoulder of this hand."""
    way = hand.palm + hand.bearing * SHOULDER * sighting.card_width - sighting.zone.centre
    return way / (abs(way) or 1)


def cells_of(hand: Hand, segmentation: Segmentation) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of the hand's cells in that segmentation's grid."""
    cells = (hand.cells - complex(segmentation.view.left, segmentation.view.top)) / segmentation.cell
    x, y = (part.astype(int).clip(0, len(segmentation.surfaces) - 1) for part in (cells.real, cells.imag))
    return y, x
