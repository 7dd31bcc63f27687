"""The free labels of a game: a flip is by whoever's turn it is, and a pile is taken by whoever leads the next."""

from collections import Counter

from referee.rules.hint import Hint
from referee.rules.plays import Completion, Pickup, Report, Scramble
from referee.watch.arms import Arms
from referee.watch.seats import Seats, Traits

IN_TURN, AS_JUDGED = 0.6, 0.3
"""The probability that a flip is by the player whose turn it is, and by the one to whom the watch gave it."""
LEADS = 0.8
"""The same for the arm that took the pile and the next leader. At times another player pushes it to them."""
SEATED = 0.9
"""The probability that a slap is by some player. It has no label, but it shows where other hands come from."""


class Lessons:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._taker: Traits | None = None

    def forget_the_pile(self) -> None:
        """The seats have changed, or are in doubt, since it was taken."""
        self._taker = None

    def reached(self, report: Report, arms: Arms) -> None:
        """Takes any report but a flip."""
        if isinstance(report, Pickup):
            taker = arms.last_on_pile()
            self._taker = taker.traits if taker else None
        elif isinstance(report, Scramble | Completion):
            hands = report.hands if isinstance(report, Scramble) else report.scramble.hands[1:]
            anybody = dict.fromkeys(self._seats.players, SEATED / len(self._seats.players))
            for arm in [arms.at_the_pile(hand.player, hand.t or 0) for hand in hands]:
                if arm:
                    self._seats.learn(arm.traits, anybody, flip=False)

    def flipped(self, arm: Traits | None, player: str, hint: Hint) -> None:
        """`arm` is None unless one arm alone can have laid the card."""
        if arm:
            labels = Counter({player: AS_JUDGED}) + Counter({hint.turn or player: IN_TURN})
            self._seats.learn(arm, labels, flip=True)
            self._seats.note_flip(player, arm.direction)
        if self._taker:
            self._seats.learn(self._taker, {player: LEADS}, flip=False)
        self._taker = None
