"""A table's own combinations."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from referee.rules.cards import SUITS
from referee.rules.patterns import FACES, LETTERS, VALUES, WILD, WORDS, Pattern

MOST_COMBINATIONS = 50
MOST_CARDS = 13

_SUIT_SIGNS = str.maketrans("SHDC", "♠♥♦♣")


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
    """Says what the combination takes that the game lacks, if anything, in words that can follow its name."""
    words = Counter(own.cards)
    if words[WILD] > jokers:
        taken = "a joker" if words[WILD] == 1 else f"{words[WILD]} jokers"
        return f"takes {taken}, but the game has {f'only {jokers}' if jokers else 'no jokers'}"
    ranks = Counter(WORDS[word][0][0] for word in own.cards if len(WORDS[word][0]) == 1)
    wanted = [
        *(
            (f"of the {word.translate(_SUIT_SIGNS)}", number, 1)
            for word, number in words.items()
            if len(WORDS[word][1]) == 1
        ),
        *((f"cards of the rank {rank}", ranks[rank], len(SUITS)) for rank in VALUES),
        *(("cards of one rank", words[letter], len(SUITS)) for letter in LETTERS),
        ("face cards", words["face"] + sum(ranks[rank] for rank in FACES), len(FACES) * len(SUITS)),
    ]
    for what, number, in_a_deck in wanted:
        if number > in_a_deck * decks:
            whole = "one deck has" if decks == 1 else "two decks have"
            return f"takes {number} {what}, but {whole} only {in_a_deck * decks}"
    return None
