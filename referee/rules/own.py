"""A table's own combinations, and reading them from a file's keys."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from referee.rules.cards import SUITS, UNREAD, spelled_card
from referee.rules.names import tidy_name
from referee.rules.patterns import FACES, LETTERS, VALUES, WILD, WORDS, Pattern, Top
from referee.rules.spelling import Misspelt, by_key, given, nearest, plain, quoted, whole_number

MOST_COMBINATIONS = 50
MOST_CARDS = 13
KEYS = ("name", "cards", "either_order", "sum")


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


def own_combinations(tables: list[dict[str, object]]) -> tuple[OwnCombination, ...]:
    if len(tables) > MOST_COMBINATIONS:
        raise Misspelt(f"combination is given {len(tables)} times, and the limit is {MOST_COMBINATIONS}", "")
    made: dict[str, OwnCombination] = {}
    for number, keys in enumerate(tables, 1):
        name = next((value for key, value in keys.items() if plain(key) == "name" and value), number)
        try:
            own = own_combination(keys)
        except Misspelt as error:
            which = quoted(name) if isinstance(name, str) else number
            raise Misspelt(f"combination {which}: {error}", error.word) from None
        if made.setdefault(plain(own.name), own) is not own:
            raise Misspelt(f"two combinations have the name {quoted(own.name)}; give each its own", own.name)
    return tuple(made.values())


def own_combination(table: Mapping[str, object]) -> OwnCombination:
    for written in table:
        if not nearest(written, KEYS, likeness=0.7):  # most likely a house rule, which TOML gives to the last heading
            advice = "house rules go above the first [[combination]]"
            raise Misspelt(f"unknown key {quoted(written)}; it takes {', '.join(KEYS)}, and {advice}", written)
    keys = {key: value for key, _, value in by_key("key", table, KEYS)}
    if missing := [key for key in ("name", "cards") if key not in keys]:
        raise Misspelt(f"it has no {' and no '.join(missing)}", "")
    name, either_order = keys["name"], keys.get("either_order", False)
    if not isinstance(name, str):
        raise Misspelt(f"name must be text in quotes, not {given(name)}", str(name))
    if not isinstance(either_order, bool):
        raise Misspelt(f"either_order must be true or false, without quotes, not {given(either_order)}", "either_order")
    cards = _words(keys["cards"])
    total = whole_number("sum", "sum", keys["sum"], len(cards), 13 * len(cards)) if "sum" in keys else None
    own = OwnCombination(tidy_name(name, "its"), cards, either_order, total)
    if total is not None and not own.pattern(Top([UNREAD] * len(cards), hopeful=True)):
        why = "a joker is in no sum" if WILD in cards else f"{' '.join(cards)} never adds up to that"
        raise Misspelt(f"sum can't be {total}, since {why}", "sum")
    return own


def _words(written: object) -> tuple[str, ...]:
    parts = written if isinstance(written, list) else [written]
    if any(type(part) not in (str, int) for part in parts):
        raise Misspelt(f'cards must be words in quotes, such as "9 A A", not {given(written)}', "cards")
    words = " ".join(map(str, parts)).replace(",", " ").split()
    if not 1 <= len(words) <= MOST_CARDS:
        raise Misspelt(f"cards must name 1 to {MOST_CARDS} cards, not {len(words)}", "cards")
    return tuple(map(_word, words))


def _word(written: str) -> str:
    card = spelled_card(written)
    word = str(card).rstrip("?") if card else plain(written)
    if word not in WORDS:
        allowed = "a rank (7), a card (QS), any, face, red, black, x, y, z or JOKER"
        raise Misspelt(f"cards has the unknown word {quoted(written)}; each is {allowed}", written)
    return word


def shortage(own: OwnCombination, decks: int, jokers: int) -> str | None:
    """What it takes more of than there is to play with."""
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
