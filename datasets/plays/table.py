"""A whole game as a table plays it, with a real deck and a clock, and no pictures."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from datasets.rng import Rng
from referee.rules.cards import Card
from referee.rules.combinations import combinations
from referee.rules.events import Event, Fouled, Penalty, PileWon, Slap
from referee.rules.history import History
from referee.rules.house import COMBINATIONS, HouseRules
from referee.rules.plays import Flip, Landing, Payment, Pickup, Play, Scramble, SetCount, SetTurn
from referee.rules.state import State, deal
from referee.rules_schema import house_rules

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal")
Act = Flip | Scramble | Pickup | Payment


@dataclass(frozen=True)
class Lapses:
    """How often a table departs from the rules, each as a share of the occasions."""

    overruled: float = 0  # of good slaps: the pile goes to another hand than the one underneath
    unpaid: float = 0  # of penalties
    out_of_turn: float = 0  # of flips outside a challenge
    let_stand: float = 0  # of those, at a table that has agreed to burn them
    other_leader: float = 0  # of games: somebody begins whose turn it is not
    wrong_leader: float = 0  # of piles: the next is led by somebody who did not take it
    played_on: float = 0  # of good slaps: the table takes no notice
    misplayed: float = 0  # of flips: the table misses a challenge, or pays one that is none
    cut_short: float = 0  # of flips that the only player with cards would make: they take the pile instead
    misdealt: float = 0  # of games: one player begins with some of another's cards, or nearly all of them


SLAPPED = 0.85
"""Of combinations."""
SLAPPED_IN_VAIN = 0.3
"""Of combinations in a challenge, at a table that ignores such a slap."""
BAD_SLAPS = 0.03
"""Of other cards."""
STILL_SLAPPING = 0.05
"""How keen a player with no cards is, beside one who has some."""
HESITATIONS = 0.04
"""Of flips: they come 1 to 4 s late."""
BREAKS = 0.01
"""Of piles: the next is led 5 to 30 s late."""
LONG_BREAKS_BETWEEN_PILES, LONG_BREAKS_IN_A_PILE = 0.04, 0.004
"""Of flips and pickups, at a table that takes long breaks: it stops for 10 s to 10 minutes before them."""

OWN = ("9 A A", "x x y y", "red red red red", "face any face", "QS", "black 7", ["2 8", "3 7", "4 6"], ["KH", "6 6 6"])


def any_house_rules(rng: Rng) -> HouseRules:
    """Such as a table might agree on."""
    jokers = rng.choice((0, 0, 2, 4))
    own = [{"name": str(cards), "cards": cards, "either_order": rng.chance(0.5)} for cards in OWN if rng.chance(0.3)]
    return house_rules(
        {
            "jokers": jokers,
            "decks": rng.choice((1, 1, 1, 1, 2, 2, 3)),
            "slaps": ["double", *(name for name in COMBINATIONS if rng.chance(0.3))],
            "combination": own + [{"name": "Thirteen", "cards": "any any", "sum": 13}] * rng.chance(0.3),
            "chances": {"J": 1, "Q": 2, "K": 3, "A": 4} | ({"JOKER": 5} if jokers and rng.chance(0.5) else {}),
            "slaps_during_challenge": rng.choice((True, True, True, False, "ignored")),
            "penalty": rng.choice((0, 1, 1, 2)),
            "win": rng.choice(("all-cards", "last-with-cards")),
            "out_of_turn": rng.choice(("counts", "burn")),
            "lockout": rng.choice((0, 3, "slap")),
            "stoppers": rng.choice(([], ["10"])),
            "penalty_to": rng.choice(("pile", "each", "forfeit")),
            "joker_wild": rng.chance(0.5),
            "slap_owed": rng.chance(0.5),
            "run_length": rng.choice((2, 3, 4, 4, 4)),
            "run_wraps": rng.chance(0.5),
        }
    )


class PlayedGame:
    """`acts` is what hands did, and `history` is the game as the table agreed it."""

    def __init__(self, rng: Rng, lapses: Lapses, rules: HouseRules | None = None, breaks: Rng | None = None) -> None:
        """`breaks` draws the long breaks, so the same cards are played with them and without."""
        rules = rules or HouseRules()
        self._rng, self._lapses, self._breaks = rng, lapses, breaks
        self.long_breaks: list[tuple[float, float]] = []  # from and to
        names = NAMES[: rng.randint(2, len(NAMES))]
        self.history = History(deal(names, rules))
        self.acts: list[Act] = []
        self.agreed: dict[float | None, State] = {}  # after the flip, slap or pickup of that time
        self._overruled: dict[float | None, str] = {}  # whose the hand of that time really was
        deck = rng.sample(rules.deck, rules.deck_size)
        self._hands = {name: deque(deck[seat :: len(names)]) for seat, name in enumerate(names)}
        self._pile: list[Card] = []
        self._skill = {name: rng.lognormvariate(0, 0.6) for name in names}
        self._pace, self._t = rng.scale(0.6, 1.5), 1.0
        if lapses.misdealt and rng.chance(lapses.misdealt):
            self._misdeal(*rng.sample(names, 2))
        while not self._state.over:
            self._turn()

    def truth(self) -> Iterator[Event]:
        """Where the table overruled, the slaps are as the hands landed and the pile is as it went."""
        for event in self.history.events():
            seen = self._overruled.get(event.t)
            yield replace(event, player=seen) if seen and isinstance(event, Slap) else event

    @property
    def _state(self) -> State:
        return self.history.state

    def _misdeal(self, poorer: str, richer: str) -> None:
        for _ in range(self._rng.randint(1, len(self._hands[poorer]) - 1)):
            self._hands[richer].append(self._hands[poorer].pop())
        for name in (richer, poorer, *self._hands):
            self.history.play(SetCount(name, len(self._hands[name]), self._t))

    def _turn(self) -> None:
        rng, lapses = self._rng, self._lapses
        holders, plain = [name for name, hand in self._hands.items() if hand], not self._state.challenge
        player, lying = self._state.turn, bool(self._state.pile.cards)
        if lying and plain and holders == [player] and rng.chance(lapses.cut_short):
            self.acts.append(Pickup(player, self._t))
            self._agree(Pickup(player, self._t, overrules=True))
            return
        astray = lapses.out_of_turn if lying else lapses.wrong_leader if self.acts else lapses.other_leader
        if plain and rng.chance(astray):
            player = rng.choice(holders)
            if not lying or rng.chance(lapses.let_stand):
                self._agree(SetTurn(player, self._t))
        state = self._state
        self._rest(LONG_BREAKS_IN_A_PILE if state.pile.cards else LONG_BREAKS_BETWEEN_PILES)
        self._pile.append(self._hands[player].popleft())
        self.acts.append(flip := Flip(self._pile[-1], player, self._t))
        mistaken = 0 if flip.card.rank in state.rules.chances else rng.choice((None, None, None, 1))
        self._agree(replace(flip, chances=mistaken) if rng.chance(lapses.misplayed) else flip)
        if self._state.over:
            return
        if player != state.turn and state.rules.out_of_turn == "burn":
            self._pay(player)
            self._t += self._pace
            return
        good = bool(self._state.pile.combos)
        tempting = good or (state.rules.slaps_during_challenge == "ignored" and self._would_be_good())
        if rng.chance(SLAPPED if good else SLAPPED_IN_VAIN if tempting else BAD_SLAPS) and (
            good or not self._state.owed_to
        ):
            self._slap(good)
        if owner := self._state.owed_to or (None if self._state.pile.cards else self._state.turn):
            self._t += rng.uniform(0.8, 1.6)
            self._rest(0 if self._state.over else LONG_BREAKS_IN_A_PILE)
            self.acts.append(pickup := Pickup(owner, self._t))
            self._agree(pickup)
            self._t += rng.uniform(0.7, 2.5) + rng.chance(BREAKS) * rng.scale(5, 30)
        else:
            self._t += self._pace * rng.lognormvariate(0, 0.25) + rng.chance(HESITATIONS) * rng.uniform(1, 4)

    def _would_be_good(self) -> bool:
        return bool(combinations(self._state.pile.cards, self._state.rules))

    def _rest(self, probability: float) -> None:
        if self._breaks and self._breaks.chance(probability):
            start, self._t = self._t, self._t + self._breaks.uniform(10, 600)
            self.long_breaks.append((start, self._t))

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
            self._overruled |= dict(zip(times, quickest, strict=False))
        unpaid = tuple(name for name in names if not good and self._hands[name] and rng.chance(self._lapses.unpaid))
        played_on = good and not self._state.owed_to and rng.chance(self._lapses.played_on)
        payers = self._agree(Scramble(tuple(map(Landing, names, times)), pardoned=unpaid, played_on=played_on))
        if not good:
            self._t += rng.scale(0.3, 2.5)
        for name in payers:
            self._pay(name, seen=self._state.rules.penalty_to == "pile")

    def _pay(self, name: str, seen: bool = True) -> None:
        """A camera can see only what goes under the pile."""
        self._t += self._rng.uniform(1, 3)
        self.acts += [Payment(name, self._t, 1)] * seen

    def _agree(self, play: Play) -> list[str]:
        """Moves the cards, and returns who paid a penalty."""
        payers = []
        for event in self.history.play(play):
            if isinstance(event, Fouled):
                break  # the burnt card has left its hand already
            if isinstance(event, Penalty):
                for name, cards in (event.to or {"": event.cards}).items():
                    self._hands.get(name, self._pile).extend(self._hands[event.player].popleft() for _ in range(cards))
                payers.append(event.player)
            elif isinstance(event, PileWon):
                self._hands[event.player] += self._rng.sample(self._pile, len(self._pile))
                self._pile = []
        self.agreed[play.t] = self._state
        return payers
