"""A whole game as a table plays it, with a real deck and a clock, and no pictures."""

from collections import deque
from dataclasses import dataclass

from datasets.rng import Rng
from referee.rules.cards import DECK, Card
from referee.rules.events import Penalty, PileWon
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.plays import Flip, Landing, Payment, Pickup, Play, Scramble
from referee.rules.state import State, deal

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal")
Act = Flip | Scramble | Pickup | Payment


@dataclass(frozen=True)
class Lapses:
    """How often a table departs from the rules, each as a share of the occasions."""

    overruled: float = 0  # of good slaps: the pile goes to another hand than the one underneath
    unpaid: float = 0  # of penalties
    out_of_turn: float = 0  # of flips outside a challenge


SLAPPED = 0.85
"""Of combinations."""
BAD_SLAPS = 0.03
"""Of other cards."""
STILL_SLAPPING = 0.05
"""How keen a player with no cards is, beside one who has some."""
HESITATIONS = 0.04
"""Of flips: they come 1 to 4 s late."""
BREAKS = 0.01
"""Of piles: the next is led 5 to 30 s late."""


class PlayedGame:
    """`acts` is what hands did, and `history` is the game as the table agreed it."""

    def __init__(self, rng: Rng, lapses: Lapses) -> None:
        self._rng, self._lapses = rng, lapses
        names = NAMES[: rng.randint(2, len(NAMES))]
        self.history = History(deal(names, HouseRules()))
        self.acts: list[Act] = []
        deck = rng.sample(DECK, len(DECK))
        self._hands = {name: deque(deck[seat :: len(names)]) for seat, name in enumerate(names)}
        self._pile: list[Card] = []
        self._skill = {name: rng.lognormvariate(0, 0.6) for name in names}
        self._pace, self._t = rng.scale(0.6, 1.5), 1.0
        while not self._state.over:
            self._turn()

    @property
    def _state(self) -> State:
        return self.history.state

    def _turn(self) -> None:
        rng, state = self._rng, self._state
        player = state.turn
        if state.pile.cards and not state.challenge and rng.chance(self._lapses.out_of_turn):
            player = rng.choice([name for name, hand in self._hands.items() if hand])
        self._pile.append(self._hands[player].popleft())
        self._act(Flip(self._pile[-1], player, self._t))
        good = bool(self._state.pile.combos)
        if rng.chance(SLAPPED if good else BAD_SLAPS) and (good or not self._state.owed_to):
            self._slap(good)
        if owner := self._state.owed_to or (None if self._state.pile.cards else self._state.turn):
            self._t += rng.uniform(0.8, 1.6)
            self._act(Pickup(owner, self._t))
            self._t += rng.uniform(0.7, 2.5) + rng.chance(BREAKS) * rng.scale(5, 30)
        else:
            self._t += self._pace * rng.lognormvariate(0, 0.25) + rng.chance(HESITATIONS) * rng.uniform(1, 4)

    def _slap(self, good: bool) -> None:
        rng = self._rng
        keen = {name: skill * (1 if self._hands[name] else STILL_SLAPPING) for name, skill in self._skill.items()}
        quickest = sorted(keen, key=lambda name: rng.expovariate(keen[name]))
        names = quickest[: 1 + rng.chance(0.5 if good else 0.15)]
        self._t += rng.uniform(0.3, 0.8)
        times = (self._t, self._t + rng.scale(0.01, 0.3))
        self.acts.append(Scramble(tuple(map(Landing, names, times))))
        if good and rng.chance(self._lapses.overruled):
            names = [quickest[1], quickest[0]]
        unpaid = tuple(name for name in names if not good and self._hands[name] and rng.chance(self._lapses.unpaid))
        payers = self._agree(Scramble(tuple(map(Landing, names, times)), pardoned=unpaid))
        if not good:
            self._t += rng.scale(0.3, 2.5)
        for name in payers:
            self._t += rng.uniform(1, 3)
            self.acts.append(Payment(name, self._t, 1))

    def _act(self, act: Flip | Pickup) -> None:
        self.acts.append(act)
        self._agree(act)

    def _agree(self, play: Play) -> list[str]:
        """Moves the cards, and returns who paid a penalty."""
        payers = []
        for event in self.history.play(play):
            if isinstance(event, Penalty):
                self._pile += [self._hands[event.player].popleft() for _ in range(event.cards)]
                payers.append(event.player)
            elif isinstance(event, PileWon):
                self._hands[event.player] += self._rng.sample(self._pile, len(self._pile))
                self._pile = []
        return payers
