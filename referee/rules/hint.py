"""The only thing that flows back from the game to the camera."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.rules.cards import Card


@dataclass(frozen=True, slots=True)
class Hint:
    players: tuple[str, ...]
    turn: str | None  # who should flip next: the winner, while a pile is owed
    owed_to: str | None
    slappable: bool
    pile: tuple[Card, ...]  # face up, the first card first
    jokers: int
    hover: bool  # whether the house rules care about hovering
    decks: int = 1
    longest_own: int = 0  # cards in the longest of the table's own combinations
    paying: bool = False  # whether the last flip went towards a challenge that is not paid yet
    empty_handed: tuple[str, ...] = ()  # who holds no cards
    freed: tuple[str, ...] = ()  # who has just left, so that an arm from their seat may be taking their hand over
    head_starts: Mapping[str, int] = field(default_factory=dict)  # in milliseconds, of those who may slap

    @property
    def owners(self) -> tuple[str, ...]:
        """The names under which an arm can be reported: the players', and those of the freed seats."""
        return *self.players, *(name for name in self.freed if name not in self.players)

    @property
    def owed(self) -> bool:
        """Whether the pile is won and not yet taken. With no players, `owed_to` is then an empty name."""
        return self.owed_to is not None
