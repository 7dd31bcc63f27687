"""The house rules in words, each with an example in cards: for the switches, and for the printed sheet."""

from collections.abc import Iterable
from typing import Any

from referee.rules.cards import RANKS, SUITS
from referee.rules.house import COMBINATIONS, PRESETS, HouseRules

FACES = ("J", "Q", "K", "A")
FACE_DOWN = "back"
PRESET_WORDS = {
    "standard": "The usual seven slaps",
    "simple": "Doubles and sandwiches",
    "kids": "Simple, and calm challenges",
    "reversed": "King 1 chance, jack 3",
    "everything": "Eleven slaps and jokers",
    "beggar": "No slaps at all",
    "slapjack": "Only jacks",
}


def rulebook(rules: HouseRules) -> dict[str, Any]:
    examples = combination_examples(rules)
    return {
        "presets": [{"name": name, "text": PRESET_WORDS[name], "on": PRESETS[name] == rules} for name in PRESETS],
        "combinations": [
            {"name": name, "on": name in rules.slaps, "text": examples[name][0], "cards": examples[name][1].split()}
            for name in COMBINATIONS
        ],
        "chances": {rank: rules.chances.get(rank, 0) for rank in (*FACES, *rules.chances)},
        "switches": list(_switches(rules)),
    }


def combination_examples(rules: HouseRules) -> dict[str, tuple[str, str]]:
    run = " ".join(RANKS[(3 + step) % 13] + SUITS[step % 4] for step in range(rules.run_length))
    flush = " ".join(RANKS[(1 + 7 * step) % 13] + "H" for step in range(rules.flush_length))
    tens = {
        "none": ("Two cards that add up to ten. An ace is 1.", "3C 7D"),
        "face": ("Two cards that add up to ten, even across a face card.", "3C QS 7D"),
        "any": ("Two cards that add up to ten, even across another card.", "3C 5S 7D"),
    }
    return {
        "double": ("The same rank twice.", "7H 7S"),
        "sandwich": ("The same rank, one card apart.", "7H 4C 7S"),
        "tens": tens[rules.tens_between],
        "marriage": ("A king and a queen together.", "KS QH"),
        "top-bottom": ("The rank that started the pile.", "5D 9C 2H 5S"),
        "run": (f"{rules.run_length} ranks in a row, up or down, and round the ace.", run),
        "joker": ("A joker on top." if rules.jokers else "A joker on top, if the deck has any.", "JOKER"),
        "flush": (f"{rules.flush_length} cards of one suit.", flush),
        "hoagie": ("The same rank, two cards apart.", "7H 2C KD 7S"),
        "six-nine": ("A six and a nine together.", "6C 9H"),
        "divorce": ("A king and a queen, one card apart.", "KS 4D QH"),
        "jack": ("Any jack.", "JD"),
    }


def _switches(rules: HouseRules) -> Iterable[dict[str, Any]]:
    """`text` is the rule as agreed. It is empty where a switch only tunes a combination."""

    def switch(key: str, title: str, choices: dict[Any, str], text: str, cards: str = "") -> dict[str, Any]:
        value = getattr(rules, key)
        listed = list((choices | {value: choices.get(value, str(value))}).items())  # a file may have set any other
        return {"key": key, "title": title, "value": value, "choices": listed, "text": text, "cards": cards.split()}

    def numbers(*values: int, unit: str = "", none: str = "None") -> dict[int, str]:
        return {value: f"{_so_many(value, unit) if unit else value}" if value else none for value in values}

    examples, yes_no, paid = combination_examples(rules), {True: "Yes", False: "No"}, _so_many(rules.penalty, "card")
    yield switch(
        "penalty",
        "A bad slap costs",
        numbers(0, 1, 2, 3, 4, 5, unit="card", none="Nothing"),
        f"A bad slap costs {paid}, face down under the pile." if rules.penalty else "A bad slap costs nothing.",
        " ".join([FACE_DOWN] * min(rules.penalty, 5) + ["4C", "9H"]),
    )
    yield switch(
        "burn",
        "Paid from",
        {"top": "The top", "any": "Any card"},
        "A penalty comes from the top of your hand." if rules.burn == "top" else "You choose which cards to pay.",
        FACE_DOWN,
    )
    yield switch(
        "slaps_during_challenge",
        "Slaps in a challenge",
        yes_no,
        "Cards paid into a challenge can be slapped."
        if rules.slaps_during_challenge
        else "Once a card is paid into a challenge, every slap on that pile is bad.",
        "KS 8D 8C",
    )
    yield switch(
        "slap_in",
        "Slapping back in",
        yes_no,
        f"A player with no cards {'may' if rules.slap_in else 'may not'} slap back in.",
        "2D 2S",
    )
    yield switch(
        "strikes",
        "Strikes",
        numbers(0, 1, 2, 3, 5, none="No limit"),
        f"With no cards, a bad slap is a strike: {rules.strikes} and you are out for good."
        if rules.strikes
        else "With no cards, a bad slap costs nothing.",
        "6S 10D",
    )
    hovering = {"off": "is allowed", "warn": "gets a warning", "penalty": "costs what a bad slap does"}[rules.hover]
    choices = {"off": "Allowed", "warn": "Warning", "penalty": "Penalty"}
    yield switch("hover", "Hovering", choices, f"A hand held over the pile {hovering}.")
    deck = f"The deck has {_so_many(rules.jokers, 'joker') if rules.jokers else 'no jokers'}."
    yield switch("jokers", "Jokers", numbers(0, 1, 2), deck, "JOKER " * rules.jokers)
    yield switch(
        "time_limit_minutes",
        "Time limit",
        numbers(0, 5, 10, 15, 20, 30, 45, 60, unit="minute"),
        f"After {_so_many(rules.time_limit_minutes, 'minute')}, the most cards in hand wins."
        if rules.time_limit_minutes
        else "Play until one player holds every card.",
    )
    if "tens" in rules.slaps:
        choices = {"none": "Nothing", "face": "A face card", "any": "Any card"}
        yield switch("tens_between", "Between tens", choices, "", examples["tens"][1])
    if "run" in rules.slaps:
        yield switch("run_length", "A run takes", numbers(3, 4, 5, unit="card"), "", examples["run"][1])
    if "flush" in rules.slaps:
        yield switch("flush_length", "A flush takes", numbers(2, 3, 4, 5, unit="card"), "", examples["flush"][1])


def _so_many(number: float, thing: str) -> str:
    return f"{number:g} {thing}{'s' * (number != 1)}"
