"""Which combinations the top of a pile makes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from referee.rules.cards import JOKER, RANKS, Card
from referee.rules.house import COMBINATIONS, HouseRules

_PLACE = {rank: place for place, rank in enumerate(RANKS)}
_FACES = ("J", "Q", "K")


def combinations(pile: Sequence[Card], rules: HouseRules) -> tuple[str, ...]:
    """The combinations that hold whatever the unread cards are. The first is the one to speak."""
    return _Top(pile, rules, hopeful=False).combinations()


def possible_combinations(pile: Sequence[Card], rules: HouseRules) -> tuple[str, ...]:
    """The combinations that hold for some reading of the unread cards."""
    return _Top(pile, rules, hopeful=True).combinations()


def _same(a: str, b: str) -> bool:
    return a == b


def _ten(a: str, b: str) -> bool:
    return (_PLACE[a] + 1) + (_PLACE[b] + 1) == 10


def _royal(a: str, b: str) -> bool:
    return {a, b} == {"K", "Q"}


def _six_nine(a: str, b: str) -> bool:
    return {a, b} == {"6", "9"}


@dataclass(slots=True)
class _Top:
    """A pile seen from above: depth 0 is its top card."""

    pile: Sequence[Card]
    rules: HouseRules
    hopeful: bool  # whether an unread card counts as any card, or as none

    def combinations(self) -> tuple[str, ...]:
        if not self.pile:
            return ()
        return tuple(name for name in COMBINATIONS if name in self.rules.slaps and _HOLDS[name](self))

    def ranks(self, depth: int) -> tuple[str, ...]:
        if depth >= len(self.pile):
            return ()
        rank = self.pile[-1 - depth].rank
        if rank is None:
            return RANKS if self.hopeful else ()
        return (rank,) if rank in _PLACE else ()

    def pair(self, depth: int, related: Callable[[str, str], bool]) -> bool:
        for top in self.ranks(0):
            for other in self.ranks(depth):
                if related(top, other):
                    return True
        return False

    def tens(self) -> bool:
        between = self.rules.tens_between
        bridged = between == "any" or (between == "face" and any(rank in _FACES for rank in self.ranks(1)))
        return self.pair(1, _ten) or (bridged and self.pair(2, _ten))

    def run(self) -> bool:
        return len(self.pile) >= self.rules.run_length and any(
            all(
                RANKS[(_PLACE[top] + way * depth) % 13] in self.ranks(depth)
                for depth in range(1, self.rules.run_length)
            )
            for top in self.ranks(0)
            for way in (1, -1)
        )

    def joker(self) -> bool:
        return self.pile[-1] == JOKER or (self.hopeful and self.pile[-1].rank is None and self.rules.jokers > 0)

    def flush(self) -> bool:
        cards = self.pile[-self.rules.flush_length :]
        if len(cards) < self.rules.flush_length or JOKER in cards:
            return False
        suits = {card.suit for card in cards}
        return len(suits - {None}) <= 1 and (self.hopeful or None not in suits)


_HOLDS: dict[str, Callable[[_Top], bool]] = {
    "double": lambda top: top.pair(1, _same),
    "sandwich": lambda top: top.pair(2, _same),
    "tens": _Top.tens,
    "marriage": lambda top: top.pair(1, _royal),
    "top-bottom": lambda top: len(top.pile) > 1 and top.pair(len(top.pile) - 1, _same),
    "run": _Top.run,
    "joker": _Top.joker,
    "flush": _Top.flush,
    "hoagie": lambda top: top.pair(3, _same),
    "six-nine": lambda top: top.pair(1, _six_nine),
    "divorce": lambda top: top.pair(2, _royal),
    "jack": lambda top: "J" in top.ranks(0),
}
