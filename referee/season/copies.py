"""Tells which folders hold one and the same game, so that it counts once.

Two records are of one game if they have the same deal and begin with the same plays. A record is only added to, so that
still holds after either has been resumed or corrected.
"""

import zlib
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple, Self

from referee.game.archive import unlike_an_original
from referee.game.record.entries import Edit, Sitting, is_damage
from referee.game.record.lines import to_line
from referee.game.record.reading import Record
from referee.rules.plays import Play

OPENING_PLAYS = 8  # Two games that were dealt in one second don't share as many cards, with the same times.


class Lineage(NamedTuple):
    """How a record began, and how far it has come."""

    deal_id: str | None
    opening: str  # a checksum of the players, followed by one of each of the first plays
    plays: int  # also those that were changed or taken back
    corrections: int

    @classmethod
    def of(cls, record: Record) -> Self:
        first: list[bytes] = []
        for entry in record.entries:
            # Copies may part at a resume or at a damaged line, so the opening ends there.
            if len(first) == OPENING_PLAYS or is_damage(entry) or (first and isinstance(entry, Sitting)):
                break
            if isinstance(entry, Play):
                first.append(to_line(entry))
        return cls(
            record.deal.id,
            "".join(f"{zlib.crc32(each):08x}" for each in (ascii(record.deal.players).encode(), *first)),
            sum(isinstance(entry, Play) and not is_damage(entry) for entry in record.entries),
            sum(isinstance(entry, Edit) for entry in record.entries),
        )

    def is_shared_with(self, other: "Lineage") -> bool:
        if self.deal_id and other.deal_id and self.deal_id != other.deal_id:
            return False
        return self.opening.startswith(other.opening) or other.opening.startswith(self.opening)


def copies_among(games: Mapping[str, tuple[datetime, Lineage]]) -> dict[str, str]:
    """Takes each game's start and lineage by its name. Gives each copy's name, with that of the one that counts.

    The one that counts was played furthest, or else corrected most. Of equals it is the likeliest original.
    """
    dealt_together: dict[datetime, list[str]] = {}
    for name, (started, _) in games.items():
        dealt_together.setdefault(started, []).append(name)
    copies = {}
    for names in (names for names in dealt_together.values() if len(names) > 1):
        names.sort(
            key=lambda name: (-games[name][1].plays, -games[name][1].corrections, unlike_an_original(name), name)
        )
        counted: dict[str, Lineage] = {}
        for name in names:
            lineage = games[name][1]
            if original := next((other for other, its in counted.items() if lineage.is_shared_with(its)), None):
                copies[name] = original
            else:
                counted[name] = lineage
    return copies
