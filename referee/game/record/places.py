"""Lands each correction on the plays that it meant, although lines before it are lost.

A correction names its plays by their places, which a lost line shifts. So it is stored with the marks of those plays
and of their two neighbours, as a patch is with its context.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from referee.game.record.entries import Edit, Entry, Mark, Pause, Sitting, is_damage
from referee.game.record.lines import type_of
from referee.rules.plays import Play
from referee.rules.wording import describe

SAME_SCRAMBLE_S = 0.3  # by which the time of its first hand may be put right
FARTHEST_SHIFT = 200  # plays, of a correction that was stored with no marks
DELETED_BY_HAND = 3  # lines at the most, where the record shows no damage


class StandingPlays:
    """The plays that stand after a record's entries."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.plays: list[Play] = []
        for entry in entries:
            self.enter(entry)

    def enter(self, entry: Entry) -> None:
        if isinstance(entry, Edit):
            self.plays[entry.start : entry.stop] = entry.plays
        elif not isinstance(entry, Pause | Sitting):
            self.plays.append(entry)

    def anchored(self, entry: Entry) -> Entry:
        """Enters it, and returns it as it is stored."""
        stored = replace(entry, around=self._around(entry.start, entry.stop)) if isinstance(entry, Edit) else entry
        self.enter(entry)
        return stored

    def fits(self, edit: Edit, damaged: bool) -> bool:
        """Whether its places still name its plays. `damaged`: a line before it is known to be lost."""
        if not 0 <= edit.start <= edit.stop <= len(self.plays):
            return False
        if edit.around:
            return edit.around == self._around(edit.start, edit.stop)
        if damaged:
            return False
        return edit.by == "squaring" or self._likeliest_start(edit, DELETED_BY_HAND) in (edit.start, None)

    def moved(self, edit: Edit) -> Edit:
        """To where its plays are now. What it makes of a play that is lost is added, and nothing is added twice."""
        around = edit.around if len(edit.around) >= 2 else self._guessed_around(edit)
        before, *replaced, after = around
        adds = edit.by == "table" and edit.start == edit.stop  # a card that it adds takes the time of the next one
        timed = [] if adds else [_mark(play) for play in edit.plays if play.t is not None]
        places: list[int] = []
        for mark in [*replaced, *(mark for mark in timed if mark not in around)]:
            if (place := self._find(mark, edit.start, places)) is not None:
                places.append(place)
        start = min(places) if places else self._gap(edit, before, after)
        stop = max(places) + 1 if places else start
        kept = [play for play in self.plays[start:stop] if is_damage(play) and _mark(play) not in replaced]
        return replace(edit, start=start, stop=stop, plays=(*kept, *edit.plays))

    def _around(self, start: int, stop: int) -> tuple[Mark | None, ...]:
        plays = self.plays
        return tuple(_mark(plays[place]) if 0 <= place < len(plays) else None for place in range(start - 1, stop + 1))

    def _find(self, mark: Mark | None, near: int, taken: Sequence[int] = ()) -> int | None:
        near = max(0, min(near, len(self.plays) - 1))
        for apart in range(len(self.plays) if mark else 0):
            for place in (near + apart, near - apart):
                if 0 <= place < len(self.plays) and place not in taken and _is(self.plays[place], mark):
                    return place
        return None

    def _gap(self, edit: Edit, before: Mark | None, after: Mark | None) -> int:
        if (place := self._find(before, edit.start - 1)) is not None:
            return place + 1
        if (place := self._find(after, edit.start)) is not None:
            return place
        if not edit.plays or (t := edit.plays[0].t) is None:
            return max(0, min(edit.start, len(self.plays)))
        earlier = (place for place in reversed(range(len(self.plays))) if (self.plays[place].t or 0) < t)
        return next(earlier, -1) + 1

    def _guessed_around(self, edit: Edit) -> tuple[Mark | None, ...]:
        start = self._likeliest_start(edit, FARTHEST_SHIFT)
        replaced = () if start is None else self.plays[start : start + edit.stop - edit.start]
        return None, *(_mark(play) for play in replaced if not is_damage(play)), None

    def _likeliest_start(self, edit: Edit, farthest: int) -> int | None:
        """By what a correction with no marks says: the times of its plays, or the words for one that it removes."""
        size, marks = edit.stop - edit.start, [_mark(play) for play in edit.plays if play.t is not None]

        def meant(play: Play) -> bool:
            return any(_is(play, mark) for mark in marks) if edit.plays else edit.what.endswith(describe(play))

        starts = range(max(0, edit.start - farthest), min(edit.start + farthest, len(self.plays) - size) + 1)
        likeness = {start: sum(map(meant, self.plays[start : start + size])) for start in starts if size > 0}
        alike = (start for start in likeness if likeness[start])
        return max(alike, key=lambda start: (likeness[start], -abs(start - edit.start)), default=None)


def _mark(play: Play) -> Mark:
    return type_of(play), None if play.t is None else float(play.t)


def _is(play: Play, mark: Mark | None) -> bool:
    if mark is None or mark[0] != type_of(play):
        return False
    if play.t is None or mark[1] is None or mark[0] != "scramble":
        return play.t == mark[1]
    return abs(play.t - mark[1]) < SAME_SCRAMBLE_S
