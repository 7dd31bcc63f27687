"""Finds somebody who joins a game, and puts an arm from nobody's place in doubt."""

import math
from dataclasses import replace

from referee.rules.hint import Hint
from referee.rules.plays import Completion, DoubtReason, Flip, Hover, Pickup, Report, Scramble
from referee.watch.arms import Arm, Arms
from referee.watch.doubts import doubted
from referee.watch.joining import Newcomer, Reach, Reaches, on_the_right_of
from referee.watch.seats import Seats
from referee.watch.shoulders import OWN_PLACE, apart

UNSETTLED_SECONDS = 20.0  # after a flip from nobody's place, the order of play says less of who flips than the arm does
OVERRULES = 4  # the odds that the arm must give even then: one that comes from between two seats says little


class Newcomers:
    def __init__(self, seats: Seats) -> None:
        self.reaches = Reaches()
        self.found: tuple[str | None, Newcomer] | None = None  # a newcomer, with their name if the table gave it
        self.away: set[str] = set()  # who has left, and has not flipped from their old seat since
        self._seats = seats
        self._turn_passes = False
        self._from_nobody_at = -math.inf

    def flipped(self, flip: Flip, arm: Arm | None, hint: Hint, mirrored: bool) -> Flip:
        """The flip with its player put right. `arm` is None unless one arm alone can have laid the card."""
        unseated, t = self._unseated(hint), flip.t or 0
        seats = {name: at for name, at in self._seats.seated.items() if name in hint.players}
        if arm is None:
            self._turn_passes = False
            return flip
        direction = arm.traits.direction
        seat = self._seats.home_at(direction)
        if seat in hint.freed and flip.player == unseated:  # the game decides whether they have taken that hand over
            flip = replace(flip, player=seat)
        elif seat is None and flip.player and self.reaches.has_flipped(flip.player):
            self._from_nobody_at = t
        elif seat and t < self._from_nobody_at + UNSETTLED_SECONDS:
            clear = arm.odds[seat] > OVERRULES * arm.odds.get(flip.player or "", 0)
            flip = replace(flip, player=seat) if clear else flip
        same_player = not hint.pile or hint.owed_to or hint.paying
        self.reaches.add(Reach(t, direction, seat, True, self._turn_passes and not same_player))
        self._turn_passes = True
        self.away -= {seat}
        if seat is None and unseated == hint.turn and (others := {n: at for n, at in seats.items() if n != unseated}):
            times = tuple(each.t for each in self.reaches.from_nobody_at(direction))
            self.found = unseated, Newcomer(direction, on_the_right_of(direction, others, mirrored), times)
            return replace(flip, player=unseated)
        if seat is None and unseated and self.leaver_at(direction):
            return replace(flip, player=unseated)
        if newcomer := self.reaches.newcomer(seats, [name for name in seats if name not in hint.empty_handed]):
            self.found = unseated, newcomer
        return flip

    def vet(self, report: Report, arms: Arms, hint: Hint) -> Report:
        """Takes any report but a flip. A play from nobody's place goes to whoever has joined and has no seat yet."""
        unseated = self._unseated(hint)
        match report:
            case Scramble() if not hint.slappable:
                strangers = self._strangers(report, arms)
                return doubted(report, DoubtReason.STRANGER, lambda hand: hand.player in strangers)
            case Scramble():
                return self._given_to(unseated, report, arms)
            case Completion():
                return replace(report, scramble=self._given_to(unseated, report.scramble, arms))
            case Pickup(str(player), float(t)) if self._from_nobody(player, t, arms):
                return replace(report, player=unseated or player)
            case Hover(player, float(t)) if self._from_nobody(player, t, arms):
                return doubted(report, DoubtReason.STRANGER)
        return report

    def leaver_at(self, direction: float) -> str | None:
        """The player who sat there, and has left."""
        places = (each for each in self._seats.directions.items() if each[0] in self.away)
        return next((name for name, at in places if apart(direction, at) <= OWN_PLACE), None)

    def _strangers(self, scramble: Scramble, arms: Arms) -> list[str]:
        """The players to whom a hand from nobody's place has been charged."""
        return [hand.player for hand in scramble.hands if self._from_nobody(hand.player, hand.t or 0, arms)]

    def _given_to(self, unseated: str | None, scramble: Scramble, arms: Arms) -> Scramble:
        hands, unknown = scramble.hands, self._strangers(scramble, arms)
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

    def _from_nobody(self, player: str, t: float, arms: Arms) -> bool:
        """Whether the arm that was at the pile then, and was taken for that player's, is of nobody who has a seat."""
        if not (arm := arms.at_the_pile(player, t)):
            return False
        direction, seated = arm.traits.direction, sum(arm.odds[name] for name in self._seats.seated) > 0.5
        # What passes for a player's other hand may yet turn out to have been a newcomer's.
        if not seated or not self._seats.home_at(direction):
            self.reaches.add(Reach(t, direction, None, flip=False, in_new_turn=False))
        return not seated

    def _unseated(self, hint: Hint) -> str | None:
        """The player who has no seat. Of two who joined at once it is the one whose turn it is, or else the first."""
        self.away |= set(self._seats.directions) - set(hint.players)
        seated = set(self._seats.directions) - self.away
        return next((name for name in (hint.turn, *hint.players) if name and name not in seated), None)
