"""The taps that correct a game."""

from collections.abc import Callable

from referee.game.corrections import AddCard, AddSlap, CancelPenalty, ChangeCard, Correction, GiveSlap, Remove
from referee.rules.cards import parse_card
from referee.rules.plays import End, Foul, Join, Leave, SetCount, SetTurn
from referee.web.tap import Tap


def _player(tap: Tap) -> str | None:
    return tap.text("player") if tap.has("player") else None


CORRECTIONS: dict[str, Callable[[Tap], Correction]] = {
    "change-card": lambda tap: ChangeCard(tap.whole("play"), parse_card(tap.text("card")), _player(tap)),
    "add-card": lambda tap: AddCard(
        parse_card(tap.text("card")), _player(tap), tap.whole("before") if tap.has("before") else None
    ),
    "remove": lambda tap: Remove(tap.whole("play")),
    "add-slap": lambda tap: AddSlap(
        (tap.text("player"),), tap.number("t") if tap.has("t") else None, tap.text("clip") if tap.has("clip") else None
    ),
    "give-slap": lambda tap: GiveSlap(tap.whole("play"), tap.text("player")),
    "cancel-penalty": lambda tap: CancelPenalty(tap.whole("play"), tap.text("player")),
    "foul": lambda tap: Foul(tap.text("player")),
    "set-turn": lambda tap: SetTurn(tap.text("player")),
    "set-count": lambda tap: SetCount(tap.text("player"), tap.whole("cards")),
    "leave": lambda tap: Leave(tap.text("player")),
    "join": lambda tap: Join(tap.text("player")),
    "end": lambda tap: End(),
}
