"""A game with no names, seats or counts. The rules still want players, so two stand for everybody."""

from dataclasses import replace
from typing import Any

from referee.rules.plays import Completion, Flip, Landing, Payment, Pickup, Report, Scramble
from referee.rules.state import State
from referee.table import Table, default_table

CALLED = frozenset(
    {"flip", "slappable", "challenge", "chance", "challenge_won", "slap", "foul", "game_over"}
    | {"say", "unsure", "correction", "camera", "trouble"}
)
PERSONAL = frozenset({"player", "by", "counts", "more_fingers"})


def without_seats(table: Table) -> Table:
    return replace(table, seats=default_table().seats)


def by_anybody(report: Report, state: State) -> Report | None:
    """Any hand on a won pile may be its winner's, so that is never a bad slap."""
    match report:
        case Flip() | Pickup():
            return replace(report, player=None)
        case Scramble():
            hand = Landing(state.owed_to or state.turn, report.t)
            return Scramble((hand,), doubtful=report.doubtful, sure=report.sure)
        case Completion() | Payment():
            return None
    return report


def nameless(event: dict[str, Any]) -> dict[str, Any] | None:
    """What is left of an event without who did it and who holds what."""
    if event["type"] not in CALLED:
        return None
    kept = {key: value for key, value in event.items() if key not in PERSONAL}
    return kept | {key: blank for key, blank in (("winners", []), ("what", "a play was changed")) if key in kept}
