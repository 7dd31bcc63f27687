"""Finds somebody who joins a game, and sees that nobody is fined for an arm from nobody's place."""

import math
from dataclasses import replace

from referee.rules.hint import Hint
from referee.rules.plays import Completion, Flip, Hover, Pickup, Report, Scramble
from referee.watch.arms import AT_PILE, Arm, Arms
from referee.watch.joining import Newcomer, Reach, Reaches, on_the_right_of
from referee.watch.seats import Seats

UNSETTLED_SECONDS = 20.0  # after a flip from nobody's place, the order of play says less of who flips than the arm does
AROUND_LANDING = 0.6  # seconds


class Newcomers:
    def __init__(self, seats: Seats) -> None:
        self.reaches = Reaches()
        self.found: tuple[str | None, Newcomer] | None = None  # with their name, if the table gave it
        self.away: set[str] = set()  # who has left, and has not flipped from their old seat since
        self._seats = seats
        self._turn_passes = False
        self._from_nobody_at = -math.inf

    def flipped(self, flip: Flip, arm: Arm | None, hint: Hint, mirrored: bool) -> Flip:
        """The flip with its player put right. `arm` is None unless one arm alone can have laid the card."""
        unseated, seats, t = self._unseated(hint), self._seats.seated, flip.t or 0
        if arm is None:
            self._turn_passes = False
            return flip
        direction = arm.traits.direction
        seat = self._seats.home_at(direction)
        if seat is None and flip.player and self.reaches.has_flipped(flip.player):
            self._from_nobody_at = t
        elif seat and t < self._from_nobody_at + UNSETTLED_SECONDS:
            flip = replace(flip, player=seat)
        same_player = not hint.pile or hint.owed_to or hint.paying
        self.reaches.add(Reach(t, direction, seat, True, self._turn_passes and not same_player))
        self._turn_passes = True
        self.away -= {seat}
        if seat is None and unseated == hint.turn and (others := {n: at for n, at in seats.items() if n != unseated}):
            times = tuple(each.t for each in self.reaches.from_nobody_at(direction))
            self.found = unseated, Newcomer(direction, on_the_right_of(direction, others, mirrored), times)
            return replace(flip, player=unseated)
        if newcomer := self.reaches.newcomer(seats, [name for name in seats if name not in hint.empty_handed]):
            self.found = unseated, newcomer
        return flip

    def vet(self, report: Report, arms: Arms, hint: Hint) -> Report | None:
        """Any other report, with a play from nobody's place given to whoever has joined and has no seat yet."""
        unseated = self._unseated(hint)
        match report:
            case Scramble():
                return self._scramble(report, arms, unseated, legal=hint.slappable)
            case Completion():
                return replace(report, scramble=self._scramble(report.scramble, arms, unseated, legal=True))
            case Pickup(str(player), float(t)) if self._from_nobody(player, t, arms):
                return replace(report, player=unseated or player)
            case Hover(player, float(t)) if self._from_nobody(player, t, arms):
                return None
        return report

    def _scramble(self, scramble: Scramble, arms: Arms, unseated: str | None, legal: bool) -> Scramble:
        hands = scramble.hands
        unknown = [hand.player for hand in hands if self._from_nobody(hand.player, hand.t or 0, arms)]
        if unknown and not legal:
            return replace(scramble, doubtful=True)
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
        start, end = t - AROUND_LANDING / 2, t + AROUND_LANDING
        gaps = {arm: min((step.gap for step in arm.between(start, end)), default=math.inf) for arm in arms}
        theirs = (arm for arm in gaps if gaps[arm] < AT_PILE and arm.player == player)
        if not (arm := min(theirs, key=gaps.__getitem__, default=None)):
            return False
        direction, seated = arm.traits.direction, sum(arm.odds[name] for name in self._seats.seated) > 0.5
        # What passes for a player's other hand may yet turn out to have been a newcomer's.
        if not seated or not self._seats.home_at(direction):
            self.reaches.add(Reach(t, direction, None, flip=False, in_new_turn=False))
        return not seated

    def _unseated(self, hint: Hint) -> str | None:
        """Of two who joined at once, the one whose turn it is, or else the first."""
        self.away |= set(self._seats.directions) - set(hint.players)
        seated = set(self._seats.directions) - self.away
        return next((name for name in (hint.turn, *hint.players) if name and name not in seated), None)
