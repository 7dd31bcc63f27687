"""A stretch of a corrected game, as the truth that a clip of it can be scored against."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.game.ledger import Numbered
from referee.rules.cards import Card
from referee.rules.events import Event, Flipped, Slap, Unsure
from referee.rules.history import History
from referee.rules.plays import Flip, HandBack, Hover, Landing, Pickup, Play, Scramble
from referee.rules.state import State, deal


@dataclass(frozen=True)
class Truth:
    players: tuple[str, ...]  # clockwise from whoever flips first
    initial: tuple[Card, ...]  # on the pile when the clip begins
    events: tuple[dict[str, Any], ...]  # on the clip's clock
    flips_only: bool  # a slap hung on cards from before the clip, so the clip alone can't give its verdict
    slaps: tuple[dict[str, Any], ...]  # as the game itself has them, on the clip's clock


def truth_of(plays: Sequence[Numbered], before: State, start: float, end: float) -> Truth:
    """A referee that is shown the clip deals a new game, so the plays are ruled again from a new deal."""
    for each in plays:
        if (each.play.t or 0) < start:
            before = each.after
    shown = [each for each in plays if start <= (each.play.t or 0) <= end]
    # The clip's table file must have two seats. A calls-only game's slaps are charged to the first.
    names = before.names if len(before.names) > 1 else (*(before.names or ("Anybody",)), "Nobody else")
    seen = [play for each in shown if (play := _as_seen(each, start, names[0]))]
    leader = next((play.player for play in seen if isinstance(play, Flip) and play.player in before.names), None)
    seat = names.index(leader) if leader else 0
    players = names[seat:] + names[:seat]
    dealt = deal(players, before.rules, before.head_starts)
    ruled = [event for event in History(dealt, seen).events() if not isinstance(event, Unsure)]
    differs = _verdicts(ruled, names[0]) != _verdicts((event for each in shown for event in each.events), names[0])
    events = tuple(event.as_json() for event in ruled if not differs or isinstance(event, Flipped))
    slaps = tuple(
        replace(event, player=event.player or names[0], t=(event.t or each.play.t or 0) - start).as_json()
        for each in shown
        for event in each.events
        if isinstance(event, Slap)
    )
    return Truth(players, before.pile.cards, events, differs, slaps)


def _as_seen(each: Numbered, start: float, anybody: str) -> Play | None:
    """The play on the clip's clock, if a camera can see such a thing."""
    play, t = each.play, (each.play.t or 0) - start
    match play:
        case Flip():
            player = next((event.player for event in each.events if isinstance(event, Flipped)), play.player)
            return Flip(play.card, player or None, t)
        case Scramble():
            hands = tuple(
                Landing(hand.player or anybody, t if hand.t is None else hand.t - start) for hand in play.hands
            )
            seen = Scramble(hands, play.too_close, pardoned=play.pardoned, unpaid=play.unpaid, played_on=play.played_on)
            if each.after.head_starts:  # With them, the ruling also hangs on how well the hands were timed.
                seen = replace(seen, uncertainty=play.uncertainty, estimated=play.estimated, given_to=play.given_to)
            return seen
        case Pickup() | HandBack() | Hover():
            return replace(play, t=t)
    return None


def _verdicts(events: Iterable[Event], anybody: str) -> list[tuple[str, str]]:
    return [(event.player or anybody, event.verdict) for event in events if isinstance(event, Slap)]
