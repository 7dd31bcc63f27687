"""The free labels of a game: a flip is by whoever's turn it is, and a pile is taken by whoever leads the next."""

from collections.abc import Mapping
from dataclasses import replace

from referee.rules.hint import Hint
from referee.rules.plays import Completion, Landing, Pickup, Report, Scramble
from referee.watch import costs
from referee.watch.arms import Arms
from referee.watch.seats import Seats, Traits

IN_TURN, AS_JUDGED = 0.6, 0.3
"""The probability that a flip is by the player whose turn it is, and by the one to whom the watch gave it."""
LEADS = 0.8
"""The probability that the arm which took the pile is the next leader's. At times another pushes it to them."""
SEATED = 0.9
"""The probability that a slap is by some player. A slap has no label, but it shows where other hands come from."""

Lesson = tuple[Traits, Mapping[str, float], bool]
"""The arguments of `Seats.learn`."""


class Lessons:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._taker: Traits | None = None
        self._unconfirmed: list[Lesson] = []

    def forget_the_pile(self) -> None:
        """Drops what the last pile would teach, since the seats have changed or are in doubt."""
        self._taker, self._unconfirmed = None, []

    def reached(self, report: Report, arms: Arms) -> None:
        """Takes any report but a flip."""
        if isinstance(report, Pickup):
            taker = arms.last_on_pile()
            self._taker = taker.traits if taker else None
        elif isinstance(report, Scramble | Completion):
            hands = _clearest(report) if isinstance(report, Scramble) else _clearest(report.scramble)[1:]
            anybody = dict.fromkeys(self._seats.players, SEATED / len(self._seats.players))
            for arm in [arms.at_the_pile(hand.player, hand.t or 0) for hand in hands]:
                if arm:
                    self._seats.learn(replace(arm.traits, look=None), anybody, flip=False)  # it may be in a stack

    def flipped(self, arm: Traits | None, player: str, hint: Hint) -> None:
        """`arm` is None unless one arm alone can have laid the card.

        Who leads follows from the referee's own ruling on the pile, so that waits until the next flip bears it out.
        """
        lessons = self._unconfirmed if player == hint.turn else []
        labels = {player: AS_JUDGED}
        labels[hint.turn or player] = labels.get(hint.turn or player, 0) + IN_TURN
        own: list[Lesson] = [(arm, labels, True)] if arm else []
        taken: list[Lesson] = [(self._taker, {player: LEADS}, False)] if self._taker else []
        leads = bool(self._taker or hint.owed_to)
        self._unconfirmed, self._taker = own + taken if leads else [], None
        for lesson in lessons if leads else lessons + own:
            self._seats.learn(*lesson)
        if arm:
            self._seats.note_flip(player, arm.direction)


def _clearest(scramble: Scramble) -> list[Landing]:
    """Beside a clear bad slap, an unclear hand may have come for anything, so it teaches nothing about slaps."""
    return [hand for hand in scramble.hands if hand.odds and hand.odds.bad_slap > costs.CLEAR] or [*scramble.hands]
