"""Plays a game by the rules, and has the stage act it out."""

from collections import deque
from dataclasses import dataclass

from datasets.dice import Dice
from datasets.simulator.stage import Stage
from referee.rules.cards import DECK, JOKER, Card
from referee.rules.events import Penalty, PileWon
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.plays import Flip, Landing, Pickup, Play, Scramble
from referee.rules.state import State, deal


@dataclass(frozen=True)
class Habits:
    pace: float = 0.9
    """Seconds from one flip to the next."""
    looseness: float = 0.25
    """Card widths by which flips scatter."""
    contested: float = 0.85
    """The share of slaps with more than one hand."""
    mistakes: float = 0.05
    """The chance that a card which is no combination is slapped."""
    fidgets: float = 0.15
    """The chance of a feint, a hover, a lean or a squaring after a flip."""


class Script:
    def __init__(self, dice: Dice, names: list[str], rules: HouseRules, habits: Habits, seconds: float) -> None:
        self.dice, self.habits = dice, habits
        self.stage, self.history = Stage(dice, names), History(deal(names, rules))
        deck = dice.sample([*DECK, *[JOKER] * rules.jokers], rules.deck_size)
        self._held = {name: deque(deck[seat :: len(names)]) for seat, name in enumerate(names)}
        self._lying: list[Card] = []
        t = self.stage.deal(0.2) + 0.8
        while t < seconds and not self.state.over:
            t = self._turn(t)
        self.seconds = t + 0.5

    @property
    def state(self) -> State:
        return self.history.state

    def _play(self, play: Play) -> None:
        for event in self.history.play(play):
            if isinstance(event, Penalty):
                self._lying += [self._held[event.player].popleft() for _ in range(event.cards)]
            elif isinstance(event, PileWon):
                self._held[event.player] += self._lying
                self._lying = []

    def _turn(self, t: float) -> float:
        """One flip that lands at `t`, and all that comes of it. Returns when the next can land."""
        dice, habits, name = self.dice, self.habits, self.state.turn
        if dice.chance(0.02) and self._lying and not self.state.challenge:
            name = dice.choice([player for player, cards in self._held.items() if cards])
        card = self._held[name].popleft()
        self._lying.append(card)
        t = self.stage.flip(
            name, str(card), t, min(0.24 + habits.pace * 0.1, dice.uniform(0.22, 0.45)), habits.looseness
        )
        self._play(Flip(card, name, t))
        if self.state.pile.combos or dice.chance(habits.mistakes):
            t = self._scramble(t)
        elif dice.chance(habits.fidgets):
            t = self._fidget(t, name)
        if self.state.owed_to:
            return self._collect(self.state.owed_to, t + dice.uniform(0.5, 0.9))
        if self.state.challenge and self.state.turn == name and dice.chance(0.4):
            return t + max(0.27, habits.pace * dice.uniform(0.3, 0.6))
        return t + max(0.4, habits.pace * dice.scale(0.7, 1.4))

    def _scramble(self, flipped: float) -> float:
        dice, stage, good = self.dice, self.stage, bool(self.state.pile.combos)
        able = [name for name in self.state.names if good or name != self.state.owed_to]
        count = dice.choice([2, 2, 2, 3, 3, 4]) if dice.chance(self.habits.contested if good else 0.2) else 1
        t, hands = flipped + dice.scale(0.24, 0.7), list[Landing]()
        first = t
        for name in dice.sample(able, min(count, len(able))):
            stage.slap(name, t, may_bounce=bool(hands) or not good)
            hands.append(Landing(name, t))
            t = min(t + dice.scale(0.01, 0.25), (t + first + 0.5) / 2)
        stage.jolt(first)
        self._play(Scramble(tuple(hands)))
        t += dice.uniform(0.3, 0.6)
        for hand in reversed(hands[good:]):
            t = stage.withdraw(hand.player, t) - 0.2
        if good:
            return stage.take(hands[0].player, t + 0.25) + dice.uniform(0, 0.4)
        for hand in hands:
            if dice.chance(0.85):
                t = stage.burn(hand.player, t + 0.6)
        return t + 0.3

    def _fidget(self, t: float, flipper: str) -> float:
        dice, kind = self.dice, self.dice.random()
        name = dice.choice([name for name in self.state.names if name != flipper])
        if kind < 0.5:
            self.stage.feint(name, t + dice.uniform(0.1, 0.3))
            return t + 0.5
        if kind < 0.62:
            return self.stage.hover(name, t + 0.3, dice.uniform(0.5, 1.8))
        if kind < 0.72:
            self.stage.lean(name, t)
            return t
        return t if self.state.owed_to else self.stage.square(name, t + 0.4)

    def _collect(self, winner: str, t: float) -> float:
        dice, stage = self.dice, self.stage
        pusher = dice.choice([name for name in self.state.names if name != winner]) if dice.chance(0.12) else None
        t = stage.reach(pusher or winner, t) + dice.uniform(0, 0.15)
        gone = stage.take(pusher or winner, t, winner if pusher else None)
        self._play(Pickup(winner, t))
        return gone + (0.35 if dice.chance(0.2) and not pusher else dice.uniform(0.7, 1.2))
