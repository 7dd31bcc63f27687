"""What listeners are told, and which events a correction has made new."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.game.ledger import Numbered
from referee.game.piles import outcomes
from referee.rules.events import (
    Corrected,
    Event,
    Flipped,
    GameOver,
    Joined,
    Objection,
    Out,
    PileWon,
    Slap,
    Slappable,
    TookOver,
    Unsure,
)
from referee.rules.plays import Play
from referee.rules.state import State


@dataclass(frozen=True)
class News:
    """One play or one correction."""

    events: tuple[Event, ...]  # all that is new, for a log
    calls: tuple[Event, ...]  # those of them that still matter at the table, for a voice
    state: State
    play: Play | None = None  # None for a correction


def changed_events(old: Sequence[Numbered], new: Sequence[Numbered]) -> list[tuple[int, Event]]:
    """The events that were not told before, each with its play's number."""
    told = {each.number: each.events for each in old}
    were_kept = {old[pile.place].number: _gist(pile.kept) for pile in outcomes(old)}
    kept = [pile.kept for pile in outcomes(new) if _gist(pile.kept) != were_kept.get(new[pile.place].number)]
    changed: list[tuple[int, Event]] = []
    for each in new:
        gists = [_gist(event) for event in told.get(each.number, ())]
        for event in each.events:  # of a pile only the last word is told, which may be an old event come true again
            fresh = any(event is last for last in kept) if isinstance(event, PileWon) else _gist(event) not in gists
            if fresh and not isinstance(event, Corrected):
                changed.append((each.number, event))
    return changed


def repaired_news(said: tuple[Event, ...], old: Sequence[Numbered], new: Sequence[Numbered], state: State) -> News:
    """Of a correction that the game made by itself. The table knows what it did, so it hears little of it."""
    events = [event for _, event in changed_events(old, new) if not isinstance(event, Unsure) and not _supposed(event)]
    told = {(event.type, event.player) for each in old for event in each.events if isinstance(event, Out | Joined)}
    out = {player.name for player in state.players if player.out and not state.over}
    calls = (
        event
        for event in events
        if isinstance(event, GameOver | Objection | TookOver)
        or (isinstance(event, Out | Joined) and (event.type, event.player) not in told and _holds(event, out))
    )
    return News((*said, *events), tuple(calls), state)


def _supposed(event: Event) -> bool:
    """A flip that nobody saw is told by its correction alone."""
    return isinstance(event, Flipped) and event.sure == 0


def _holds(event: Out | Joined, out: set[str]) -> bool:
    return isinstance(event, Joined) or event.player in out


def _gist(event: Event) -> object:
    """What makes an event the same ruling. A renamed card is still one flip, and counts ride on the correction."""
    match event:
        case Flipped():
            return event.type
        case Slappable():
            return event.type, event.spoken
        case Slap(player, verdict):
            return event.type, player, verdict
        case PileWon(player, reason, cards):
            return event.type, player, reason, cards
    return event
