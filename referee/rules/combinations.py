"""Which combinations the top of a pile makes."""

from collections.abc import Sequence
from dataclasses import replace

from referee.rules.cards import Card
from referee.rules.house import HouseRules
from referee.rules.patterns import Top


def combinations(pile: Sequence[Card], rules: HouseRules) -> tuple[str, ...]:
    """The combinations that hold whatever the unread cards are, in the order in which they are logged."""
    return _made(Top(pile), rules)


def possible_combinations(pile: Sequence[Card], rules: HouseRules) -> tuple[str, ...]:
    """The combinations that hold for some reading of the unread cards."""
    return _made(Top(pile, hopeful=True, jokers=rules.jokers > 0), rules)


def runs_round_the_ace(pile: Sequence[Card], rules: HouseRules) -> bool:
    """Whether only `run_wraps = false` keeps the top cards from being a run."""
    return "run" in set(combinations(pile, replace(rules, run_wraps=True))) - set(combinations(pile, rules))


def _made(top: Top, rules: HouseRules) -> tuple[str, ...]:
    if not top.pile:
        return ()
    made = []
    for name, combination in rules.built_in.items():
        for way in combination.ways if name in rules.slaps else ():
            if way(top):
                made.append(name)
                break
    return *made, *(own.name for own in rules.combination if own.holds(top))
