"""The taps that teach, choose, rename and delete decks. They run on the thread that owns the game."""

from referee.app import Session
from referee.rules.cards import parse_card
from referee.web.arguments import Action, Text, Whole


def _choose(session: Session, *, deck: Text | None) -> None:
    session.decks().choose(deck)


def _rename(session: Session, *, deck: Text, name: Text) -> None:
    session.decks().rename(deck, name)


def _delete(session: Session, *, deck: Text) -> None:
    session.decks().delete(deck)


def _teach(session: Session, *, deck: Text | None) -> None:
    session.teach(deck)


def _teach_new(session: Session, *, name: Text) -> None:
    session.teach(name, new=True)


def _ask_for(session: Session, *, place: Whole) -> None:
    session.being_taught().ask_for(place)


def _skip(session: Session, *, place: Whole) -> None:
    session.being_taught().skip(place)


def _answer(session: Session, *, card: Text | None) -> None:
    session.being_taught().answer(parse_card(card) if card else None)


TAPS: dict[str, Action] = {
    "list-decks": Session.list_decks,
    "choose-deck": _choose,
    "rename-deck": _rename,
    "delete-deck": _delete,
    "teach": _teach,
    "teach-new": _teach_new,
    "begin-teaching": lambda session: session.being_taught().begin(),
    "teach-card": _ask_for,
    "skip-card": _skip,
    "which-card": _answer,
    "stop-teaching": Session.stop_teaching,
}
