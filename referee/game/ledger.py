"""A game's plays as they now stand, worked out from the entries of its record."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from referee.errors import UnusableInput
from referee.game.record.entries import Deal, Edit, Entry, Pause, Sitting
from referee.game.record.reading import Record
from referee.rules.events import Event
from referee.rules.history import History
from referee.rules.plays import Play
from referee.rules.state import State, deal
from referee.rules.wording import describe


@dataclass(frozen=True, slots=True)
class Numbered:
    """A play with its ruling. Its number stays the same when plays are added or removed before it."""

    number: int
    play: Play
    events: tuple[Event, ...]
    after: State


class Ledger:
    """Entries go in one way, live or from disk, so a resumed game is exactly the game that was left."""

    def __init__(self, dealt: Deal) -> None:
        self.deal = dealt
        self.clock = 0.0
        self.paused = False
        self.numbers: list[int] = []
        self._plays: list[Play] = []
        self._history = History(deal(dealt.players, dealt.rules))
        self._stale_from: int | None = None  # edits are folded only when asked for, so that a resume folds once
        self._next_number = count(1)
        self._undos: list[Edit | None] = []  # None takes back the last play
        self._set_by_table: set[int] = set()
        self._played_before = 0.0
        self._playing_since = 0.0

    @classmethod
    def of(cls, record: Record) -> "Ledger":
        ledger = cls(record.deal)
        for entry in record.entries:
            ledger.enter(entry)
        return ledger

    @property
    def history(self) -> History:
        history = self._history
        if self._stale_from is not None:
            del history.steps[self._stale_from :]
            self._stale_from = None
        for play in self._plays[len(history.steps) :]:
            history.play(play)
        return history

    @property
    def played(self) -> float:
        """Seconds of play, pauses not counted."""
        return self._played_before + (0 if self.paused else self.clock - self._playing_since)

    @property
    def last_moment(self) -> float:
        """Of play: now, or when the pause began."""
        return self._playing_since if self.paused else self.clock

    def enter(self, entry: Entry) -> None:
        match entry:
            case Sitting():
                pass
            case Pause(paused, t):
                self.clock = max(self.clock, t)
                self._played_before, self._playing_since, self.paused = self.played, self.clock, paused
            case Edit():
                self._edit(entry)
            case _:
                self.clock = max(self.clock, entry.t or 0)
                self._plays.append(entry)
                self.numbers.append(next(self._next_number))
                self._undos.append(None)

    def _edit(self, edit: Edit) -> None:
        start, stop = edit.start, edit.stop
        replaced = tuple(self._plays[start:stop])
        self._plays[start:stop] = edit.plays
        if len(replaced) != len(edit.plays):
            self.numbers[start:stop] = [next(self._next_number) for _ in edit.plays]
        self._stale_from = start if self._stale_from is None else min(start, self._stale_from)
        if edit.by == "undo":
            del self._undos[-1:]
        elif edit.by == "table":
            self._undos.append(Edit(f"undid: {edit.what}", "undo", start, start + len(edit.plays), replaced))
            self._set_by_table.update(self.numbers[start : start + len(edit.plays)])

    def undo(self) -> Edit | None:
        """The edit that takes back the last play, or the table's last correction if that came later."""
        if self._undos and self._undos[-1]:
            return self._undos[-1]
        size = len(self._plays)
        return Edit(f"undid {describe(self._plays[-1])}", "undo", size - 1, size, ()) if size else None

    def place_of(self, number: int) -> int:
        if number not in self.numbers:
            raise UnusableInput(f"there is no play {number}; it may have been taken back")
        return self.numbers.index(number)

    def place_of_seen(self, kind: type[Play], t: float) -> int | None:
        """The camera's play of that kind at exactly this time, unless the table has had its say on it."""
        for place in reversed(range(len(self._plays))):
            play = self._plays[place]
            if isinstance(play, kind) and play.t == t and self.numbers[place] not in self._set_by_table:
                return place
        return None

    def numbered(self, start: int = 0) -> Iterator[Numbered]:
        for number, step in zip(self.numbers[start:], self.history.steps[start:], strict=True):
            yield Numbered(number, step.play, step.events, step.after)
