"""What becomes of the seats and names of an earlier set-up, when the table is set up again."""

import math
from collections.abc import Callable
from dataclasses import replace

from referee.setup import seating
from referee.table import Seat, Table


class Reseating:
    """Unless the table says that the players are the same, whoever slaps takes the place of the earlier ones."""

    def __init__(self, earlier: tuple[Seat, ...]) -> None:
        self.earlier = earlier
        self.same_players: bool | None = None
        self.slaps = 0  # that gave somebody a seat
        self._placed: list[str] = []
        self._replaced = False

    def answer(self, table: Table, same_players: bool) -> Table:
        self.same_players, self._placed = same_players, []
        return replace(table, seats=self.earlier if same_players else ())

    def awaited(self, table: Table) -> str | None:
        """Whose seat the next slap moves."""
        names = (seat.name for seat in self.earlier if self.same_players and seat.name in table.names)
        return next((name for name in names if name not in self._placed), None)

    def slapped(self, table: Table, seated: Callable[[Table], Table]) -> Table:
        """`seated` adds the seat of the arm that slapped, unless that has one."""
        if self.same_players is None and self.earlier and set(table.seats) == set(self.earlier):
            table, self._replaced = replace(table, seats=()), True
        name = self.awaited(table)
        before = seating.in_order(table, self._placed) if name else table
        if (after := seated(before)) == before:
            return table
        self.slaps += 1
        if not name:
            return after
        self._placed.append(name)
        return seating.with_seat_at(table, name, after.seats[-1].x, after.seats[-1].y)

    def named(self, table: Table) -> Table:
        """Where nobody said who plays and as many have slapped as before, each name goes to the nearest seat."""
        seats, earlier = table.seats, self.earlier
        if not self._replaced or self.same_players is not None or len(seats) != len(earlier):
            return table
        rounds = (list(zip(earlier, seats[first:] + seats[:first], strict=True)) for first in range(len(seats)))
        nearest = min(rounds, key=lambda pairs: sum(math.dist((a.x, a.y), (b.x, b.y)) for a, b in pairs))
        return replace(table, seats=tuple(replace(old, x=seat.x, y=seat.y) for old, seat in nearest))
