"""Seeded plays of every kind, sensible or not."""

from contextlib import suppress

from referee.errors import UnusableInput
from referee.rules import plays
from referee.rules.cards import DECK, JOKER, UNREAD, Card
from referee.rules.house import COMBINATIONS, HouseRules
from referee.rules_schema import own_combination, own_combinations
from tests.rules.scene import NAMES

WORDS = ("any", "any", "face", "red", "black", "x", "x", "y", "z", "7", "A", "QS", "JOKER")


def any_combinations(rng, number, words=WORDS):
    """As a file has them. No card or joker is named twice in one."""
    made = []
    while len(made) < number:
        keys = {"name": f"Ours {len(made)}", "cards": " ".join(rng.sample(words, rng.randint(1, 3)))}
        if rng.random() < 0.4:
            keys["cards"] = [rng.sample(words, rng.randint(1, 3)) for _ in range(rng.randint(2, 3))]
        keys |= {"either_order": rng.random() < 0.5} | ({"sum": rng.randint(3, 25)} if rng.random() < 0.3 else {})
        with suppress(UnusableInput):  # a sum that those cards can't have
            made.append(own_combination(keys).as_keys())
    return made


def any_rules(rng):
    jokers = rng.randint(0, 2)
    return HouseRules(
        jokers=jokers,
        slaps=tuple(name for name in COMBINATIONS if rng.random() < 0.4),
        chances=rng.choice([{}, {"J": 1, "Q": 2, "K": 3, "A": 4}, {"2": 9, "JOKER": 2}]),
        slaps_during_challenge=rng.choice([True, True, False, "ignored"]),
        penalty=rng.choice([0, 1, 2, 30]),
        slap_in=rng.random() < 0.7,
        strikes=rng.choice([0, 1, 3]),
        hover=rng.choice(["off", "warn", "penalty"]),
        decks=rng.choice([1, 1, 1, 2, 4]),
        win=rng.choice(["all-cards", "last-with-cards"]),
        out_of_turn=rng.choice(["counts", "burn"]),
        lockout=rng.choice([0, 1, 5, "slap"]),
        stoppers=rng.choice([(), ("10",), ("3", "4", "5")]),
        penalty_to=rng.choice(["pile", "each", "forfeit"]),
        run_length=rng.choice([2, 3, 4]),
        run_wraps=rng.random() < 0.5,
        joker_wild=rng.random() < 0.5,
        slap_owed=rng.random() < 0.5,
        combination=own_combinations(any_combinations(rng, rng.randint(0, 3), WORDS if jokers else WORDS[:-1])),
    )


def any_play(rng, names, t):
    name = rng.choice(names if rng.random() < 0.97 else NAMES)
    card = rng.choice((*DECK, JOKER, UNREAD, Card("7", None)))
    slappers = rng.sample(names, rng.randint(1, len(names)))
    landings = tuple(plays.Landing(slapper, t + order / 64) for order, slapper in enumerate(slappers))
    weights = {
        plays.Flip(card, None, t): 50,
        plays.Flip(card, name, t): 10,
        plays.Flip(card, name, t, doubtful=True): 1,
        plays.Scramble(landings): 10,
        plays.Scramble(landings, tuple(slappers[:2]), 0.01, 0.02, name, "clips/slap-0001.mp4", (name,)): 3,
        plays.Pickup(rng.choice([None, name]), t): 3,
        plays.Pickup(name, t, overrules=True, taken_from=slappers[0]): 2,
        plays.HandBack(t): 1,
        plays.Hover(name, t): 1,
        plays.Foul(name, t): 1,
        plays.Leave(name, t): 0.7,
        plays.Join(rng.choice(NAMES), t): 0.7,
        plays.TakeOver(rng.choice(NAMES), name, t): 0.7,
        plays.SetTurn(name, t): 1,
        plays.SetCount(name, rng.randint(0, 60), t): 1,
        plays.Doubt("something", t, rng.random() < 0.5): 0.5,
        plays.TimeUp(t): 0.02,
        plays.End(t): 0.02,
    }
    return rng.choices(list(weights), list(weights.values()))[0]
