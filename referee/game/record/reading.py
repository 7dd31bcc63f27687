"""Reads a record, also one that a crash cut short."""

from dataclasses import dataclass
from pathlib import Path

from referee.errors import UnusableInput
from referee.files.text import open_file
from referee.game.record.entries import Deal, Edit, Entry, Pause, Sitting
from referee.game.record.lines import BrokenLine, from_line

RECORD_NAME = "record.jsonl"
LARGEST_RECORD = 64 * 1024 * 1024  # bytes: two hours of play take under 1 MB
TORN_MARK = b"# the line above was cut short"


@dataclass(frozen=True)
class Record:
    deal: Deal
    entries: tuple[Entry, ...]

    @property
    def sitting(self) -> Sitting | None:
        """The latest one."""
        return next((entry for entry in reversed(self.entries) if isinstance(entry, Sitting)), None)


def read_record(folder: Path) -> Record:
    path = folder / RECORD_NAME
    with open_file(path) as stream:
        data = stream.read(LARGEST_RECORD + 1)
    try:
        if len(data) > LARGEST_RECORD:
            raise UnusableInput(f"it is larger than the limit of {LARGEST_RECORD // 2**20} MB")
        return _record(data.splitlines())
    except UnusableInput as error:
        raise UnusableInput(f"can't read the record {path}: {error}") from error


def _record(lines: list[bytes]) -> Record:
    deal, entries, plays = None, list[Entry](), 0
    for number, line in enumerate(lines, 1):
        if line == TORN_MARK or not line.strip():
            continue
        try:
            entry = from_line(line)
        except BrokenLine:
            if lines[number : number + 1] in ([], [TORN_MARK]):
                continue  # a crash tears only the line that was being written
            raise UnusableInput(f"line {number} is damaged; delete that line to go on without it") from None
        if isinstance(entry, Deal) != (deal is None):
            raise UnusableInput(f"line {number} is out of place: a record has one deal, on its first line")
        if isinstance(entry, Deal):
            deal = entry
            continue
        if isinstance(entry, Edit):
            if not 0 <= entry.start <= entry.stop <= plays:
                raise UnusableInput(f"line {number} corrects a play that is not there")
            plays += len(entry.plays) - (entry.stop - entry.start)
        elif not isinstance(entry, Pause | Sitting):
            plays += 1
        entries.append(entry)
    if deal is None:
        raise UnusableInput("it holds no game")
    return Record(deal, tuple(entries))
