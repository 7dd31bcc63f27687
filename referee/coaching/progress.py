"""How well each player knows each rule, by how often they have got it right."""

from collections import Counter
from enum import IntEnum

from referee.coaching.duties import Task


class Level(IntEnum):
    NEW = 0
    """The rule is explained."""
    KNOWN = 1
    """The player is told what to do, in a few words."""
    LEARNT = 2
    """The player is told only when nobody moves."""


Rule = Task | str
"""A task, or the name of a combination."""

TIMES: dict[Rule, tuple[int, int]] = {Task.FLIP: (2, 5), Task.PAY: (3, 8), Task.TAKE: (1, 3), Task.SLAP: (1, 3)}
"""How often a player must get a rule right for it to be known, and to be learnt."""
TIMES_FOR_A_COMBINATION = 2, 2
PLAYERS_IN_A_TABLE = 3
"""Where the game has no names, the table learns as one, and needs so many times as long."""


class Progress:
    """It lasts for a run of games, so that the second game goes on from where the first left the players."""

    def __init__(self) -> None:
        self._right: Counter[tuple[str, Rule]] = Counter()

    def level(self, player: str, rule: Rule) -> Level:
        return Level(sum(self._right[player, rule] >= times for times in _times(player, rule)))

    def got_right(self, player: str, rule: Rule) -> None:
        self._right[player, rule] += 1

    def slipped(self, player: str, rule: Rule) -> None:
        """The player made a mistake or needed a reminder, and is told what to do again."""
        self._right[player, rule] = min(self._right[player, rule], _times(player, rule)[0])


def _times(player: str, rule: Rule) -> list[int]:
    return [times * (1 if player else PLAYERS_IN_A_TABLE) for times in TIMES.get(rule, TIMES_FOR_A_COMBINATION)]
