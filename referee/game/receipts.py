"""What a correction did, in the table's words."""

from collections.abc import Sequence
from typing import assert_never

from referee.game import corrections
from referee.game.ledger import Numbered, is_mark
from referee.rules import plays
from referee.rules.cards import JOKER, UNREAD, Card
from referee.rules.events import Flipped, Slap
from referee.rules.typed import Undo
from referee.rules.wording import describe, ruling

_SUITS = str.maketrans("SHDC", "♠♥♦♣", "?")


def receipt(correction: corrections.Correction, before: Sequence[Numbered], after: Sequence[Numbered]) -> str | None:
    """From the plays before and after it. None where the whole screen says it."""
    old, new = ({each.number: each for each in side if not is_mark(each.play)} for side in (before, after))
    gone = [each for number, each in old.items() if number not in new]
    come = [each for number, each in new.items() if number not in old]
    changed_or_come = [each for number, each in new.items() if number not in old or old[number].play != each.play]
    match correction:
        case Undo() | corrections.UndoRepair():
            changed = [(old[n], each) for n, each in new.items() if n in old and old[n].play != each.play]
            return _undone(gone, come, changed)
        case corrections.Remove(number):
            return f"Removed {_named(gone[0])}." if number in old else "Removed."
        case corrections.ChangeCard(number):
            return f"Changed {_named(old[number])} to {_named(new[number])}."
        case corrections.AddCard() | corrections.AddSlap():
            return f"Added {_named(come[0])}.{_ruling(come[0])}"
        case corrections.GiveSlap(number, player):
            return f"Gave the slap to {player}.{_ruling(new[number])}"
        case corrections.CancelPenalty(_, player):
            return f"Cancelled {player}'s penalty."
        case plays.Foul(player):
            return f"Called a foul on {player}."
        case plays.SetTurn(player):
            return f"It is {player}'s turn."
        case plays.SetCount(player, cards):
            return f"Set {player}'s count to {cards}."
        case plays.Join(player) | plays.TakeOver(player) if takeover := _takeover(changed_or_come):
            return f"{takeover.player} has taken over from {takeover.replaces}."
        case plays.Join(player) | plays.TakeOver(player):
            return f"{player} has joined."
        case plays.Leave(player):
            return f"{player} has left."
        case plays.HandBack():
            return "The pile has gone back to the player who won it."
        case plays.End() | plays.Pickup():
            return None
        case _:
            assert_never(correction)


def _takeover(among: list[Numbered]) -> plays.TakeOver | None:
    return next((each.play for each in among if isinstance(each.play, plays.TakeOver)), None)


def _undone(gone: list[Numbered], come: list[Numbered], changed: list[tuple[Numbered, Numbered]]) -> str:
    if len(changed) == 1 and not gone and not come:
        was, now = changed[0]
        if isinstance(now.play, plays.Scramble):
            return f"Undid the change to {_named(now)}.{_ruling(now)}"
        return f"Changed {_named(was)} back to {_named(now)}."
    told = [each for each in gone if each.events] or gone  # a slap takes its pickup with it
    if len(told) == 1 and not come and not changed:
        return f"Undid {_named(told[0])}."
    if len(come) == 1 and not gone and not changed:
        return f"Put back {_named(come[0])}."
    return "Undid the correction."


def _named(each: Numbered) -> str:
    play = each.play
    if isinstance(play, plays.Flip):
        player = next((event.player for event in each.events if isinstance(event, Flipped)), play.player)
        return f"{player}'s {_face(play.card)}" if player else f"the {_face(play.card)}"
    return describe(play)


def _face(card: Card) -> str:
    return {JOKER: "joker", UNREAD: "unread card"}.get(card) or str(card).translate(_SUITS)


def _ruling(each: Numbered) -> str:
    text = ruling([event for event in each.events if isinstance(event, Slap)])
    return f" {text}." if text else ""
