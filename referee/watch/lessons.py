"""The free labels of a game: a flip is by whoever's turn it is, and a pile is taken by whoever leads the next."""

from collections import Counter

from referee.rules.hint import Hint
from referee.watch.seats import Seats, Traits

IN_TURN, AS_JUDGED = 0.6, 0.3
"""The probability that a flip is by the player whose turn it is, and by the one to whom the watch gave it."""
LEADS = 0.8
"""The same for the arm that took the pile and the next leader. At times another player pushes it to them."""


class Lessons:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._taker: Traits | None = None

    def taken_by(self, arm: Traits | None) -> None:
        self._taker = arm

    def flipped(self, arm: Traits | None, player: str, hint: Hint) -> None:
        """`arm` is None unless one arm alone can have laid the card."""
        if arm:
            labels = Counter({player: AS_JUDGED}) + Counter({hint.turn or player: IN_TURN})
            self._seats.learn(arm, labels, flip=True)
            self._seats.note_flip(player, arm.direction)
        if self._taker:
            self._seats.learn(self._taker, {player: LEADS}, flip=False)
        self._taker = None
