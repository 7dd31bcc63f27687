"""All that the list and the standings need of one game. Named tuples, since 20,000 games are held at once.

Run as a program, it is the indexer: it reads a JSON list of folders, and prints a line for each.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from pydantic import TypeAdapter

from referee.errors import UnusableInput
from referee.game.past import PastGame, past_game
from referee.game.record.entries import Edit
from referee.rules.head_starts import is_uneven
from referee.rules.names import alike
from referee.season.copies import Lineage
from referee.season.moments import Moment, duel_in, moments_of

EDITION = 5  # goes up when a record would be summed up differently, so that every index is made again
DEMO = ("referee", "demo", "demo.mp4")


@cache
def is_unnamed(player: str) -> bool:
    """Whether it is a name such as "Player 1", which stands for whoever sat there in one game."""
    return bool(re.fullmatch(r"player \d+", alike(player)))


class Score(NamedTuple):
    """One player's, in one game."""

    player: str
    cards: int | None  # in hand at the end; None for one who left
    cards_estimated: bool
    piles: int
    slaps_won: int
    late_slaps: int
    bad_slaps: int
    reactions: tuple[float, ...]
    fines_cancelled: int = 0
    fines_unpaid: int = 0
    piles_grabbed: int = 0


class Summary(NamedTuple):
    game: str
    started: datetime
    seconds: float
    plays: int
    slaps: int
    calls_only: bool
    demo: bool
    winners: tuple[str, ...]
    winners_set: bool  # by the table, afterwards
    estimates: bool  # whether the last counts are
    scores: tuple[Score, ...]
    duels: tuple[tuple[str, str, int], ...]  # the first hand of a race for a pile, the second hand, and how often
    moments: tuple[Moment, ...]
    lineage: Lineage
    named: tuple[tuple[str, str], ...]  # each unnamed player about whom the table has said who it was, with that name
    damage: str = ""  # what is wrong with its record
    copy_of: str | None = None  # the game that counts in its place, which the index finds among the others

    @property
    def timestamp(self) -> float:
        try:
            return self.started.timestamp()
        except (OSError, OverflowError, ValueError):  # a clock that was never set, and no time zone
            return 0.0

    @property
    def players(self) -> list[str]:
        return [score.player for score in self.scores]

    @property
    def winners_estimated(self) -> bool:
        return bool(self.winners) and self.estimates and not self.winners_set

    def renamed(self, names: Mapping[str, str]) -> "Summary":
        return self._replace(
            winners=tuple(names[name] for name in self.winners),
            scores=tuple(score._replace(player=names[score.player]) for score in self.scores),
            duels=tuple((names[winner], names[loser], times) for winner, loser, times in self.duels),
            moments=tuple(each._replace(players=tuple(names[name] for name in each.players)) for each in self.moments),
        )


class Unreadable(NamedTuple):
    game: str
    why: str


AS_TEXT = TypeAdapter[Summary | Unreadable](Summary | Unreadable)


def summary_of(game: PastGame) -> Summary:
    state = game.state
    held = {player.name: player for player in state.players}
    scores = tuple(
        Score(
            player=name,
            cards=held[name].cards if name in held else None,
            cards_estimated=name in held and not held[name].counted,
            piles=tally.piles,
            slaps_won=tally.good_slaps,
            late_slaps=tally.late_slaps,
            bad_slaps=tally.bad_slaps,
            reactions=tuple(round(seconds, 4) for seconds in tally.reactions),
            fines_cancelled=tally.fines_cancelled,
            fines_unpaid=tally.fines_unpaid,
            piles_grabbed=tally.piles_grabbed,
        )
        for name, tally in game.statistics.players.items()
    )
    # Where a head start settles hands that landed together, nobody has said which of them was first.
    told = (each for each in game.scrambles if each.won and not (each.too_close and is_uneven(each.slaps)))
    races = filter(None, map(duel_in, told))
    duels = Counter((first.player, second.player) for first, second in races)
    named = dict(entry.named for entry in game.record.entries if isinstance(entry, Edit) and entry.named)
    return Summary(
        game=game.folder.name,
        started=game.started,
        seconds=round(game.seconds, 2),
        plays=game.plays,
        slaps=len(game.scrambles),
        calls_only=not state.players,
        demo=PureWindowsPath(game.video or "").parts[-len(DEMO) :] == DEMO,  # which takes either kind of slash
        winners=state.winners,
        winners_set=game.winners_were_set,
        estimates=state.estimates,
        scores=scores,
        duels=tuple((*pair, times) for pair, times in duels.items()),
        moments=tuple(moment for moment in moments_of(game) if moment.kind != "last_slap"),
        lineage=Lineage.of(game.record),
        named=tuple(named.items()),
        damage=str(game.record.damage or ""),
    )


def summarised(folder: Path) -> Summary | Unreadable:
    try:
        return summary_of(past_game(folder))
    except (UnusableInput, OSError) as error:
        return Unreadable(folder.name, str(error))


def as_line(summary: Summary | Unreadable) -> str:
    """In ASCII, since a folder's name may hold bytes that are no text."""
    return json.dumps(summary, default=datetime.isoformat, separators=(",", ":"))


def from_line(line: str | bytes) -> Summary | Unreadable:
    """Raises `ValueError`."""
    return AS_TEXT.validate_python(json.loads(line))


if __name__ == "__main__":
    for each in json.load(sys.stdin):
        print(as_line(summarised(Path(each))), flush=True)
