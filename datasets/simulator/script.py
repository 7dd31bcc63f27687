"""Plays a game by the rules, and has the stage act it out."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from datasets.rng import Rng
from datasets.simulator import fidgets
from datasets.simulator.habits import Habits
from datasets.simulator.reaches import any_reach
from datasets.simulator.stage import BACK, Stage
from referee.rules.cards import DECK, JOKER, RANKS, Card
from referee.rules.events import Penalty, PileWon, Slap
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.plays import Flip, Landing, Pickup, Play, Scramble
from referee.rules.state import State, deal
from referee.watch.questions import Purpose


class Script:
    def __init__(self, rng: Rng, names: list[str], rules: HouseRules, habits: Habits, seconds: float) -> None:
        self.rng, self.habits = rng, habits
        self.stage, self.history = Stage(rng, names, habits), History(deal(names, rules))
        deck = rng.sample([*DECK, *[JOKER] * rules.jokers], rules.deck_size)
        self._held = {name: deque(deck[seat :: len(names)]) for seat, name in enumerate(names)}
        self._lying: list[Card] = []
        self._overruled: dict[float | None, str] = {}
        t = self.stage.deal(0.2) + 0.8
        while t < seconds and not self.state.over:
            t = self._turn(t)
        self.seconds = t + 0.5

    @property
    def state(self) -> State:
        return self.history.state

    def truth(self) -> Iterator[dict[str, Any]]:
        """The events. Where the table overruled, the slaps are as the hands landed and the pile is as it went."""
        for event in self.history.events():
            overruled = isinstance(event, Slap) and event.t in self._overruled
            yield event.as_json() | ({"player": self._overruled[event.t]} if overruled else {})

    def _play(self, play: Play) -> None:
        for event in self.history.play(play):
            if isinstance(event, Penalty):
                self._lying += [self._held[event.player].popleft() for _ in range(event.cards)]
            elif isinstance(event, PileWon):
                self._held[event.player] += self._lying
                self._lying = []

    def _turn(self, t: float) -> float:
        """One flip that lands at `t`, and all that comes of it. Returns when the next can land."""
        rng, habits, name = self.rng, self.habits, self.state.turn
        if rng.chance(0.02) and self._lying and not self.state.challenge:
            name = rng.choice([player for player, cards in self._held.items() if cards])
        held, pile, under = self._held[name], self.state.pile.cards, self.state.pile.combos
        oversights = max(habits.oversights, habits.hurried)
        card = (
            min(held, key=lambda each: _unlikeness(each, pile[-1]))
            if pile and rng.chance(habits.lookalikes)
            else held[0]
        )
        held.remove(card)
        self._lying.append(card)
        t = self.stage.flip(name, str(card), t, rng.uniform(0.22, 0.22 + 0.25 * habits.pace))
        self._play(Flip(card, name, t))
        flipped, raced = t, bool(under) and bool(habits.hurried) and rng.chance(0.5)
        if raced or rng.chance(1 - oversights if self.state.pile.combos else habits.mistakes):
            t = self._scramble(t, raced)
        elif rng.chance(habits.flinches):
            t = max(self._flinch(each, t) for each in rng.sample(self.state.names, rng.choice([1, 1, 1, 2])))
        elif rng.chance(habits.fidgets):
            t = self._fidget(t, name)
        if self.state.owed_to:
            return self._collect(self.state.owed_to, t + rng.uniform(0.4, 1.1))
        if t == flipped and self.state.turn != name and rng.chance(habits.hurried):
            return t + rng.uniform(0.25, 0.5)
        if self.state.challenge and self.state.turn == name and rng.chance(0.4):
            return t + max(0.4 + habits.linger, habits.pace * rng.uniform(0.4, 0.8))
        return t + max(0.35 + habits.linger, habits.pace * rng.scale(0.7, 1.4))

    def _flinch(self, name: str, flipped: float) -> float:
        own_card = name == self.state.pile.flipped_by
        return fidgets.flinch(self.stage, name, flipped + self.rng.scale(*self.habits.reaction) + 0.15 * own_card)

    def _scramble(self, flipped: float, raced: bool) -> float:
        """`raced`: the hands were on their way to the card before, and this one got in first."""
        rng, stage, habits, good = self.rng, self.stage, self.habits, bool(self.state.pile.combos)
        flipper = self.state.pile.flipped_by
        able = [
            name for name in self.state.names if (good or name != self.state.owed_to) and (name != flipper or not raced)
        ]
        count = rng.choice([2, 2, 2, 3, 3, 4]) if rng.chance(habits.contested if good else 0.2) else 1
        delay = rng.uniform(0.12, 0.3) if raced else rng.scale(*habits.reaction) * (2.2 if rng.chance(0.08) else 1)
        names, hands, used = rng.sample(able, min(count, len(able))), list[Landing](), {}
        if not names:
            return flipped
        first = t = flipped + delay + 0.1 * (names[0] == flipper)
        for name in names:
            t = max(t, flipped + 0.25) if name == flipper else t
            used[name], reach = stage.either_hand(name), any_reach(rng, touches=True)
            stage.dash(name, used[name], t, reach)
            if (hands or not good) and reach.dwell < 0.2:
                stage.withdraw(name, t + reach.dwell, rng.uniform(0.15, 0.35), used.pop(name))
            hands.append(Landing(name, t))
            t = min(t + (habits.gap or rng.scale(0.01, 0.25)), (t + first + 0.5) / 2)
        stage.jolt(first)
        for name in (
            name for name in able if name not in names and name != flipper and rng.chance(habits.flinches / 2)
        ):
            fidgets.flinch(stage, name, first + rng.uniform(-0.1, 0.3), short=rng.chance(0.4))
        if good and len(hands) > 1 and rng.chance(habits.overrules):
            hands[:2] = Landing(names[1], hands[0].t), Landing(names[0], hands[1].t)
            self._overruled |= {hands[0].t: names[0], hands[1].t: names[1]}
        burned, unpaid = len(self._lying), tuple(name for name in names if not good and rng.chance(0.15))
        self._play(Scramble(tuple(hands), pardoned=unpaid))
        t += rng.uniform(0.15, 0.7)
        for name in (hand.player for hand in reversed(hands[good:]) if hand.player in used):
            t = stage.withdraw(name, t, rng.uniform(0.25, 0.45), used[name]) - 0.2
        if good:
            winner = hands[0].player
            t = t if winner in used else stage.reach(winner, t + 0.3, Purpose.COLLECT)
            return stage.take(winner, t + 0.25, hand=used.get(winner)) + rng.uniform(0.45, 1)
        payers = [event.player for event in self.history.steps[-1].events if isinstance(event, Penalty)]
        for name, card in zip(payers, self._lying[burned:], strict=False):
            face = str(card) if rng.chance(habits.face_up_penalties) else BACK
            t = stage.burn(name, t + rng.uniform(0.4, 1), face)
        if not self.state.owed_to and rng.chance(habits.splay * 2.5):
            t = fidgets.square(stage, rng.choice(self.state.names), t + rng.uniform(0.2, 0.6))
        return t + 0.3

    def _fidget(self, t: float, flipper: str) -> float:
        rng, stage = self.rng, self.stage
        name = rng.choice([name for name in self.state.names if name != flipper])
        if rng.chance(self.habits.squares) and not self.state.owed_to:
            name = rng.choice([name, name, flipper])
            return fidgets.square(stage, name, t + rng.uniform(0.6 if name == flipper else 0.35, 1.3))
        kind = rng.random()
        if kind < 0.5:
            return fidgets.feint(stage, name, t + rng.uniform(0.1, 0.3))
        if kind < 0.65:
            return fidgets.hover(stage, name, t + 0.3, rng.uniform(0.5, 2))
        return rng.choice([fidgets.lean, fidgets.hide, fidgets.hide, fidgets.reach_across])(stage, name, t + 0.3)

    def _collect(self, winner: str, t: float) -> float:
        rng, stage = self.rng, self.stage
        pusher = rng.choice([name for name in self.state.names if name != winner]) if rng.chance(0.12) else None
        t = stage.reach(pusher or winner, t, Purpose.PUSH if pusher else Purpose.COLLECT, rng.uniform(-0.1, 0.7))
        t += rng.uniform(0, 0.15 if pusher else 0.5)
        gone = stage.take(pusher or winner, t, winner if pusher else None)
        self._play(Pickup(winner, t))
        return gone + (0.45 if rng.chance(0.2) and not pusher else rng.uniform(0.7, 1.2))


def _unlikeness(one: Card, other: Card) -> float:
    if one.rank not in RANKS or other.rank not in RANKS:
        return len(RANKS)
    other_colour = (one.suit in ("H", "D")) != (other.suit in ("H", "D"))
    return abs(RANKS.index(one.rank) - RANKS.index(other.rank)) + 1.2 * (one.suit != other.suit) + 2 * other_colour
