"""What the table has to do next. It is worked out from the plays as they stand, so it follows every correction."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from referee.game.ledger import Numbered
from referee.rules.events import Challenged, Event, Flipped, Fouled, PileTaken, PileWon, Slap, Unsure, Verdict
from referee.rules.plays import Doubt, Flip, Foul, Hover, Pickup, Scramble, SetTurn
from referee.rules.state import State

PLAYS_LOOKED_AT = 120  # more than the plays of one pile


class Task(Enum):
    DEAL = auto()
    FLIP = auto()
    PAY = auto()
    """Flipping into a challenge."""
    SLAP = auto()
    TAKE = auto()
    SETTLE = auto()
    """Agreeing who has won a slap that was too close."""


@dataclass(frozen=True)
class Duty:
    task: Task
    players: tuple[str, ...]
    """Who has to do it. A game with no players has one empty name."""
    unsure: bool = False
    """A card of this pile went unseen or unread, so the turn or the challenge may be another."""
    lost: bool = False
    """The referee has lost track since the last flip."""
    stoppages: int = 0
    """Slaps and fouls since the last flip that won no pile."""
    fined: bool = False
    """One of those has to be paid for."""
    opening: bool = False
    """Nobody has flipped yet."""
    slapped: bool = False
    """The pile was won by a slap, and not by a challenge."""
    forfeited: bool = False
    """In a game with no players, the pile was given up for a bad slap or a foul."""


def duty_of(state: State, plays: Sequence[Numbered], *, paused: bool) -> Duty | None:
    """`plays` are the latest ones. There is nothing to do in a pause, or after the end."""
    if state.over:
        return None
    opening = not any(isinstance(each.play, Flip) for each in plays)
    if paused:
        return Duty(Task.DEAL, state.names[-1:] or ("",), opening=True) if opening else None
    since = list(takewhile(lambda each: not _has(each, Flipped), reversed(plays)))
    lost = any(map(_loses_track, takewhile(lambda each: not isinstance(each.play, SetTurn), since)))
    on_this_card = [each for each in since if _has(each, (Slap, Fouled)) and state.pile.cards]
    fined = any(_costs(event) for each in on_this_card for event in each.events)
    # A game with no players keeps a forfeited pile until it is picked up.
    forfeited = fined and state.rules.forfeits and not state.players
    task, players = (Task.TAKE, (state.turn,)) if forfeited else _task(state, since, lost)
    fined &= not state.rules.forfeits
    slapped = any(isinstance(event, Slap) and event.verdict == Verdict.GOOD for each in since for event in each.events)
    return Duty(task, players, lost or _is_unsure(plays), lost, len(on_this_card), fined, opening, slapped, forfeited)


def _task(state: State, since: Sequence[Numbered], lost: bool) -> tuple[Task, tuple[str, ...]]:
    slappers = tuple(state.racers) if state.players else ("",)
    if state.pile.too_close:
        return Task.SETTLE, state.pile.claimants
    if state.pile.combos and slappers and not lost:
        return Task.SLAP, slappers
    if state.owed or _slapped_pile_lies_there(since):
        return Task.TAKE, (state.turn,)
    return Task.PAY if state.challenge else Task.FLIP, (state.turn,)


def _slapped_pile_lies_there(since: Sequence[Numbered]) -> bool:
    """The rules give a pile away when it is slapped or forfeited, and a pickup shows that it has left the table."""
    unfetched = takewhile(lambda each: not isinstance(each.play, Pickup) and not _loses_track(each), since)
    return any(
        isinstance(each.play, Scramble | Hover | Foul) and _has(each, (PileWon, PileTaken)) for each in unfetched
    )


def _is_unsure(plays: Sequence[Numbered]) -> bool:
    """A new challenge, a new pile and the table's own word each settle whose turn it is."""
    for each in reversed(plays):
        if _has(each, Challenged) or isinstance(each.play, SetTurn):
            return False
        if isinstance(each.play, Flip) and each.play.card.rank is None and _has(each, Flipped):
            return True
        if _has(each, (PileWon, PileTaken)):
            return False
        if _loses_track(each):
            return True
    return False


def _loses_track(each: Numbered) -> bool:
    return isinstance(each.play, Doubt | Pickup) and any(
        isinstance(event, Unsure) and event.ask is None for event in each.events
    )


def _costs(event: Event) -> bool:
    return (isinstance(event, Slap) and event.verdict == Verdict.BAD) or (
        isinstance(event, Fouled) and not event.warning
    )


def _has(each: Numbered, kinds: type[Event] | tuple[type[Event], ...]) -> bool:
    return any(isinstance(event, kinds) for event in each.events)
