"""The keys of a house rules file, and what each may hold. The page's rules and a record's are held to the same."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, NotRequired, cast

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StrictBool,
    StrictFloat,
    StrictInt,
    StrictStr,
    ValidateAs,
    ValidationInfo,
)
from typing_extensions import TypedDict  # Pydantic refuses Python 3.11's own.

from referee.errors import UnusableInput
from referee.files.schema import checked, checked_keys, must_be
from referee.rules.cards import RANKS, UNREAD, spelled_card
from referee.rules.house import COMBINATIONS, HouseRules
from referee.rules.names import tidy_name
from referee.rules.own import MOST_CARDS, MOST_COMBINATIONS, OwnCombination, shortage
from referee.rules.patterns import WILD, WORDS, Top
from referee.rules.spelling import Misspelt, choose, nearest, plain, quoted

LONGEST_GAME_MINUTES = 24 * 60
LONGEST_LOCKOUT = 999  # flips


def house_rules(written: Mapping[str, object]) -> HouseRules:
    """The rules that a file's keys give. Every key is optional."""
    rules = HouseRules(**checked_keys(_RulesKeys, written, "rule"))
    for rank in rules.stoppers:
        if rank in rules.chances:
            cause = f"stoppers and chances both have {rank}, which can't end a challenge and start one"
            raise Misspelt(f"{cause}; take it out of one", "stoppers")
    for own in rules.combination:
        name = quoted(own.name)
        if plain(own.name) in rules.slaps:
            advice = "give your combination another name, or switch that slap off"
            raise Misspelt(f"one of the usual slaps is called {name} too; {advice}", own.name, "combination, name")
        if lack := shortage(own, rules.decks, rules.jokers):
            raise Misspelt(f"your combination {name} {lack}", own.name, "combination, cards")
    return rules


def own_combination(written: Mapping[str, object]) -> OwnCombination:
    """The combination that the keys below one `[[combination]]` give."""
    takes = tuple(_CombinationKeys.__annotations__)
    for key in written:
        # A key that is like none of these is most likely a house rule, which TOML gives to the last heading.
        if not nearest(key, takes, likeness=0.7):
            advice = "house rules go above the first [[combination]]"
            raise Misspelt(f"unknown key {quoted(key)}; it takes {', '.join(takes)}, and {advice}", key)
    keys = checked_keys(_CombinationKeys, written, "key")
    cards = keys["cards"]
    total = keys.get("sum")
    own = OwnCombination(tidy_name(keys["name"], "the combination's"), cards, keys.get("either_order", False), total)
    if total is not None and (why := _why_no_sum(own, total)):
        raise Misspelt(why, "sum", "sum")
    return own


def _why_no_sum(own: OwnCombination, total: int) -> str | None:
    least, most = len(own.cards), 13 * len(own.cards)
    if WILD in own.cards:
        return "a joker has no number, so these cards add up to nothing"
    if not least <= total <= most:
        return f"these cards never add up to {total}: they make at least {least}, and at most {most}"
    return None if own.pattern(Top([UNREAD] * least, hopeful=True)) else f"these cards never add up to {total}"


def own_combinations(tables: list[dict[str, object]]) -> tuple[OwnCombination, ...]:
    if len(tables) > MOST_COMBINATIONS:
        limit = f"a table can have {MOST_COMBINATIONS} combinations of its own, not {len(tables)}; remove one first"
        raise Misspelt(limit, "", "combination")
    made: dict[str, OwnCombination] = {}
    for number, keys in enumerate(tables, 1):
        name = next((value for key, value in keys.items() if plain(key) == "name" and value), number)
        try:
            own = own_combination(keys)
        except UnusableInput as error:
            which = quoted(name) if isinstance(name, str) else number
            word, key = (error.word, error.key) if isinstance(error, Misspelt) else ("", "")
            raise Misspelt(str(error), word, f"combination {which}{key and f', {key}'}") from None
        if made.setdefault(plain(own.name), own) is not own:
            raise Misspelt(
                f"two combinations have the name {quoted(own.name)}; give each its own", own.name, "combination, name"
            )
    return tuple(made.values())


@cache
def _whole(least: int, most: int) -> ValidateAs:
    """A number without a fraction, so 2 or 2.0, but neither true nor "2"."""
    limits = Field(ge=least, le=most, multiple_of=1)
    return ValidateAs(Annotated[StrictFloat, limits, must_be(f"a whole number from {least} to {most}")], round)


def _number_of(what: str, written: str, value: object, least: int, most: int) -> int:
    try:
        return checked(cast(type[int], Annotated[int, _whole(least, most)]), value, what)
    except Misspelt as error:
        raise Misspelt(str(error), written) from None


def _one_of(*words: str) -> ValidateAs:
    def chosen(word: str, info: ValidationInfo) -> str:
        return choose(f"{info.field_name} setting", word, words)

    wanted = " or ".join(f'"{word}"' for word in words)
    return ValidateAs(Annotated[StrictStr, must_be(wanted), AfterValidator(chosen)], str)


def _slaps(names: list[str]) -> tuple[str, ...]:
    chosen = {choose("combination", name, COMBINATIONS) for name in names}
    return tuple(name for name in COMBINATIONS if name in chosen)


def _rank(key: str, written: str) -> str:
    try:
        return choose("rank", "10" if written.upper() == "T" else written, (*RANKS, WILD))
    except Misspelt as error:
        raise Misspelt(f"{error} (in {key})", written) from None


def _stoppers(ranks: list[str | int]) -> tuple[str, ...]:
    chosen = {_rank("stoppers", str(rank)) for rank in ranks}
    return tuple(rank for rank in (*RANKS, WILD) if rank in chosen)


def _chances(table: dict[str, object]) -> dict[str, int]:
    chances: dict[str, int] = {}
    for written, number in table.items():
        if (rank := _rank("chances", written)) in chances:
            raise Misspelt(f"the chances for {rank} are given twice", written)
        chances[rank] = _number_of(f"the chances for {rank}", written, number, 1, 52)
    return chances


def _cards(parts: list[str | int]) -> tuple[str, ...]:
    words = " ".join(map(str, parts)).replace(",", " ").split()
    if not 1 <= len(words) <= MOST_CARDS:
        raise Misspelt(f"cards must name 1 to {MOST_CARDS} cards, not {len(words)}", "cards")
    return tuple(map(_card, words))


def _card(written: str) -> str:
    card = spelled_card(written)
    word = str(card).rstrip("?") if card else plain(written)
    if word not in WORDS:
        allowed = "a rank (7), a card (QS), any, face, red, black, x, y, z or JOKER"
        raise Misspelt(f"cards has the unknown word {quoted(written)}; each is {allowed}", written)
    return word


_ONE_OR_MORE = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
_Flag = Annotated[StrictBool, must_be("true or false, without quotes")]
_Names = Annotated[list[StrictStr], must_be('a list such as ["double", "sandwich"]')]
_Ranks = Annotated[list[StrictStr | StrictInt], must_be('a list of ranks such as ["10"]')]
_Chances = Annotated[dict[str, object], must_be("a table such as { J = 1, Q = 2 }")]
_Cards = Annotated[list[StrictStr | StrictInt], _ONE_OR_MORE, must_be('words in quotes, such as "9 A A"')]
_Sum = Annotated[StrictFloat, Field(ge=-(10**9), le=10**9, multiple_of=1), must_be("a whole number")]
_Tables = Annotated[
    list[dict[str, object]], _ONE_OR_MORE, must_be("a heading, [[combination]], with a name and cards below it")
]


class _CombinationKeys(TypedDict):
    name: Annotated[StrictStr, must_be("text in quotes")]
    cards: Annotated[tuple[str, ...], ValidateAs(_Cards, _cards)]
    either_order: NotRequired[_Flag]
    sum: NotRequired[Annotated[int, ValidateAs(_Sum, round)]]  # Its limits depend on the cards.


class _RulesKeys(TypedDict, total=False):
    """There is one key for each field of `HouseRules`, which has the defaults."""

    jokers: Annotated[int, _whole(0, 2)]
    slaps: Annotated[tuple[str, ...], ValidateAs(_Names, _slaps)]
    tens_between: Annotated[str, _one_of("none", "face", "any")]
    run_length: Annotated[int, _whole(3, 52)]
    flush_length: Annotated[int, _whole(2, 13)]
    chances: Annotated[dict[str, int], ValidateAs(_Chances, _chances)]
    slaps_during_challenge: _Flag
    penalty: Annotated[int, _whole(0, 52)]
    burn: Annotated[str, _one_of("top", "any")]
    slap_in: _Flag
    strikes: Annotated[int, _whole(0, 99)]
    hover: Annotated[str, _one_of("off", "warn", "penalty")]
    time_limit_minutes: Annotated[
        StrictInt | StrictFloat,
        Field(ge=0, le=LONGEST_GAME_MINUTES),
        must_be(f"a number from 0 to {LONGEST_GAME_MINUTES}"),
    ]
    decks: Annotated[int, _whole(1, 2)]
    win: Annotated[str, _one_of("all-cards", "last-with-cards")]
    out_of_turn: Annotated[str, _one_of("counts", "burn")]
    lockout: Annotated[
        Annotated[int, _whole(0, LONGEST_LOCKOUT)] | Annotated[str, _one_of("slap")],
        must_be(f'a whole number of flips from 0 to {LONGEST_LOCKOUT}, or "slap"'),
    ]
    stoppers: Annotated[tuple[str, ...], ValidateAs(_Ranks, _stoppers)]
    penalty_to: Annotated[str, _one_of("pile", "each")]
    joker_wild: _Flag
    slap_owed: _Flag
    combination: Annotated[tuple[OwnCombination, ...], ValidateAs(_Tables, own_combinations)]
