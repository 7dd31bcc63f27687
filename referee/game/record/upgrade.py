"""Fills in what the scrambles of an earlier release's record leave unsaid. No card moves differently for it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from referee.game.record.entries import Edit, Entry
from referee.rules.plays import Landing, Play, Scramble


def cancelling(name: str) -> str:
    """The words of the correction that cancels a fine. In an old record, only they tell it from an unpaid one."""
    return f"{name}'s penalty is cancelled"


def upgraded(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Those records don't mark the hands that a correction reordered, and call an unpaid fine pardoned."""
    seen: set[tuple[Landing, ...]] = set()
    cancelled: dict[tuple[float | None, str], bool] = {}

    def marked(play: Play, edit: Edit | None) -> Play:
        if not isinstance(play, Scramble):
            return play
        if edit is None or edit.by == "camera" or play.sure is not None:
            seen.add(play.hands)
        for name in play.pardoned:
            cancelled.setdefault((play.t, name), edit is None or edit.by != "squaring")
            cancelled[play.t, name] |= edit is not None and edit.what == cancelling(name)
        if unpaid := tuple(name for name in play.pardoned if not cancelled[play.t, name]):
            pardoned = tuple(name for name in play.pardoned if name not in unpaid)
            play = replace(play, pardoned=pardoned, unpaid=play.unpaid + unpaid)
        return play if play.hands in seen else replace(play, estimated=True)

    for entry in entries:
        if isinstance(entry, Edit):
            yield replace(entry, plays=tuple(marked(play, entry) for play in entry.plays))
        else:
            yield marked(entry, None) if isinstance(entry, Scramble) else entry
