"""House rules: what a table can agree on, the presets, and reading them from a file's keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from referee.rules.built_in import BuiltIn, built_in
from referee.rules.cards import DECK, JOKER, RANKS, Card
from referee.rules.own import OwnCombination, own_combinations, shortage
from referee.rules.patterns import WILD
from referee.rules.spelling import Misspelt, by_key, choose, given, plain, quoted, whole_number

COMBINATIONS = tuple(built_in())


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
    decks: int = 1
    win: str = "all-cards"
    out_of_turn: str = "counts"
    lockout: int | str = 0  # flips, or "slap"
    stoppers: tuple[str, ...] = ()
    penalty_to: str = "pile"
    joker_wild: bool = False
    slap_owed: bool = True
    combination: tuple[OwnCombination, ...] = ()

    @property
    def deck(self) -> tuple[Card, ...]:
        return DECK * self.decks + (JOKER,) * self.jokers

    @property
    def deck_size(self) -> int:
        return len(DECK) * self.decks + self.jokers

    @property
    def built_in(self) -> Mapping[str, BuiltIn]:
        """All of them, whether they are in `slaps` or not."""
        return built_in(self.tens_between, self.run_length, self.flush_length, self.joker_wild)

    @property
    def longest_own(self) -> int:
        """Cards in the longest of the table's own combinations."""
        return max((len(own.cards) for own in self.combination), default=0)

    def as_keys(self) -> dict[str, Any]:
        """The keys of a house rules file, which `house_rules` reads back."""
        keys = {key: getattr(self, key) for key in KEYS if key not in _UNSAID or getattr(self, key) != _UNSAID[key]}
        keys |= {key: list(keys[key]) for key in ("slaps", "stoppers") if key in keys} | {"chances": dict(self.chances)}
        return keys | ({"combination": [own.as_keys() for own in self.combination]} if self.combination else {})


KEYS = tuple(key.name for key in fields(HouseRules))
_UNSAID = {key.name: key.default for key in fields(HouseRules)[KEYS.index("decks") :]}
"""These are written only where a table has changed them, since the first release refuses a file that has them."""

PRESETS = {
    "standard": HouseRules(),
    "simple": HouseRules(slaps=("double", "sandwich")),
    "kids": HouseRules(slaps=("double", "sandwich"), slaps_during_challenge=False),
    "reversed": HouseRules(chances={"J": 3, "Q": 2, "K": 1, "A": 4}),
    "everything": HouseRules(slaps=COMBINATIONS[:-1], jokers=2, tens_between="face", strikes=3),
    "beggar": HouseRules(slaps=()),
    "slapjack": HouseRules(slaps=("jack",), chances={}),
}

WORDS = {
    "tens_between": ("none", "face", "any"),
    "burn": ("top", "any"),
    "hover": ("off", "warn", "penalty"),
    "win": ("all-cards", "last-with-cards"),
    "out_of_turn": ("counts", "burn"),
    "penalty_to": ("pile", "each"),
}
RANGES = {
    "jokers": (0, 2),
    "run_length": (3, 52),
    "flush_length": (2, 13),
    "penalty": (0, 52),
    "strikes": (0, 99),
    "decks": (1, 2),
}
FLAGS = ("slaps_during_challenge", "slap_in", "joker_wild", "slap_owed")
LONGEST_GAME_MINUTES = 24 * 60
LONGEST_LOCKOUT = 999  # flips


def house_rules(keys: Mapping[str, object]) -> HouseRules:
    """The rules that a file's keys give. Every key is optional."""
    agreed: dict[str, Any] = {key: _value(key, written, value) for key, written, value in by_key("rule", keys, KEYS)}
    rules = HouseRules(**agreed)
    _refuse_contradictions(rules)
    return rules


def _refuse_contradictions(rules: HouseRules) -> None:
    for rank in rules.stoppers:
        if rank in rules.chances:
            cause = f"stoppers and chances both have {rank}, which can't end a challenge and start one"
            raise Misspelt(f"{cause}; take it out of one", "stoppers")
    for own in rules.combination:
        taken = plain(own.name) in rules.slaps and "its name is that of one in slaps; choose another, or turn that off"
        if fault := taken or shortage(own, rules.decks, rules.jokers):
            raise Misspelt(f"combination {quoted(own.name)}: {fault}", own.name)


def _value(key: str, written: str, value: object) -> object:
    if key in RANGES:
        return whole_number(key, written, value, *RANGES[key])
    match key, value:
        case _, str(word) if key in WORDS:
            return choose(f"{key} setting", word, WORDS[key])
        case _, bool() if key in FLAGS:
            return value
        case "slaps", list(names) if all(isinstance(name, str) for name in names):
            chosen = {choose("combination", name, COMBINATIONS) for name in names}
            return tuple(name for name in COMBINATIONS if name in chosen)
        case "chances", dict(table):
            return _chances(table)
        case "stoppers", list(ranks) if all(type(rank) in (str, int) for rank in ranks):
            chosen = {_rank(key, str(rank)) for rank in ranks}
            return tuple(rank for rank in (*RANKS, WILD) if rank in chosen)
        case "combination", dict(table):  # [combination], with single brackets
            return own_combinations([table])
        case "combination", list(tables) if all(isinstance(table, dict) for table in tables):
            return own_combinations(tables)
        case "lockout", str(word) if plain(word) == "slap":
            return "slap"
        case "lockout", int(flips) | float(flips):
            if not isinstance(flips, bool) and flips in range(LONGEST_LOCKOUT + 1):
                return int(flips)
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
        "stoppers": 'a list of ranks such as ["10"]',
        "combination": "a heading, [[combination]], with a name and cards below it",
        "lockout": f'a whole number of flips from 0 to {LONGEST_LOCKOUT}, or "slap"',
        "time_limit_minutes": f"a number from 0 to {LONGEST_GAME_MINUTES}",
    }.get(key, "true or false, without quotes")


def _rank(key: str, written: str) -> str:
    try:
        return choose("rank", "10" if written.upper() == "T" else written, (*RANKS, WILD))
    except Misspelt as error:
        raise Misspelt(f"{error} (in {key})", written) from None


def _chances(table: Mapping[str, object]) -> dict[str, int]:
    chances: dict[str, int] = {}
    for written, number in table.items():
        rank = _rank("chances", written)
        if rank in chances:
            raise Misspelt(f"the chances for {rank} are given twice", written)
        chances[rank] = whole_number(f"the chances for {rank}", written, number, 1, 52)
    return chances
