"""The names of players, and of whatever else a table names."""

import unicodedata
from collections.abc import Iterable

from referee.errors import UnusableInput
from referee.rules.spelling import Misspelt, plain, quoted

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
LONGEST_NAME = 40  # characters

_TEXT_DIRECTION = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def player_name(written: str) -> str:
    return tidy_name(written, "a player's")


def tidy_name(written: str, whose: str) -> str:
    """The name, tidied. It may be any text that stays put on a screen."""
    name = " ".join(unicodedata.normalize("NFC", written).split())
    if not name:
        raise Misspelt(f"{whose} name is empty", "")
    if len(name) > LONGEST_NAME:
        raise Misspelt(f"the name {quoted(name)} is longer than {LONGEST_NAME} characters", written)
    if any(unicodedata.category(c) in ("Cc", "Cs") or unicodedata.bidirectional(c) in _TEXT_DIRECTION for c in name):
        raise Misspelt(f"the name {quoted(name)} holds a control character", written)
    return name


def player_names(written: Iterable[str]) -> tuple[str, ...]:
    """The names of a whole table, each different from the others."""
    names = tuple(map(player_name, written))
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise UnusableInput(f"a game takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {len(names)}")
    for seat, name in enumerate(names):
        if plain(name) in map(plain, names[:seat]):
            raise Misspelt(f"two players are called {quoted(name)}; give each their own name", name)
    return names


def seat_names(seats: int = FEWEST_PLAYERS) -> tuple[str, ...]:
    """What players are called until they give their names."""
    return tuple(f"Player {seat}" for seat in range(1, seats + 1))
