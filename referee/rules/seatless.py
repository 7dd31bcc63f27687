"""A game with no players, as in calls-only mode: the pile and the challenge, with no hands, turns or winner."""

from dataclasses import replace
from typing import TypeVar

from referee.rules.events import PileTaken
from referee.rules.flips import lay
from referee.rules.names import UNNAMED
from referee.rules.plays import Flip, Hover, Landing, Pickup, Play, Scramble
from referee.rules.position import NO_SEAT, Position, chances_given
from referee.rules.ruling import Ruling
from referee.rules.state import Pile

P = TypeVar("P", bound=Play)


def unnamed(play: P) -> P:
    """The play without who made it. All the hands of a scramble are one, which lands with the first."""
    match play:
        case Flip() | Pickup():
            return replace(play, player=None)
        case Hover():
            return replace(play, player=UNNAMED)
        case Scramble():
            hands = (Landing(UNNAMED, play.t),)
            return replace(play, hands=hands, too_close=(), margin=None, uncertainty=None, more_fingers=None)
    return play


class SeatlessRuling(Ruling):
    """Anybody may slap, and nobody runs out. A hand on a won pile may be the winner's, so it is never a bad slap."""

    def name(self, seat: int) -> str:
        return UNNAMED

    def may_slap(self, name: str) -> bool:
        return True

    def move_on_if_run_out(self) -> None:
        pass

    def give_pile(self, winner: str, reason: str, forfeited_by: str | None = None) -> None:
        self.pile = Pile()
        self.move(Position((), NO_SEAT))
        self.call(PileTaken(t=self.t))


def flip(game: Ruling, play: Flip) -> None:
    if game.owed_to is not None:
        pickup(game)
    chances = chances_given(play.card.rank, game.rules)
    lay(game, play, UNNAMED, chances, game.position.laid(NO_SEAT, chances))


def pickup(game: Ruling) -> None:
    if game.pile.cards:
        game.give_pile(UNNAMED, "challenge")
