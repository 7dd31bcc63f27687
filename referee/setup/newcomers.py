"""Puts into the game what the watch has found of the seats: a newcomer."""

from itertools import count

from referee.game.progress import Game
from referee.rules.names import MOST_PLAYERS
from referee.rules.plays import Join
from referee.rules.spelling import plain
from referee.setup import seating
from referee.table import Table
from referee.watch.chain import Chain
from referee.watch.geometry.moves import seat_towards
from referee.watch.shoulders import OWN_PLACE, apart


class Seating:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._unasked: dict[str, float] = {}  # the direction of each who was seated with no tap

    def changed(self, chain: Chain) -> Table | None:
        """The table as it is now, if the watch has found a newcomer. The game must have the play that showed them."""
        newcomers, game = chain.newcomers, self._game
        if not newcomers.found or not chain.scene:
            return None
        (name, newcomer), newcomers.found, names = newcomers.found, None, game.view().state.names
        if name is None:
            joined = {each.play.player for each in game.plays() if isinstance(each.play, Join)}
            undone = (place for other, place in self._unasked.items() if other not in joined)
            if len(names) == MOST_PLAYERS or any(apart(place, newcomer.direction) <= OWN_PLACE for place in undone):
                return None
            known = {plain(other) for other in (*game.dealt.names, *joined, *self._unasked)}
            name = next(free for number in count(len(names) + 1) if plain(free := f"Player {number}") not in known)
            self._unasked[name] = newcomer.direction
        seat = seat_towards(name, newcomer.direction, chain.scene.sighting, chain.size)
        game.seat(name, newcomer.after, newcomer.times, newcomers.reaches.flippers())
        newcomers.away.discard(name)
        others = seating.in_order(chain.table, [other for other in names if other != name])
        if not others.seats:  # a record holds no table of one
            return None
        return seating.in_order(seating.with_new_seat(others, (seat.x, seat.y), name), game.view().state.names)
