"""The taps of a game in play. They run on the thread that owns it, and name a play by its number."""

from referee.app.session import Session
from referee.files.schema import Flag
from referee.game.corrections import AddCard, AddSlap, CancelPenalty, ChangeCard, GiveSlap, Remove, UndoHeal
from referee.rules.cards import parse_card
from referee.rules.plays import End, Foul, Join, Leave, SetCount, SetTurn
from referee.web.arguments import Action, Number, Text, Whole


def _pause(session: Session, *, on: Flag) -> None:
    session.in_play().pause(on)


def _undo(session: Session, *, play: Whole | None) -> None:
    session.in_play().undo(play)


def _undo_heal(session: Session, *, heal: Whole) -> None:
    session.in_play().correct(UndoHeal(heal))


def _change_card(session: Session, *, play: Whole, card: Text, player: Text | None) -> None:
    session.in_play().correct(ChangeCard(play, parse_card(card), player))


def _add_card(session: Session, *, card: Text, player: Text | None, before: Whole | None) -> None:
    session.in_play().correct(AddCard(parse_card(card), player, before))


def _remove(session: Session, *, play: Whole) -> None:
    session.in_play().correct(Remove(play))


def _add_slap(session: Session, *, player: Text, t: Number | None, clip: Text | None) -> None:
    session.in_play().correct(AddSlap((player,), t, clip))


def _give_slap(session: Session, *, play: Whole, player: Text) -> None:
    session.in_play().correct(GiveSlap(play, player))


def _cancel_penalty(session: Session, *, play: Whole, player: Text) -> None:
    session.in_play().correct(CancelPenalty(play, player))


def _set_count(session: Session, *, player: Text, cards: Whole) -> None:
    session.in_play().correct(SetCount(player, cards))


def _of_a_player(play: type[Foul | SetTurn | Leave | Join]) -> Action:
    def action(session: Session, *, player: Text) -> None:
        session.in_play().correct(play(player))

    return action


TAPS: dict[str, Action] = {
    "pause": _pause,
    "undo": _undo,
    "undo-heal": _undo_heal,
    "change-card": _change_card,
    "add-card": _add_card,
    "remove": _remove,
    "add-slap": _add_slap,
    "give-slap": _give_slap,
    "cancel-penalty": _cancel_penalty,
    "set-count": _set_count,
    "foul": _of_a_player(Foul),
    "set-turn": _of_a_player(SetTurn),
    "leave": _of_a_player(Leave),
    "join": _of_a_player(Join),
    "end": lambda session: session.in_play().correct(End()),
    "last-seconds": lambda session: {"clip": session.in_play().last_seconds()},
    "wrong": lambda session: {"path": str(session.in_play().save_mistake())},
    "again": Session.play_again,
    "quit": Session.stop,
}
