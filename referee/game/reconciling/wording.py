"""What a correction that the game made by itself has changed, in a few words."""

from collections.abc import Iterator, Sequence

from referee.game.ledger import is_mark
from referee.rules.plays import End, Flip, Foul, HandBack, Leave, Pickup, Play, Scramble, SetCount, SetTurn, TakeOver
from referee.rules.wording import describe

MOST_CHANGES = 3


def what_changed(old: Sequence[Play], new: Sequence[Play]) -> str:
    if left := next((play.player for play in old if isinstance(play, Leave) and play not in new), None):
        takers = (play.player for play in new if isinstance(play, TakeOver) and play.replaces == left)
        return next((f"{taker} took over from {left}" for taker in takers), f"{left} came back")
    changes = list(dict.fromkeys(_changes(old, new)))
    return "; ".join(changes[:MOST_CHANGES]) or "the counts are estimates"


def _changes(old: Sequence[Play], new: Sequence[Play]) -> Iterator[str]:
    gone = {(type(play), play.t): play for play in old if play not in new and not is_mark(play)}
    for play in new:
        if play not in old and not is_mark(play):
            yield _change(gone.pop((type(play), play.t), None), play)
    yield from (f"removed {describe(play)}" for play in gone.values())


def _change(was: Play | None, play: Play) -> str:
    match was, play:
        case None, Flip(_, player):
            return f"a flip by {player} was missed"
        case _, Flip(card, player, doubtful=True):
            return f"{player}'s {card} was burnt"
        case _, SetTurn(player):
            return f"it was {player}'s turn"
        case Flip(card), Flip() if card != play.card:
            return f"{card} was {play.card}" if play.card.rank else f"{card} was no challenge"
        case Flip(chances=before), Flip(card, chances=now) if now not in (before, None):
            return f"the table played {card} as {'a' if (now or 0) > 0 else 'no'} challenge"
        case _, Flip(card, player):
            return f"{player} flipped {card}"
        case Scramble(unpaid=before), Scramble(unpaid=now) if set(now) - set(before):
            return " and ".join(name for name in now if name not in before) + " paid no penalty"
        case _, Scramble(played_on=True):
            return f"play went on after {describe(play)}"
        case _, Scramble(doubtful=doubtful):
            return f"{describe(play)} {'is not fined' if doubtful else 'stands'}"
        case _, Pickup(str(player)):
            return f"{player} took the pile"
        case _, HandBack():
            return "the pile was handed back"
        case _, Foul(player):
            return f"{player} paid a penalty"
        case _, SetCount(player, cards):
            return f"{player} had {cards or 'no'} card{'s' * (cards != 1)}"
        case _, End():
            return "the game was over"
    return f"{describe(play)} stands"
