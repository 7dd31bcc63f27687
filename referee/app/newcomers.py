"""Gives a name, a turn and a seat to each newcomer whom the watch has found."""

import cmath
from itertools import count

from referee.calibration import seating
from referee.game.progress import Game
from referee.rules.names import MOST_PLAYERS
from referee.rules.plays import Join
from referee.rules.spelling import plain
from referee.table import Table
from referee.watch.chain import Chain
from referee.watch.joining import OWN_PLACE, apart


class Seating:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._unasked: dict[str, float] = {}  # the direction of each who was seated with no tap

    def changed(self, chain: Chain, table: Table) -> Table | None:
        """The table as it is now, if somebody has sat down. The game must have the play that showed them."""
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
        sighting, size = chain.scene.sighting, newcomers.size
        middle = sighting.zone.centre
        way = sighting.top.to_picture(middle + cmath.rect(2 * sighting.card_width, newcomer.direction))
        way -= sighting.top.to_picture(middle)
        place = seating.edge_towards(seating.middle_of(table.zone), complex(way.real / size.real, way.imag / size.imag))
        game.seat(name, newcomer.after, newcomer.times, newcomers.reaches.flippers())
        newcomers.away.discard(name)
        others = seating.in_order(table, [other for other in names if other != name])
        if not others.seats:  # a record holds no table of one
            return None
        return seating.in_order(seating.with_new_seat(others, place, name), game.view().state.names)
