"""Finds somebody who joins a game, and sees that nobody is fined for an arm from nobody's place."""

import cmath
import math
from dataclasses import replace

from referee.rules.hint import Hint
from referee.rules.plays import Completion, Flip, Hover, Pickup, Report, Scramble
from referee.table import Table
from referee.watch import directions
from referee.watch.joining import Newcomer, Reach, Reaches, on_the_right_of
from referee.watch.scene import Scene

UNSETTLED_SECONDS = 20.0  # after a flip from nobody's place, the order of play says less of who flips than the arm does


class Newcomers:
    def __init__(self) -> None:
        self.reaches = Reaches()
        self.found: tuple[str | None, Newcomer] | None = None  # with their name, if the table gave it
        self.away: set[str] = set()  # who has left, and has not flipped from their old seat since
        self.size = 0j
        self._table: Table | None = None
        self._turn_passes = False
        self._from_nobody_at = -math.inf

    def vetted(self, reports: list[Report], scene: Scene, hint: Hint, table: Table, size: complex) -> list[Report]:
        """The reports, with any play from nobody's place given to whoever has joined and has no seat yet."""
        if self._table != table:
            self.reaches, self._table = Reaches(), table
        self.away |= set(table.names) - set(hint.players)
        self._mirrored, self._seated, self.size = bool(table.mirrored), set(table.names), size
        places = {name: complex(x * size.real, y * size.imag) for name, (x, y) in table.places.items()}
        top, middle = scene.sighting.top, scene.sighting.zone.centre
        self._seats = {n: cmath.phase(top.from_afar(places[n]) - middle) for n in hint.players if n in places}
        return [vetted for report in reports if (vetted := self._vet(report, scene, hint))]

    def _vet(self, report: Report, scene: Scene, hint: Hint) -> Report | None:
        match report:
            case Flip(t=float(t)):
                return self._flip(report, t, scene, hint)
            case Scramble():
                return self._scramble(report, scene, hint, legal=hint.slappable)
            case Completion():
                return replace(report, scramble=self._scramble(report.scramble, scene, hint, legal=True))
            case Pickup(str(player), float(t)) if self._from_nobody(player, t, scene):
                return replace(report, player=self._unseated(hint) or player)
            case Hover(player, float(t)) if self._from_nobody(player, t, scene):
                return None
        return report

    def _flip(self, flip: Flip, t: float, scene: Scene, hint: Hint) -> Flip:
        direction, seats = directions.of_flip(scene, t), self._seats
        if direction is None:
            self._turn_passes = False
            return flip
        seat, unseated = self.reaches.seat_at(direction, seats), self._unseated(hint)
        if seat is None and flip.player and self.reaches.has_flipped(flip.player):
            self._from_nobody_at = t
            scene.arms.seats.unlearn(flip.player)
        elif seat and t < self._from_nobody_at + UNSETTLED_SECONDS:
            flip = replace(flip, player=seat)
        same_player = not hint.pile or hint.owed_to or hint.paying
        self.reaches.add(Reach(t, direction, seat, True, self._turn_passes and not same_player), flip.player)
        self._turn_passes = True
        self.away -= {seat}
        if seat is None and unseated == hint.turn and (others := {n: at for n, at in seats.items() if n != unseated}):
            times = tuple(each.t for each in self.reaches.from_nobody_at(direction))
            self.found = unseated, Newcomer(direction, on_the_right_of(direction, others, self._mirrored), times)
            return replace(flip, player=unseated)
        if newcomer := self.reaches.newcomer(seats, [name for name in seats if name not in hint.empty_handed]):
            self.found = unseated, newcomer
        return flip

    def _scramble(self, scramble: Scramble, scene: Scene, hint: Hint, legal: bool) -> Scramble:
        hands = scramble.hands
        unknown = [hand.player for hand in hands if self._from_nobody(hand.player, hand.t or 0, scene)]
        if unknown and not legal:
            return replace(scramble, doubtful=True)
        unseated = self._unseated(hint)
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

    def _from_nobody(self, player: str, t: float, scene: Scene) -> bool:
        direction = directions.of_hand(scene, player, t)
        if direction is None or self.reaches.seat_at(direction, self._seats):
            return False
        self.reaches.add(Reach(t, direction, None, flip=False, in_new_turn=False), None)
        return True

    def _unseated(self, hint: Hint) -> str | None:
        """Of two who joined at once, the one whose turn it is, or else the first."""
        seated = self._seated - self.away
        return next((name for name in (hint.turn, *hint.players) if name and name not in seated), None)
