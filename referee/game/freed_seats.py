"""Concludes that somebody has taken over the hand of a player who left.

A table that swaps two people taps Leave and Join, in any order, late, or only the first. The rules put the leaver's
cards under the pile, and the game goes on so. Beside it, the same reports are refereed as if the seat had kept its
cards. As soon as that seat is seen to play, this second game takes the place of the first.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from referee.errors import UnusableInput
from referee.game.corrections import Correction, Tap
from referee.game.ledger import Ledger
from referee.game.reconciling.rewrite import Rewrite
from referee.game.takeovers import RECENT_PLAYS, handed_over, renamed, stand_in_name, without
from referee.rules.events import ChallengeWon, Event, Flipped, PileWon, Slap, Unsure, Verdict
from referee.rules.history import Played
from referee.rules.plays import (
    Completion,
    Flip,
    Join,
    Leave,
    Play,
    Report,
    SetCount,
    SetTurn,
    TakeOver,
)
from referee.rules.state import State

PASSES = 2
"""A seat that the turn has passed over so often is empty. Once may be the camera's mistake."""
MOVED = Leave | TakeOver
"""After one of these, a player neither waits for a seat nor has a claim to an old one."""

P = TypeVar("P", bound=Tap | Report)


class Referee(Protocol):
    """What is needed of the `Game` that referees a supposed game."""

    def report(self, seen: Report) -> None: ...

    def correct(self, correction: Correction) -> None: ...


@dataclass
class _Freed:
    """One freed seat, and the game as it would stand if that seat had kept its cards, under the leaver's name."""

    leave: Leave
    place: int  # of the leaving in the real game
    supposed: Ledger
    referee: Referee
    passes: int = 0
    joiner: str | None = None  # whose plays the supposed game has taken for that seat's

    @property
    def name(self) -> str:
        return self.leave.player

    @property
    def open(self) -> bool:
        return self.passes < PASSES


class FreedSeats:
    """Only reads the ledger. Call `review` after any change of the plays but a report's and those given to `tapped`."""

    def __init__(self, ledger: Ledger, referee_of: Callable[[Ledger], Referee] | None) -> None:
        """A game that is itself supposed has no `referee_of`, and none of its seats is ever taken for freed."""
        self._ledger, self._referee_of = ledger, referee_of
        self._concluded: set[Leave] = set()  # so that a takeover which the table undoes is not concluded again
        self.review()

    @property
    def names(self) -> tuple[str, ...]:
        """The leavers whose seats the camera should go on watching."""
        return tuple(seat.name for seat in self._seats if seat.open)

    def review(self) -> None:
        plays, history = self._ledger.plays, self._ledger.history
        leaves: dict[str, tuple[Leave, int]] = {}
        for place in range(max(0, len(plays) - RECENT_PLAYS), len(plays)):
            play = plays[place]
            if isinstance(play, MOVED):
                leaves.pop(play.player, None)
            if isinstance(play, Leave) and play not in self._concluded and _had_a_hand(play, history.before(place)):
                leaves[play.player] = play, place
        self._seats = [self._supposing(leave, place) for leave, place in leaves.values() if self._referee_of]

    def tapped(self, play: Play) -> None:
        """The table's play is about to go into the ledger."""
        self._seats = [seat for seat in self._seats if not (isinstance(play, MOVED) and play.player == seat.name)]
        for seat in self._seats:
            seat.supposed.clock = self._ledger.clock
            if isinstance(play, Tap):
                with suppress(UnusableInput):  # as when the leaver joins, who never left that game
                    seat.referee.correct(play if isinstance(play, Join) else self._as_the_seats(seat, play))
        if self._referee_of and isinstance(play, Leave) and _had_a_hand(play, self._ledger.history.state):
            self._seats.append(self._supposing(play, len(self._ledger.plays)))

    def hear(self, report: Report) -> Rewrite | None:
        """The plays with a takeover in place of a leaving, if this report shows one. They include the report."""
        return next(filter(None, (self._hear(seat, report) for seat in list(self._seats))), None)

    def taken_by(self, takeover: TakeOver) -> Rewrite | None:
        """The same for a player who was seated in that place later, if they flipped before they had won any card."""
        for seat in (seat for seat in self._seats if seat.name == takeover.replaces):
            events = (event for step in self._ledger.history.steps[seat.place :] for event in step.events)
            own = (
                event for event in events if isinstance(event, Flipped | PileWon) and event.player == takeover.player
            )
            if isinstance(next(own, None), Flipped):
                return self._conclude(seat, takeover)
        return None

    def withheld(self, report: Report, but: _Freed | None = None) -> Report | None:
        """The report without the arms from freed seats, which are fined for nothing and credited with nothing yet."""
        for seat in self._seats:
            if seat is not but and seat.open and _after_leaving(report, seat):
                if (rest := without(report, seat.name)) is None:
                    return None
                report = rest
        return report

    def holds_either_way(self, call: Event) -> bool:
        """Whether the call is also true if the freed seats have kept their cards. No winner is named unless it is."""
        for seat in (seat for seat in self._seats if seat.open):
            state = seat.supposed.history.state
            owner = state.owed_to or (state.last_pile.holder if state.last_pile and not state.pile.cards else None)
            match call:
                case ChallengeWon(name) | PileWon(name) if owner != (seat.name if name == seat.joiner else name):
                    return False
                case Unsure(ask="won") if self._joiner_for(seat):
                    return False
        return True

    def _hear(self, seat: _Freed, report: Report) -> Rewrite | None:
        joiner = self._joiner_for(seat)
        newcomers_flip = isinstance(report, Flip) and joiner is not None and report.player == joiner
        empty_handed = newcomers_flip and not self._ledger.history.state.counts[joiner or ""]
        if not seat.open and not (empty_handed and self._ledger.history.state.pile.cards):
            return None  # somebody who leads may have slapped in unseen
        if not seat.open or seat.joiner not in (None, joiner):
            self._seats[self._seats.index(seat)] = seat = self._supposing(seat.leave, seat.place, seat.passes)
            if not seat.open and seat.supposed.history.state.turn != seat.name:
                return None
        if (heard := self.withheld(report, but=seat)) is None:
            return None
        claimed = _after_leaving(report, seat) and (empty_handed or _names(report, seat.name))
        before = seat.supposed.history.state
        seat.joiner, seat.supposed.clock = joiner, self._ledger.clock
        seat.referee.report(heard := self._as_the_seats(seat, heard))
        if claimed and _played(seat, heard):
            if isinstance(report, Flip) or not seat.passes:
                taker = joiner or stand_in_name(self._ledger.history.state)
                return self._conclude(seat, TakeOver(taker, seat.name, unnamed=joiner is None), report)
            seat.passes = PASSES  # whoever wins a pile from a seat that was passed over has slapped in
        elif isinstance(heard, Flip):
            seat.passes += _passes(seat.name, heard, before)
        return None

    def _as_the_seats(self, seat: _Freed, play: P) -> P:
        joiner = self._joiner_for(seat)
        return renamed(play, joiner, seat.name) if joiner else play

    def _conclude(self, seat: _Freed, takeover: TakeOver, report: Report | None = None) -> Rewrite:
        self._concluded.add(seat.leave)
        plays = handed_over(seat.supposed.plays[seat.place :], replace(takeover, t=seat.leave.t))
        fresh = report is not None and type(plays[-1]) is type(report) and plays[-1].t == report.t
        return Rewrite(seat.place, plays, fresh)

    def _joiner_for(self, seat: _Freed) -> str | None:
        """Which of those who have joined, and have not flipped yet, would be sitting there."""
        joins, leaves = self._waiting(), [each.leave for each in self._seats if each.open or each is seat]
        returned = {join.player for join in joins} & {each.name for each in self._seats}
        if seat.name in returned or seat.name in self._ledger.history.state.names:
            return seat.name if seat.name in returned else None
        holding = {player.name for player in self._ledger.history.before(seat.place).players if not player.out}
        joins = [join for join in joins if join.player not in returned | holding]
        leaves = [leave for leave in leaves if leave.player not in returned]
        if len(joins) == len(leaves):  # a table taps its swaps in one order
            return joins[leaves.index(seat.leave)].player
        nearest = min(joins, key=lambda join: abs((join.t or 0) - (seat.leave.t or 0)), default=None)
        return nearest.player if nearest else None

    def _waiting(self) -> list[Join]:
        joins: dict[str, Join] = {}
        for step in self._ledger.history.steps[-RECENT_PLAYS:]:
            if isinstance(step.play, Join) and step.events:
                joins[step.play.player] = step.play
            elif isinstance(step.play, MOVED):
                joins.pop(step.play.player, None)
            elif joins and (flipper := _flipper(step)):
                joins.pop(flipper, None)
        return [join for name, join in joins.items() if name in self._ledger.history.state.names]

    def _supposing(self, leave: Leave, place: int, passes: int = 0) -> _Freed:
        """The plays since the leaving are taken as they stand, since their reports are gone."""
        assert self._referee_of
        supposed, passed = self._ledger.up_to(place), 0
        for play in _as_they_stand(self._ledger.history.steps[place + 1 :]):
            state = supposed.history.state
            if isinstance(play, Flip) and play.player and _passes(leave.player, play, state):
                passed += 1
                if state.rules.out_of_turn == "burn":
                    supposed.enter(SetTurn(play.player, play.t))
            supposed.enter(play)
        return _Freed(leave, place, supposed, self._referee_of(supposed), max(passes, passed))


def _had_a_hand(leave: Leave, before: State) -> bool:
    return any(player.name == leave.player and not player.out for player in before.players)


def _after_leaving(report: Report, seat: _Freed) -> bool:
    """A play that was made just before the tap is still the leaver's own, although its report comes after it."""
    return report.t is None or report.t >= (seat.leave.t or 0)


def _names(report: Report, name: str) -> bool:
    return without(report, name) != report


def _passes(name: str, flip: Flip, before: State) -> bool:
    """Whether that flip came in the seat's turn, from another."""
    return before.turn == name and flip.player not in (name, None)


def _played(seat: _Freed, report: Report) -> bool:
    """Whether the supposed game takes the report for that seat's flip in its turn, or for its claim to the pile."""
    history, seen = seat.supposed.history, report.scramble if isinstance(report, Completion) else report
    for place, step in enumerate(history.steps[seat.place :], seat.place):
        if type(step.play) is type(seen) and step.play.t == seen.t:
            if isinstance(seen, Flip):
                before = history.before(place)
                return _flipper(step) == seat.name and seat.name in (before.turn, *before.pile.claimants)
            return any(_claimant(event) == seat.name for event in step.events)
    return False


def _claimant(event: Event) -> str | None:
    match event:
        case PileWon(name) | Slap(name, Verdict.GOOD | Verdict.TOO_CLOSE):
            return name
    return None


def _flipper(step: Played) -> str | None:
    return next((event.player for event in step.events if isinstance(event, Flipped)), None)


def _as_they_stand(steps: Sequence[Played]) -> Iterator[Play]:
    """Each flip with its player, and without the counts that were concluded from a table with one hand fewer."""
    for step in steps:
        if isinstance(play := step.play, Flip):
            yield replace(play, player=_flipper(step) or play.player)
        elif not (isinstance(play, SetCount) and play.inferred):
            yield play
