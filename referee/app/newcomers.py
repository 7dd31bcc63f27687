"""Gives a seat to somebody who joins a game, and sees that nobody is fined for an arm from nobody's place."""

import cmath
import math
from dataclasses import replace
from itertools import count

from referee.app.game_loop import GameLoop
from referee.calibration import seating
from referee.calibration.joining import OWN_PLACE, Newcomer, Reach, Reaches, apart, on_the_right_of
from referee.rules.names import MOST_PLAYERS
from referee.rules.plays import Completion, Flip, Hover, Join, Pickup, Report, Scramble
from referee.rules.spelling import plain
from referee.rules.state import State
from referee.sight.sighting import Sighting
from referee.watch import directions
from referee.watch.scene import Scene

UNSETTLED_SECONDS = 20.0  # after a flip from nobody's place, the order of play says less of who flips than the arm does


class Newcomers:
    def __init__(self, loop: GameLoop) -> None:
        self._loop = loop
        self._reaches, self._table = Reaches(), loop.sitting.table
        self._found: tuple[str | None, Newcomer] | None = None  # with their name, if the table gave it
        self._turn_passes = False
        self._from_nobody_at = -math.inf
        self._sighting: Sighting  # the latest
        self._away: set[str] = set()  # who has left, and has not flipped from their old seat since
        self._unasked: dict[str, float] = {}  # the direction of each who was seated with no tap

    def vet(self, report: Report) -> Report | None:
        """The report, with any play from nobody's place given to whoever has joined and has no seat yet."""
        scene, state = self._loop.pipeline.scene, self._loop.game.view().state
        if not scene or not self._loop.latest:
            return report
        self._sighting = scene.sighting
        if self._table != self._loop.sitting.table:
            self._reaches, self._table = Reaches(), self._loop.sitting.table
        self._away |= set(self._loop.sitting.table.names) - set(state.names)
        match report:
            case Flip(t=float(t)):
                return self._flip(report, t, scene, state)
            case Scramble():
                return self._scramble(report, scene, state, legal=bool(state.pile.combos))
            case Completion():
                return replace(report, scramble=self._scramble(report.scramble, scene, state, legal=True))
            case Pickup(str(player), float(t)) if self._from_nobody(player, t, scene, state):
                return replace(report, player=self._unseated(state) or player)
            case Hover(player, float(t)) if self._from_nobody(player, t, scene, state):
                return None
        return report

    def seat(self) -> None:
        """Seats whoever has been found, once the game has the play that showed them."""
        if not self._found:
            return
        (name, newcomer), self._found, loop = self._found, None, self._loop
        table, names = loop.sitting.table, loop.game.view().state.names
        if name is None:
            joined = {each.play.player for each in loop.game.plays() if isinstance(each.play, Join)}
            undone = (place for other, place in self._unasked.items() if other not in joined)
            if len(names) == MOST_PLAYERS or any(apart(place, newcomer.direction) <= OWN_PLACE for place in undone):
                return
            known = {plain(other) for other in (*loop.game.dealt.names, *joined, *self._unasked)}
            name = next(free for number in count(len(names) + 1) if plain(free := f"Player {number}") not in known)
            self._unasked[name] = newcomer.direction
        sighting, size = self._sighting, self._size()
        middle = sighting.zone.centre
        way = sighting.top.to_picture(middle + cmath.rect(2 * sighting.card_width, newcomer.direction))
        way -= sighting.top.to_picture(middle)
        place = seating.edge_towards(seating.middle_of(table.zone), complex(way.real / size.real, way.imag / size.imag))
        loop.game.seat(name, newcomer.after, newcomer.times, self._reaches.flippers())
        others = seating.in_order(table, [other for other in names if other != name])
        if others.seats:  # a record holds no table of one
            loop.reseat(seating.in_order(seating.with_new_seat(others, place, name), loop.game.view().state.names))
        self._away.discard(name)

    def _flip(self, flip: Flip, t: float, scene: Scene, state: State) -> Flip:
        direction, seats = directions.of_flip(scene, t), self._seats(state)
        if direction is None:
            self._turn_passes = False
            return flip
        seat, unseated = self._reaches.seat_at(direction, seats), self._unseated(state)
        if seat is None and flip.player and self._reaches.has_flipped(flip.player):
            self._from_nobody_at = t
            scene.arms.seats.unlearn(flip.player)
        elif seat and t < self._from_nobody_at + UNSETTLED_SECONDS:
            flip = replace(flip, player=seat)
        same_player = not state.pile.cards or state.owed_to or (state.challenge and state.challenge.used)
        self._reaches.add(Reach(t, direction, seat, True, self._turn_passes and not same_player), flip.player)
        self._turn_passes = True
        self._away -= {seat}
        if seat is None and unseated == state.turn and (others := {n: at for n, at in seats.items() if n != unseated}):
            times = tuple(each.t for each in self._reaches.from_nobody_at(direction))
            after = on_the_right_of(direction, others, bool(self._loop.sitting.table.mirrored))
            self._found = unseated, Newcomer(direction, after, times)
            return replace(flip, player=unseated)
        holding = [player.name for player in state.players if player.cards and player.name in seats]
        if newcomer := self._reaches.newcomer(seats, holding):
            self._found = unseated, newcomer
        return flip

    def _scramble(self, scramble: Scramble, scene: Scene, state: State, legal: bool) -> Scramble:
        hands = scramble.hands
        unknown = [hand.player for hand in hands if self._from_nobody(hand.player, hand.t or 0, scene, state)]
        if unknown and not legal:
            return replace(scramble, doubtful=True)
        unseated = self._unseated(state)
        if not unknown or not unseated or any(hand.player == unseated for hand in hands):
            return scramble

        def renamed(player: str) -> str:
            return unseated if player == unknown[0] else player

        return replace(
            scramble,
            hands=tuple(replace(hand, player=renamed(hand.player)) for hand in hands),
            too_close=tuple(map(renamed, scramble.too_close)),
            more_fingers=scramble.more_fingers and renamed(scramble.more_fingers),
        )

    def _from_nobody(self, player: str, t: float, scene: Scene, state: State) -> bool:
        direction = directions.of_hand(scene, player, t)
        if direction is None or self._reaches.seat_at(direction, self._seats(state)):
            return False
        self._reaches.add(Reach(t, direction, None, flip=False, in_new_turn=False), None)
        return True

    def _unseated(self, state: State) -> str | None:
        """Of two who joined at once, the one whose turn it is, or else the first."""
        seated = set(self._loop.sitting.table.names) - self._away
        return next((name for name in (state.turn, *state.names) if name not in seated), None)

    def _seats(self, state: State) -> dict[str, float]:
        """In the order of play. A seat that was left is not among them."""
        table, size = self._loop.sitting.table, self._size()
        places = {name: complex(x * size.real, y * size.imag) for name, (x, y) in table.places.items()}
        top, middle = self._sighting.top, self._sighting.zone.centre
        return {name: cmath.phase(top.from_afar(places[name]) - middle) for name in state.names if name in places}

    def _size(self) -> complex:
        return complex(*self._loop.latest[0].picture.shape[1::-1]) if self._loop.latest else 1 + 1j
