"""Seeded plays of every kind, sensible or not."""

from referee.rules import plays
from referee.rules.cards import DECK, JOKER, UNREAD, Card
from referee.rules.house import COMBINATIONS, HouseRules
from tests.rules.scene import NAMES


def any_rules(rng):
    return HouseRules(
        jokers=rng.randint(0, 2),
        slaps=tuple(name for name in COMBINATIONS if rng.random() < 0.4),
        chances=rng.choice([{}, {"J": 1, "Q": 2, "K": 3, "A": 4}, {"2": 9}]),
        slaps_during_challenge=rng.random() < 0.5,
        penalty=rng.choice([0, 1, 2, 30]),
        slap_in=rng.random() < 0.7,
        strikes=rng.choice([0, 1, 3]),
        hover=rng.choice(["off", "warn", "penalty"]),
    )


def any_play(rng, names, t):
    name = rng.choice(names if rng.random() < 0.97 else NAMES)
    card = rng.choice((*DECK, JOKER, UNREAD, Card("7", None)))
    slappers = rng.sample(names, rng.randint(1, len(names)))
    landings = tuple(plays.Landing(slapper, t + order / 64) for order, slapper in enumerate(slappers))
    weights = {
        plays.Flip(card, None, t): 50,
        plays.Flip(card, name, t): 10,
        plays.Scramble(landings): 10,
        plays.Scramble(landings, tuple(slappers[:2]), 0.01, 0.02, name, "clips/slap-0001.mp4", (name,)): 3,
        plays.Pickup(rng.choice([None, name]), t): 3,
        plays.Hover(name, t): 1,
        plays.Foul(name, t): 1,
        plays.Leave(name, t): 0.7,
        plays.Join(rng.choice(NAMES), t): 0.7,
        plays.SetTurn(name, t): 1,
        plays.SetCount(name, rng.randint(0, 60), t): 1,
        plays.Doubt("something", t, rng.random() < 0.5): 0.5,
        plays.TimeUp(t): 0.02,
        plays.End(t): 0.02,
    }
    return rng.choices(list(weights), list(weights.values()))[0]
