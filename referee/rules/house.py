"""House rules: what a table can agree on, and the presets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from referee.rules.built_in import BuiltIn, built_in
from referee.rules.cards import DECK, JOKER, Card
from referee.rules.own import OwnCombination

COMBINATIONS = tuple(built_in())


@dataclass(frozen=True, slots=True)
class HouseRules:
    jokers: int = 0
    slaps: tuple[str, ...] = COMBINATIONS[:7]
    tens_between: str = "none"
    run_length: int = 4
    flush_length: int = 3
    chances: Mapping[str, int] = field(default_factory=lambda: {"J": 1, "Q": 2, "K": 3, "A": 4})
    slaps_during_challenge: bool | str = True  # or "ignored"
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
    run_wraps: bool = True

    @property
    def deck(self) -> tuple[Card, ...]:
        return DECK * self.decks + (JOKER,) * self.jokers

    @property
    def deck_size(self) -> int:
        return len(DECK) * self.decks + self.jokers

    @property
    def built_in(self) -> Mapping[str, BuiltIn]:
        """Every built-in combination as these rules tune it, whether it is in `slaps` or not."""
        return built_in(self.tens_between, self.run_length, self.flush_length, self.joker_wild, self.run_wraps)

    @property
    def longest_own(self) -> int:
        """The number of cards in the longest of the table's own combinations."""
        return max((len(pattern.cards) for own in self.combination for pattern in own.patterns), default=0)

    @property
    def challenges_are_slappable(self) -> bool:
        """Whether a slap can still win a pile once a card has been paid into a challenge."""
        return self.slaps_during_challenge not in (False, "ignored")

    @property
    def forfeits(self) -> bool:
        """Whether a bad slap costs the pile, and no cards."""
        return self.penalty_to == "forfeit"

    def own_among(self, combos: Sequence[str]) -> str | None:
        """The first of these combinations that is the table's own."""
        return next((own.name for own in self.combination if own.name in combos), None)

    def spoken(self, combos: Sequence[str]) -> str:
        """Which of these combinations is called. The table's own comes before a built-in one."""
        return self.own_among(combos) or combos[0]

    def as_keys(self) -> dict[str, Any]:
        """The keys of a house rules file, which `rules_schema.house_rules` reads back."""
        keys = {key: getattr(self, key) for key in KEYS if key != "combination"}
        keys |= {"slaps": list(self.slaps), "stoppers": list(self.stoppers), "chances": dict(self.chances)}
        # TOML would refuse a [[combination]] that somebody adds below `combination = []`.
        return keys | ({"combination": [own.as_keys() for own in self.combination]} if self.combination else {})


KEYS = tuple(key.name for key in fields(HouseRules))

PRESETS = {
    "standard": HouseRules(),
    "simple": HouseRules(slaps=("double", "sandwich")),
    "kids": HouseRules(slaps=("double", "sandwich"), slaps_during_challenge="ignored"),
    "reversed": HouseRules(chances={"J": 3, "Q": 2, "K": 1, "A": 4}),
    "everything": HouseRules(slaps=COMBINATIONS[:-1], jokers=2, tens_between="face", strikes=3),
    "beggar": HouseRules(slaps=()),
    "slapjack": HouseRules(slaps=("jack",), chances={}),
    "bataille-corse": HouseRules(slaps=("double",)),
}
