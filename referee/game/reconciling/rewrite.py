"""The least change to a ledger that makes it tell another hypothesis."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.game.ledger import is_mark
from referee.game.reconciling.wording import what_changed
from referee.game.record.entries import Edit
from referee.rules.plays import End, Play, SetCount
from referee.rules.state import State


@dataclass(frozen=True)
class Rewrite:
    """These plays take the place of all from `start` on."""

    start: int
    plays: list[Play]
    fresh: bool = False  # the last of them is the report that has just come

    def against(self, plays: Sequence[Play], state: State) -> tuple[Edit | None, list[Play]]:
        """The correction to these plays, if one is needed, and the plays to add. `state` is where they lead."""
        old, new = list(plays[self.start :]), self.plays[:-1] if self.fresh else self.plays
        same = _in_common(old, new)
        if same == len(old) and all(_bears_out(play, state) for play in new[same:]):
            return None, self.plays[same:]
        after = _in_common(old[same:][::-1], new[same:][::-1])
        old, new = old[same : len(old) - after], new[same : len(new) - after]
        edit = Edit(what_changed(old, new), "squaring", self.start + same, len(plays) - after, tuple(new))
        return edit, self.plays[-1:] if self.fresh else []


def _in_common(old: Sequence[Play], new: Sequence[Play]) -> int:
    differing = (place for place, (was, now) in enumerate(zip(old, new, strict=False)) if was != now)
    return next(differing, min(len(old), len(new)))


def _bears_out(play: Play, state: State) -> bool:
    """Whether it only says how far the counts can be trusted, or ends the game by them."""
    agrees = isinstance(play, SetCount) and state.counts[play.player] == play.cards
    return agrees or is_mark(play) or isinstance(play, End)
