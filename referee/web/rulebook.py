"""The house rules in words, each with an example in cards: for the switches, and for the printed sheet."""

from collections.abc import Iterable
from typing import Any

from referee.rules.cards import RANKS
from referee.rules.house import PRESETS, HouseRules
from referee.rules.own import MOST_CARDS, MOST_COMBINATIONS, MOST_PATTERNS, OwnCombination
from referee.rules.patterns import WILD
from referee.rules.spelling import capital
from referee.rules_schema import LIMITS
from referee.rulesfile import earlier_rules, saved_rules
from referee.voice.combination_names import COMBINATION_NAMES, unlearnt
from referee.voice.names import has_voice
from referee.voice.numbers import WORDS
from referee.voice.phrases import OWN_COMBO
from referee.web.examples import examples, how_often, in_words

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
    "bataille-corse": "Only doubles",
}
HINTS = {
    "penalty_to": "Under the pile, or clockwise to every other player who has cards. Or the pile is forfeited.",
    "penalty": "No cards are paid while a bad slap forfeits the pile.",
    "run_wraps": "Whether an ace can join king and 2.",
    "lockout": "After a bad slap, a player's slaps can be ignored for a while.",
    "decks": "More make a longer game for a big table.",
    "joker_wild": "A joker can stand for any rank in a double or a sandwich.",
    "time_limit_minutes": "When it runs out, the most cards in hand wins.",
}
"""Beside a switch that has no text."""
UNITS = {
    "penalty": "card",
    "lockout": "flip",
    "time_limit_minutes": "minute",
    "run_length": "card",
    "flush_length": "card",
}


def rulebook(rules: HouseRules) -> dict[str, Any]:
    ranks = (*RANKS, *[WILD] * bool(rules.jokers))
    challenging = (*FACES, *rules.chances, *[WILD] * bool(rules.jokers))
    return {
        "presets": [{"name": name, "text": PRESET_WORDS[name], "on": PRESETS[name] == rules} for name in PRESETS],
        "saved": [{"name": name, "on": saved == rules} for name, saved in saved_rules().items()],
        "earlier": [
            {"number": number, "text": _in_short(earlier)}
            for number, earlier in earlier_rules().items()
            if earlier != rules
        ],
        "combinations": [
            {"name": name, "on": name in rules.slaps, "text": each.text, "cards": each.example.split()}
            for name, each in rules.built_in.items()
        ],
        "own": [described(own, rules) for own in rules.combination],
        "limits": {
            "combinations": MOST_COMBINATIONS,
            "patterns": MOST_PATTERNS,
            "cards": MOST_CARDS,
            "chances": LIMITS["chances"],
        },
        "voice": _voice(rules),
        "ranks": ranks,
        "chances": {rank: rules.chances.get(rank, 0) for rank in challenging if rank in ranks},
        "stoppers": [rank for rank in rules.stoppers if rank in ranks],
        "switches": list(_switches(rules)),
    }


def described(own: OwnCombination, rules: HouseRules) -> dict[str, Any]:
    shown = examples(own.patterns, rules.decks, rules.jokers)
    return {
        "name": own.name,
        "patterns": [pattern.cards for pattern in own.patterns],
        "eitherOrder": own.either_order,
        "sum": own.sum,
        "text": in_words(*own.patterns),
        "often": how_often(shown.chance, min(len(pattern.cards) for pattern in own.patterns)),
        "matches": [list(map(str, pile)) for pile in shown.matches],
        "misses": [list(map(str, pile)) for pile in shown.misses],
    }


def _in_short(rules: HouseRules) -> str:
    """The preset that is most like these rules, and what they have changed of it."""

    def changes(preset: HouseRules) -> list[str]:
        slaps = [name if name in rules.slaps else f"no {name}" for name in sorted({*rules.slaps} ^ {*preset.slaps})]
        switches = (each for each in _switches(rules) if each["value"] != getattr(preset, each["key"]))
        terms = [f"{each['title']}: {dict(each['choices'])[each['value']]}".lower() for each in switches]
        challenges = (rules.chances, rules.stoppers) != (preset.chances, preset.stoppers)
        return [*(own.name for own in rules.combination), *slaps, *["other challenges"] * challenges, *terms]

    name, changed = min(((name, changes(preset)) for name, preset in PRESETS.items()), key=lambda each: len(each[1]))
    return ", ".join([capital(name), *changed])


def _voice(rules: HouseRules) -> dict[str, Any] | None:
    """What keeps the voice from saying the names of the table's own combinations."""
    if not (missing := unlearnt(rules)):
        return None
    progress, instead = COMBINATION_NAMES.progress, f"It says “{OWN_COMBO}” instead."
    if progress.done is not None:
        return {"text": progress.text, "done": progress.done, "offer": False}
    if not COMBINATION_NAMES.wanted(rules):
        text = f"The voice can't say {', '.join(missing)}. {instead} Spell it as it sounds in English."
        return {"text": text, "done": None, "offer": False}
    download = "" if has_voice() else " Learning names downloads the voice once (64 MB)."
    text = f"{progress.text or 'The voice has not learnt these names.'} {instead}{download}"
    return {"text": text, "done": None, "offer": True}


def _switches(rules: HouseRules) -> Iterable[dict[str, Any]]:
    """`text` is the rule as agreed. It is empty where the sheet has nothing to add."""

    def switch(key: str, title: str, choices: dict[Any, str], text: str, cards: str = "") -> dict[str, Any]:
        value = getattr(rules, key)
        other = _so_many(value, UNITS[key]) if key in UNITS and value not in choices else str(value)
        listed = list((choices | {value: choices.get(value, other)}).items())
        return {
            "key": key,
            "title": title,
            "value": value,
            "choices": listed,
            "range": LIMITS.get(key),
            "fractions": key == "time_limit_minutes",
            "text": text,
            "hint": HINTS.get(key, ""),
            "cards": cards.split(),
        }

    def numbers(*values: int, unit: str = "", none: str = "None") -> dict[int, str]:
        return {value: f"{_so_many(value, unit) if unit else value}" if value else none for value in values}

    known, yes_no, paid = rules.built_in, {True: "Yes", False: "No"}, _so_many(rules.penalty, "card")
    where = "face down under the pile" if rules.penalty_to == "pile" else "to each other player who has cards"
    free = "no cards" if rules.lockout else "nothing"
    yield switch(
        "penalty",
        "A bad slap costs",
        numbers(0, 1, 2, 3, 4, 5, unit="card", none="Nothing"),
        (f"A bad slap costs {paid}, {where}." if rules.penalty else f"A bad slap costs {free}.") * (not rules.forfeits),
        " ".join([FACE_DOWN] * min(rules.penalty, 5) + ["4C", "9H"]),
    )
    yield switch(
        "penalty_to",
        "Paid to",
        {"pile": "The pile", "each": "Each player", "forfeit": "Forfeit the pile"},
        (
            "A bad slap forfeits the pile to the last other player who flipped on it, or else to the next seat. "
            "Of several hands, the first forfeits."
        )
        * rules.forfeits,
        FACE_DOWN,
    )
    yield switch(
        "burn",
        "Paid from",
        {"top": "The top", "any": "Any card"},
        ("A penalty comes from the top of your hand." if rules.burn == "top" else "You choose which cards to pay.")
        * bool(rules.penalty and not rules.forfeits),
        FACE_DOWN,
    )
    sat_out = "until somebody else's good slap"
    if not isinstance(rules.lockout, str):
        sat_out = f"on the next {_so_many(rules.lockout, 'card') if rules.lockout > 1 else 'card'}"
    yield switch(
        "lockout",
        "Lockout",
        {**numbers(0, 1, 2, 3, 5, 10, unit="flip"), "slap": "Until a good slap"},
        f"After a bad slap, your slaps don't count {sat_out}. If everybody is locked out, all are freed."
        * bool(rules.lockout),
    )
    yield switch(
        "out_of_turn",
        "A flip out of turn",
        {"counts": "Counts", "burn": "Is burnt"},
        "A card flipped out of turn goes under the pile, and the turn stands."
        if rules.out_of_turn == "burn"
        else "A card flipped out of turn counts, and play goes on from there.",
    )
    yield switch(
        "slaps_during_challenge",
        "Slaps in a challenge",
        {True: "Count", "ignored": "Are ignored", False: "Are bad"},
        {
            True: "Cards paid into a challenge can be slapped.",
            "ignored": "Once a card is paid into a challenge, a slap on a combination wins nothing and costs nothing.",
            False: "Once a card is paid into a challenge, every slap on that pile is bad.",
        }[rules.slaps_during_challenge],
        "KS 8D 8C",
    )
    yield switch(
        "slap_owed",
        "Slapping a won pile",
        yes_no,
        "Once a challenge is won, slaps on its pile are ignored."
        if not rules.slap_owed
        else "A won pile can still be slapped until it is picked up." * rules.challenges_are_slappable,
        "JS 4D",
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
        (
            f"With no cards, a bad slap is a strike: {rules.strikes} and you are out for good."
            if rules.strikes
            else f"With no cards, a bad slap {'only locks you out' if rules.lockout else 'costs nothing'}."
        )
        * rules.slap_in,
        "6S 10D",
    )
    hovering = {"off": "is allowed", "warn": "gets a warning", "penalty": "costs what a bad slap does"}[rules.hover]
    choices = {"off": "Allowed", "warn": "Warning", "penalty": "Penalty"}
    yield switch("hover", "Hovering", choices, f"A hand held over the pile {hovering}.")
    counted = {number: capital(WORDS[number]) for number in range(1, LIMITS["decks"][1] + 1)}
    decks = f"{counted[rules.decks]} decks are shuffled together." * (rules.decks > 1)
    yield switch("decks", "Decks", counted, decks, "QS " * rules.decks)
    deck = f"The game has {_so_many(rules.jokers, 'joker') if rules.jokers else 'no jokers'}."
    yield switch("jokers", "Jokers", numbers(0, 1, 2, 3, 4), deck, "JOKER " * rules.jokers)
    wild = "A joker stands for any rank in a double or a sandwich." * (rules.joker_wild and rules.jokers > 0)
    yield switch("joker_wild", "Jokers are wild", yes_no, wild, "7H JOKER")
    yield switch(
        "win",
        "To win",
        {"all-cards": "Every card", "last-with-cards": "Last with cards"},
        "You win when you take a pile and then hold every card."
        if rules.win == "all-cards"
        else "The only player with cards wins, once no challenge is open and the pile can't be slapped.",
    )
    yield switch(
        "time_limit_minutes",
        "Time limit",
        numbers(0, 5, 10, 15, 20, 30, 45, 60, unit="minute"),
        f"After {_so_many(rules.time_limit_minutes, 'minute')}, the most cards in hand wins."
        if rules.time_limit_minutes
        else "",
    )
    if "tens" in rules.slaps:
        choices = {"none": "Nothing", "face": "A face card", "any": "Any card"}
        yield switch("tens_between", "Between tens", choices, "", known["tens"].example)
    if "run" in rules.slaps:
        yield switch("run_length", "A run takes", numbers(2, 3, 4, 5, unit="card"), "", known["run"].example)
        yield switch("run_wraps", "Runs go round the ace", yes_no, "", "QD KC AS 2H")
    if "flush" in rules.slaps:
        yield switch("flush_length", "A flush takes", numbers(2, 3, 4, 5, unit="card"), "", known["flush"].example)


def _so_many(number: float, thing: str) -> str:
    return f"{number:g} {thing}{'s' * (number != 1)}"
