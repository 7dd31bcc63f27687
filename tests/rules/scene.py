"""A table at which tests play."""

from dataclasses import replace

from referee.rules.cards import parse_card
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.plays import Flip, Landing, Scramble
from referee.rules.state import deal

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")


def cards(text):
    return tuple(map(parse_card, text.split()))


def hands(*names, t=None, **more):
    return Scramble(tuple(Landing(name, t) for name in names), **more)


def told(events):
    """Events in short: `flip 7H Ann`, `slap Bob bad`."""
    unsaid = ("t", "counts", "reaction", "about", "estimates", "clip", "what")
    lines = []
    for event in events:
        keys = {key: value for key, value in event.as_json().items() if key not in unsaid}
        if event.type == "slap":
            del keys["combos"]
        lines.append(" ".join(" ".join(value) if isinstance(value, list) else str(value) for value in keys.values()))
    return lines


class Scene:
    """`holding` sets each player's cards, as if the game were far along."""

    def __init__(self, players=2, holding=None, **rules):
        dealt = deal(NAMES[: len(holding) if holding else players], HouseRules(**rules))
        if holding:
            assert sum(holding) == dealt.rules.deck_size
            seated = (replace(player, cards=n, out=not n) for player, n in zip(dealt.players, holding, strict=True))
            dealt = replace(dealt, players=tuple(seated))
        self.history = History(dealt)

    @property
    def state(self):
        return self.history.state

    def do(self, play):
        return told(self.history.play(play))

    def play(self, text, by=None):
        """Flips the cards, and returns what the last one brought."""
        return [self.do(Flip(card, by)) for card in cards(text)][-1]

    def slap(self, *names, **more):
        return self.do(hands(*names, **more))
