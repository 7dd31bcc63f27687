"""A table's own combinations."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from referee.rules.cards import SUITS
from referee.rules.patterns import FACES, LETTERS, VALUES, WILD, WORDS, Pattern

MOST_COMBINATIONS = 50
MOST_CARDS = 13


@dataclass(frozen=True, slots=True)
class OwnCombination:
    name: str
    cards: tuple[str, ...]
    either_order: bool = False
    sum: int | None = None

    @property
    def pattern(self) -> Pattern:
        return Pattern(self.cards, self.either_order, self.sum)

    def as_keys(self) -> dict[str, Any]:
        keys = {"name": self.name, "cards": " ".join(self.cards), "either_order": self.either_order}
        return keys if self.sum is None else keys | {"sum": self.sum}


def shortage(own: OwnCombination, decks: int, jokers: int) -> str | None:
    """Says which cards the combination needs more of than the game has, if any."""
    words = Counter(own.cards)
    if words[WILD] > jokers:
        return f"cards has {words[WILD]} of JOKER, but jokers is {jokers}"
    ranks = Counter(WORDS[word][0][0] for word in own.cards if len(WORDS[word][0]) == 1)
    wanted = [
        *((f"of {word}", number, 1) for word, number in words.items() if len(WORDS[word][1]) == 1),
        *((f"of the rank {rank}", ranks[rank], len(SUITS)) for rank in VALUES),
        *(("of one rank", words[letter], len(SUITS)) for letter in LETTERS),
        ("face cards", words["face"] + sum(ranks[rank] for rank in FACES), len(FACES) * len(SUITS)),
    ]
    for what, number, in_a_deck in wanted:
        if number > in_a_deck * decks:
            return f"cards has {number} {what}, but with decks = {decks} there can be only {in_a_deck * decks}"
    return None
