"""The head starts that would even out some players' races, by their own reactions in their latest games."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import median

from referee.rules.head_starts import MOST_MS
from referee.rules.names import alike
from referee.season.standings import FORM_GAMES, is_real
from referee.season.summary import Summary, is_unnamed

FEWEST_SLAPS = 8
"""Reactions spread by about 0.1 s, so the median of fewer is out by more than two steps too often."""
STEP_MS = 25


@dataclass(frozen=True)
class Suggestion:
    slaps: int  # that were timed
    reaction: float | None  # their median in seconds, or None if they are too few
    head_start_ms: int | None  # None also if nobody else has enough to compare with


def suggestions(people: Mapping[str, str], games: Sequence[Summary]) -> dict[str, Suggestion]:
    """Each head start makes up the gap to the quickest player.

    `people` gives each player's name in the season, and the games come latest first.
    """
    times = {player: _reactions(person, games) for player, person in people.items()}
    usual = {player: median(each) for player, each in times.items() if len(each) >= FEWEST_SLAPS}

    def head_start(player: str) -> int | None:
        if player not in usual or len(usual) < 2:
            return None
        return min(MOST_MS, STEP_MS * round(1000 * (usual[player] - min(usual.values())) / STEP_MS))

    return {player: Suggestion(len(each), usual.get(player), head_start(player)) for player, each in times.items()}


def _reactions(person: str, games: Iterable[Summary]) -> list[float]:
    """A name such as "Player 1" stands for somebody else in every game, so it has none."""
    if is_unnamed(person):
        return []
    counted, name = (game for game in games if is_real(game) and not game.copy_of), alike(person)
    scores = (score for game in counted for score in game.scores if score.reactions and alike(score.player) == name)
    return [seconds for score in islice(scores, FORM_GAMES) for seconds in score.reactions]
