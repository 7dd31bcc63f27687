"""How many cards a player has left, by the faces of the cards and not by the count.

A won pile goes under the hand, so its cards are the last that its winner flips, in whatever order. A count drifts with
every mistake of the game, while this knows only the mistakes since that pile.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from referee.game.ledger import Numbered, is_mark
from referee.game.piles import outcomes
from referee.rules.cards import JOKER, Card
from referee.rules.events import Flipped, Penalty
from referee.rules.history import History
from referee.rules.plays import Doubt, SetCount

PILES_SAT_OUT = 2
"""A player who has flipped in none of so many piles has been passed over, which tells more than their last cards."""


class LastCards(NamedTuple):
    unplayed: int  # cards of the player's last pile that nothing accounts for
    reached: bool  # they have begun to flip that pile, so they hold no other cards


def last_cards(history: History) -> dict[str, LastCards]:
    """Of the players about whom the faces tell something."""
    plays = [Numbered(place, step.play, step.events, step.after) for place, step in enumerate(history.steps)]
    flipped = {e.player: place for place, each in enumerate(plays) for e in each.events if isinstance(e, Flipped)}
    last_flip = max(flipped.values(), default=0)
    piles = [pile for pile in outcomes(plays) if pile.place <= last_flip]  # only a lead shows who has a pile
    followed = {}
    for name, pile in {pile.kept.player: pile for pile in piles}.items():
        since, last_seen = plays[pile.place :], max(pile.place, flipped.get(name, 0))
        if sum(later.place > last_seen for later in piles) < PILES_SAT_OUT and not _outdated(name, since):
            followed[name] = _followed(name, plays[pile.place - 1].after.pile.cards, pile.kept.cards, since)
    return followed


def _outdated(name: str, since: Iterable[Numbered]) -> bool:
    """Whether the player has counted their cards since their last pile, or has been paid others."""
    return any(
        (isinstance(each.play, SetCount) and each.play.player == name and not each.play.inferred)
        or any(isinstance(event, Penalty) and name in (event.to or ()) for event in each.events)
        for each in since
    )


def _followed(name: str, faces: Iterable[Card], size: int, since: Iterable[Numbered]) -> LastCards:
    held = Counter(filter(_is_read, faces))
    unknown, reached = size - held.total(), False
    unseen = strange = 0  # cards that left the hand with no face seen, and with a face that the pile did not show
    for each in since:
        if reached and isinstance(each.play, Doubt) and not is_mark(each.play):
            unseen += 1  # a blind spell may have hidden a flip
        for event in each.events:
            if isinstance(event, Flipped) and event.player == name and held[event.card]:
                held[event.card], reached = held[event.card] - 1, True
            elif reached and isinstance(event, Flipped) and event.player == name:
                unseen, strange = (unseen, strange + 1) if _is_read(event.card) else (unseen + 1, strange)
            elif reached and isinstance(event, Penalty) and event.player == name:
                unseen += event.cards
    misread = min(1, max(0, strange - unknown))  # more strange cards than that are a hand that was shuffled
    return LastCards(max(0, held.total() - unseen - misread) if reached else size, reached)


def _is_read(card: Card) -> bool:
    return card.suit is not None or card == JOKER
