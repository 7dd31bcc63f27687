"""A game with no names, seats or counts. The rules still want players, so two stand for everybody."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.game.fines import decide
from referee.rules.events import Slap, Verdict
from referee.rules.plays import Completion, Flip, Landing, Payment, Pickup, Report, Scramble
from referee.rules.spelling import capital
from referee.rules.state import State
from referee.rules.wording import ruling
from referee.table import Table, default_table

CALLED = frozenset(
    {"flip", "slappable", "challenge", "chance", "challenge_won", "challenge_stopped", "slap", "foul"}
    | {"game_over", "say", "unsure", "correction", "camera", "trouble"}
)
PERSONAL = frozenset({"player", "by", "counts", "more_fingers"})


def without_seats(table: Table) -> Table:
    return replace(table, seats=default_table().seats)


def by_anybody(report: Report, state: State) -> Report | None:
    match report:
        case Flip() | Pickup():
            return replace(report, player=None)
        case Scramble():
            ruled = decide(report)
            return Scramble((Landing(state.turn, ruled.t),), doubtful=ruled.doubtful, sure=ruled.sure, why=ruled.why)
        case Completion() | Payment():
            return None
    return report


def slap_text(slaps: Sequence[Slap], state: State) -> str:
    """The ruling on one scramble, in a game of either kind."""
    if not state.calls_only or not slaps:
        return ruling(slaps)
    if slaps[0].verdict == Verdict.GOOD:
        return f"{capital(slaps[0].combos[0])}: a good slap"
    return "A bad slap" if slaps[0].verdict == Verdict.BAD else "A slap that was not judged"


def nameless(event: dict[str, Any]) -> dict[str, Any] | None:
    """What is left of an event without who did it and who holds what."""
    if event["type"] not in CALLED:
        return None
    kept = {key: value for key, value in event.items() if key not in PERSONAL}
    return kept | {key: blank for key, blank in (("winners", []), ("what", "a play was changed")) if key in kept}
