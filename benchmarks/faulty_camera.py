"""What a camera that errs reports of a table's acts."""

from dataclasses import dataclass, replace

from benchmarks.table import Act
from datasets.rng import Rng
from referee.rules.cards import DECK, UNREAD
from referee.rules.plays import Flip, Payment, Pickup, Scramble
from referee.rules.state import State


@dataclass(frozen=True)
class Faults:
    """Each as a share of the occasions."""

    dropped: float = 0  # flips
    misread: float = 0  # flips: a quarter as no card at all
    wrong_flipper: float = 0  # flips, charged to a neighbour
    misled: float = 0  # flips by another player than the game expects, charged to the one that it does
    missed_slaps: float = 0
    missed_pickups: float = 0
    wrong_taker: float = 0
    no_taker: float = 0
    unseen_payments: float = 0
    too_close: float = 0  # seconds between two hands below which their order can't be told


class FaultyCamera:
    def __init__(self, rng: Rng, faults: Faults) -> None:
        self._rng, self._faults = rng, faults

    def see(self, act: Act, state: State) -> Act | None:
        """`state` is the referee's, which the real watch also takes as a hint."""
        rng, faults = self._rng, self._faults
        match act:
            case Flip() if not rng.chance(faults.dropped):
                return self._flip(act, state)
            case Scramble(hands) if not rng.chance(faults.missed_slaps):
                if hands[1:] and (hands[1].t or 0) - (hands[0].t or 0) < faults.too_close:
                    first, second = rng.sample([hand.player for hand in hands], 2)
                    hands = replace(hands[0], player=first), replace(hands[1], player=second)
                    return Scramble(hands, (first, second), sure=self._sure(True))
                return replace(act, sure=self._sure(True))
            case Pickup(taker) if not rng.chance(faults.missed_pickups):
                if rng.chance(faults.wrong_taker):
                    taker = rng.choice([name for name in state.names if name != taker])
                return Pickup(None if rng.chance(faults.no_taker) else taker, act.t, self._sure(True))
            case Payment() if not rng.chance(faults.unseen_payments):
                return replace(act, sure=rng.uniform(0.5, 1))
        return None

    def _flip(self, flip: Flip, state: State) -> Flip:
        rng, faults, card, player = self._rng, self._faults, flip.card, flip.player
        if rng.chance(faults.misread):
            card = UNREAD if rng.chance(0.25) else rng.choice([other for other in DECK if other.rank != card.rank])
        if rng.chance(faults.wrong_flipper):
            player = state.names[(state.names.index(player or "") + rng.choice((-1, 1))) % len(state.names)]
        elif rng.chance(faults.misled):
            player = state.turn
        return Flip(card, player, flip.t, self._sure(card in (flip.card, UNREAD)))

    def _sure(self, right: bool) -> float:
        """A wrong report is less sure on the whole, but the two overlap."""
        return 1 - (self._rng.scale(0.001, 0.15) if right else self._rng.scale(0.01, 0.5))
