"""Keeps the game and the watch to the same seats: one that the watch has found, and one that has changed hands."""

from dataclasses import replace

from referee.game.progress import Game
from referee.game.takeovers import stand_in_name
from referee.rules.names import MOST_PLAYERS
from referee.rules.plays import Join, TakeOver
from referee.setup import seating
from referee.table import Table
from referee.watch.chain import Chain
from referee.watch.geometry.moves import seat_towards
from referee.watch.shoulders import OWN_PLACE, apart


class Seating:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._unasked: dict[str, float] = {}  # the direction of each who was seated with no tap
        self._names, self._takeovers = game.view().state.names, self._standing()  # as the table has them

    def changed(self, chain: Chain) -> Table | None:
        """The table as it is now, if a seat is new or another player's. The game must have the play that showed it."""
        return self.handed_over(chain.table) or self._with_a_newcomer(chain)

    def handed_over(self, table: Table) -> Table | None:
        """The table with the seats' new names, if a takeover has been made, named or undone since the last call."""
        if (names := self._game.view().state.names) == self._names:
            return None
        self._names, was, self._takeovers = names, self._takeovers, self._standing()
        seats = table.seats
        for one, other in (*reversed(was), *self._takeovers):  # an exchange of two names is its own undoing
            exchanged = {one: other, other: one}
            seats = tuple(replace(seat, name=exchanged.get(seat.name, seat.name)) for seat in seats)
        return None if seats == table.seats else replace(table, seats=seats)

    def _standing(self) -> list[tuple[str, str]]:
        plays = (each.play for each in self._game.plays() if each.events)
        return [(play.player, play.replaces) for play in plays if isinstance(play, TakeOver)]

    def _with_a_newcomer(self, chain: Chain) -> Table | None:
        newcomers, game = chain.newcomers, self._game
        if not newcomers.found or not chain.scene:
            return None
        (name, newcomer), newcomers.found, names = newcomers.found, None, game.view().state.names
        if name is None:
            joined = {each.play.player for each in game.plays() if isinstance(each.play, Join)}
            undone = (place for other, place in self._unasked.items() if other not in joined)
            if len(names) == MOST_PLAYERS or any(apart(place, newcomer.direction) <= OWN_PLACE for place in undone):
                return None
            name = stand_in_name(game.view().state, avoiding=self._unasked)
            self._unasked[name] = newcomer.direction
        seat = seat_towards(name, newcomer.direction, chain.scene.sighting, chain.size)
        game.seat(name, newcomer.after, newcomer.times, newcomers.reaches.flippers())
        if leaver := newcomers.leaver_at(newcomer.direction):
            game.seat_was(leaver, name, unnamed=name in self._unasked)
        self._names, self._takeovers = game.view().state.names, self._standing()
        newcomers.away.discard(name)
        others = seating.in_order(chain.table, [other for other in names if other != name])
        if not others.seats:  # a record holds no table of one
            return None
        return seating.in_order(seating.with_new_seat(others, (seat.x, seat.y), name), game.view().state.names)
