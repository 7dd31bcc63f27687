"""House rules: what a table can agree on, the presets, and reading them from a file's keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from referee.rules.cards import RANKS
from referee.rules.spelling import Misspelt, choose, given

COMBINATIONS = (
    *("double", "sandwich", "tens", "marriage", "top-bottom", "run", "joker"),
    *("flush", "hoagie", "six-nine", "divorce", "jack"),
)


@dataclass(frozen=True, slots=True)
class HouseRules:
    jokers: int = 0
    slaps: tuple[str, ...] = COMBINATIONS[:7]
    tens_between: str = "none"
    run_length: int = 4
    flush_length: int = 3
    chances: Mapping[str, int] = field(default_factory=lambda: {"J": 1, "Q": 2, "K": 3, "A": 4})
    slaps_during_challenge: bool = True
    penalty: int = 1
    burn: str = "top"
    slap_in: bool = True
    strikes: int = 0
    hover: str = "off"
    time_limit_minutes: float = 0

    @property
    def deck_size(self) -> int:
        return 52 + self.jokers

    def as_keys(self) -> dict[str, Any]:
        """The keys of a house rules file, which `house_rules` reads back."""
        return {key: getattr(self, key) for key in KEYS} | {"slaps": list(self.slaps), "chances": dict(self.chances)}


KEYS = tuple(key.name for key in fields(HouseRules))

PRESETS = {
    "standard": HouseRules(),
    "simple": HouseRules(slaps=("double", "sandwich")),
    "kids": HouseRules(slaps=("double", "sandwich"), slaps_during_challenge=False),
    "reversed": HouseRules(chances={"J": 3, "Q": 2, "K": 1, "A": 4}),
    "everything": HouseRules(slaps=COMBINATIONS[:-1], jokers=2, tens_between="face", strikes=3),
    "beggar": HouseRules(slaps=()),
    "slapjack": HouseRules(slaps=("jack",), chances={}),
}

WORDS = {"tens_between": ("none", "face", "any"), "burn": ("top", "any"), "hover": ("off", "warn", "penalty")}
RANGES = {"jokers": (0, 2), "run_length": (3, 52), "flush_length": (2, 13), "penalty": (0, 52), "strikes": (0, 99)}
LONGEST_GAME_MINUTES = 24 * 60


def house_rules(keys: Mapping[str, object]) -> HouseRules:
    """The rules that a file's keys give. Every key is optional."""
    agreed: dict[str, Any] = {}
    for written, value in keys.items():
        key = choose("rule", written, KEYS)
        if key in agreed:
            raise Misspelt(f"{key} is given twice", written)
        agreed[key] = _value(key, written, value)
    return HouseRules(**agreed)


def _value(key: str, written: str, value: object) -> object:
    if key in RANGES:
        return _whole_number(key, written, value, *RANGES[key])
    match key, value:
        case _, str(word) if key in WORDS:
            return choose(f"{key} setting", word, WORDS[key])
        case "slaps", list(names) if all(isinstance(name, str) for name in names):
            chosen = {choose("combination", name, COMBINATIONS) for name in names}
            return tuple(name for name in COMBINATIONS if name in chosen)
        case "chances", dict(table):
            return _chances(table)
        case (("slaps_during_challenge" | "slap_in"), bool()):
            return value
        case "time_limit_minutes", int(minutes) | float(minutes):
            if not isinstance(minutes, bool) and 0 <= minutes <= LONGEST_GAME_MINUTES:
                return minutes
    raise Misspelt(f"{key} must be {_wanted(key)}, not {given(value)}", written)


def _wanted(key: str) -> str:
    if key in WORDS:
        return " or ".join(f'"{word}"' for word in WORDS[key])
    return {
        "slaps": 'a list such as ["double", "sandwich"]',
        "chances": "a table such as { J = 1, Q = 2 }",
        "time_limit_minutes": f"a number from 0 to {LONGEST_GAME_MINUTES}",
    }.get(key, "true or false, without quotes")


def _whole_number(what: str, written: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | float) or value not in range(least, most + 1):
        raise Misspelt(f"{what} must be a whole number from {least} to {most}, not {given(value)}", written)
    return int(value)


def _chances(table: Mapping[str, object]) -> dict[str, int]:
    chances: dict[str, int] = {}
    for written, number in table.items():
        rank = choose("rank", "10" if written.upper() == "T" else written, RANKS)
        if rank in chances:
            raise Misspelt(f"the chances for {rank} are given twice", written)
        chances[rank] = _whole_number(f"the chances for {rank}", written, number, 1, 52)
    return chances
