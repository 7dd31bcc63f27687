"""What a camera that errs reports of a table's acts."""

from dataclasses import dataclass, replace

from datasets.plays.table import Act
from datasets.rng import Rng
from referee.rules.cards import DECK, UNREAD
from referee.rules.plays import Doubt, Flip, Landing, Payment, Pickup, Report, Scramble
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
    far_flipper: float = 0  # flips, charged to any player
    missed_hands: float = 0  # of the two in a race
    wrong_slapper: float = 0  # times its own doubt: the first hand is charged to another player
    doubted: float = 0  # slaps on cards that it has missed or misread, and half as many others: nobody is fined
    invented: float = 0  # flips that are followed by a flip, slap, pickup or payment that never was
    blind: float = 0  # flips at which it loses sight of the pile, for up to four acts
    waited: float = 0  # flips after a pause of 2 s: the table was waiting until it could see again


class FaultyCamera:
    def __init__(self, rng: Rng, faults: Faults) -> None:
        self._rng, self._faults = rng, faults
        self._blind_for: int | None = None  # acts
        self._missed = 0  # flips in that spell
        self._flips_right = 0  # in a row
        self._last_act = 0.0

    def reports(self, act: Act, state: State) -> list[Report]:
        """As `see`, with blind spells and what it invents."""
        rng, faults, t = self._rng, self._faults, act.t or 0
        paused, self._last_act = t - self._last_act > 2, t
        if self._blind_for is None and isinstance(act, Flip):
            if rng.chance(faults.blind):
                self._blind_for, self._missed = rng.choice((0, 1, 1, 2, 3, 4)), 0
            elif paused and rng.chance(faults.waited):
                self._blind_for, self._missed = 0, 0
        if self._blind_for:
            self._blind_for, self._missed = self._blind_for - 1, self._missed + isinstance(act, Flip)
            return []
        reports: list[Report] = [] if self._blind_for is None else [Doubt("a blind spell", t, self._missed > 2)]
        self._blind_for, seen = None, self.see(act, state)
        if isinstance(act, Flip):
            right = isinstance(seen, Flip) and seen.card == act.card
            self._flips_right = self._flips_right + 1 if right else 0
        elif isinstance(seen, Scramble) and not state.pile.combos:
            seen = replace(seen, doubtful=rng.chance(faults.doubted / (1 if self._flips_right < 3 else 2)))
        reports += [seen] if seen else []
        if isinstance(act, Flip) and rng.chance(faults.invented):
            reports.append(self._invented(rng.choice(state.names), t + 0.25))
        return reports

    def _invented(self, player: str, t: float) -> Report:
        rng, sure = self._rng, self._sure(False)
        slap = Scramble((Landing(player, t),), doubtful=rng.chance(self._faults.doubted), sure=sure)
        flip = Flip(rng.choice(DECK), player, t, 1 - rng.scale(0.1, 0.5))
        return rng.choice((flip, flip, slap, slap, Pickup(player, t, sure), Payment(player, t, sure)))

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
                return self._scramble(act, state)
            case Pickup(taker) if not rng.chance(faults.missed_pickups):
                if rng.chance(faults.wrong_taker):
                    taker = rng.choice([name for name in state.names if name != taker])
                return Pickup(None if rng.chance(faults.no_taker) else taker, act.t, self._sure(True))
            case Payment() if not rng.chance(faults.unseen_payments):
                return replace(act, sure=rng.uniform(0.5, 1))
        return None

    def _scramble(self, scramble: Scramble, state: State) -> Scramble:
        rng, faults, hands, sure = self._rng, self._faults, scramble.hands, self._sure(True)
        if hands[1:] and rng.chance(faults.missed_hands):
            hands = (rng.choice((hands[0], *hands)),)
            sure = self._sure(hands[0] == scramble.hands[0])
        elif rng.chance(faults.wrong_slapper * (1 - sure)):
            names = [hand.player for hand in hands[::-1]] if hands[1:] else [rng.choice(state.names)]
            hands = tuple(replace(hand, player=name) for hand, name in zip(hands, names, strict=True))
        return Scramble(hands, sure=sure)

    def _flip(self, flip: Flip, state: State) -> Flip:
        rng, faults, card, player = self._rng, self._faults, flip.card, flip.player
        if rng.chance(faults.misread):
            card = UNREAD if rng.chance(0.25) else rng.choice([other for other in DECK if other.rank != card.rank])
        if rng.chance(faults.wrong_flipper):
            player = state.names[(state.names.index(player or "") + rng.choice((-1, 1))) % len(state.names)]
        elif rng.chance(faults.far_flipper):
            player = rng.choice(state.names)
        elif rng.chance(faults.misled):
            player = state.turn
        return Flip(card, player, flip.t, self._sure(card in (flip.card, UNREAD)))

    def _sure(self, right: bool) -> float:
        """A wrong report is less sure on the whole, but the two overlap."""
        return 1 - (self._rng.scale(0.001, 0.15) if right else self._rng.scale(0.01, 0.5))
