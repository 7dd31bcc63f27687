"""Notices that the camera has been turned round by hand.

`TurnDetector` sees only a picture that turns exactly, from one frame to the next. After any other half turn each arm
comes from the seat opposite, which is weighed here against the seats as they are set.
"""

import math
from dataclasses import replace

import cv2
import numpy as np

from referee.rules.hint import Hint
from referee.sight.labels import Surface
from referee.sight.sighting import Segmentation
from referee.watch.focus import is_still
from referee.watch.seats import FITS, Seats, Traits
from referee.watch.shoulders import apart

UNPROMPTED, PROMPTED, BELIEVED = -7.0, -1.0, 1.0
"""Log odds of a half turn: before any flip, once the table looks turned, and from which the seats are moved."""
SUSPECTED = -5.0
"""From these log odds of a half turn, the seats learn nothing until the question is settled."""
MOST_A_FLIP = 3.9
"""One flip adds at most these log odds, so a half turn takes three flips or more unless the table looks turned."""
FADING = 0.3
"""The log odds that each turn of play takes off, so that a suspicion which no arm can settle passes."""
OUT_OF_TURN = 0.04
"""The share of flips by another player than the game expects."""
EVERY = 0.3
"""Seconds between two views of the table at rest."""
CHANGED, BETTER = 4.0, 0.55
"""A view looks turned if it differs from the last by CHANGED levels, and by only BETTER of that when turned round."""
SLIP, TWISTS = 4, (-16, -8, 0, 8, 16)
"""The cells and the degrees by which a camera that was turned by hand may be off."""


class HalfTurn:
    def __init__(self, seats: Seats) -> None:
        self._seats, self._odds, self._prompted = seats, UNPROMPTED, False
        self._last: Segmentation | None = None
        self._at_rest: tuple[float, Segmentation] | None = None
        self._flipped_from: float | None = None

    @property
    def suspected(self) -> bool:
        """Whether the flips may be going to the wrong names, so that nothing should be learned from them."""
        return self._odds > SUSPECTED

    def see(self, t: float, now: Segmentation) -> None:
        last, self._last = self._last, now
        if (self._at_rest and t < self._at_rest[0] + EVERY) or not is_still(now, last):
            return
        before, self._at_rest = self._at_rest, (t, now)
        if before and not is_still(now, before[1]) and _looks_turned(before[1], now):
            self._prompted, self._flipped_from = not self._prompted, None
            self._odds = PROMPTED if self._prompted else UNPROMPTED

    def shown_by(self, arm: Traits, hint: Hint) -> bool:
        """Takes the arm that has just flipped, and says whether the seats must go round."""
        prompted, self._prompted = self._prompted, False
        last, self._flipped_from = self._flipped_from, arm.direction
        # One player's flips count once in a row, or whoever takes a jumper off and pays an ace would turn the table.
        if last is not None and apart(last, arm.direction) < FITS / 2:
            return False
        if not prompted and not self._seats.has_learned([n for n in hint.players if n not in hint.empty_handed]):
            return False
        as_set, turned = self._fits(arm, 0), self._fits(arm, math.pi)
        self._odds += max(-MOST_A_FLIP, min(MOST_A_FLIP, math.log(turned.sum() / as_set.sum()) - FADING))
        # Only the first flip can be held against the order of play: after it, the game follows the names that it got.
        if prompted and hint.turn in hint.players:
            turn = hint.players.index(hint.turn)
            in_turn = [OUT_OF_TURN + each[turn] / each.sum() for each in (as_set, turned)]
            self._odds += math.log(in_turn[1] / in_turn[0])
        shown = self._odds > BELIEVED
        self._odds = UNPROMPTED if shown else max(UNPROMPTED, self._odds)
        return shown

    def _fits(self, arm: Traits, turn: float) -> np.ndarray:
        """How well the arm fits each player, if the camera has been turned by about that angle."""
        twisted = (replace(arm, direction=arm.direction + turn + math.radians(twist)) for twist in TWISTS)
        chances = [self._seats.chances(self._seats.evidence(each, flip=True)) for each in twisted]
        return np.asarray(np.sum(chances, axis=(0, 2)))


def _looks_turned(before: Segmentation, now: Segmentation) -> bool:
    then, seen = _without_arms(before), _without_arms(now)
    if (moved := now.cells_from(before)) is not None:  # the cards' size has been measured anew meanwhile
        then = cv2.warpPerspective(then, moved, seen.shape)
    if (same := _misfit(then, seen)) < CHANGED:
        return False
    side = len(then)
    turns = (cv2.getRotationMatrix2D(((side - 1) / 2, (side - 1) / 2), 180 + twist, 1) for twist in TWISTS)
    return any(_misfit(cv2.warpAffine(then, turn, (side, side)), seen) < BETTER * same for turn in turns)


def _without_arms(segmentation: Segmentation) -> np.ndarray:
    """The green of each cell against the table's, and none where an arm is, since that may have moved."""
    green = segmentation.colours[..., 1].astype(np.float32)
    table = cv2.mean(green, (segmentation.surfaces == Surface.TABLE).view(np.uint8))[0]
    return np.asarray(cv2.GaussianBlur((green - table) * (segmentation.surfaces != Surface.ARM), (3, 3), 0))


def _misfit(then: np.ndarray, now: np.ndarray) -> float:
    """The root mean square difference in levels, at the best shift."""
    middle = then[SLIP:-SLIP, SLIP:-SLIP]
    return math.sqrt(max(0, float(cv2.matchTemplate(now, middle, cv2.TM_SQDIFF).min())) / middle.size)
