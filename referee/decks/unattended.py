"""Teaching a deck with no page."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from referee.decks.deck_teaching import DeckTeaching
from referee.errors import UnusableInput
from referee.rules.cards import Card
from referee.sight.decks import deck_file, load_deck, save_deck
from referee.sight.lesson_check import LessonCheck
from referee.table import table_in_use
from referee.video.frame import Frame
from referee.video.source import Lost, Source
from referee.watch.loading import Models


@dataclass(frozen=True)
class Teacher:
    """How to talk to whoever lays the cards."""

    begin: Callable[[], None]
    ask: Callable[[Card | None, list[Card]], None]
    """Gets the card just learned, if any, and those still to lay."""
    which: Callable[[Card, Card], Card | None] | None
    """Gets the card asked for and the one seen, and says which lies there, if either. It is None if nobody answers."""
    lost: Callable[[str], None]


@dataclass(frozen=True)
class Taught:
    not_shown: list[Card]
    left_out: dict[Card, Card]
    """Each card in whose turn another seemed to come, with that other, where nobody could be asked."""
    trouble: str | None
    """What the check before its use has against the deck."""


def teach_deck(
    name: str,
    wanted: str | None,
    models: Models,
    open_source: Callable[[str | None], Source],
    teacher: Teacher,
    *,
    jokers: int,
    more: bool,
    anew: bool,
) -> Taught:
    if deck_file(name).exists() and not (more or anew):
        raise UnusableInput(f"the deck {name} has been taught already: add to it with --more, or use --replace")
    earlier, table = load_deck(name) if more else [], table_in_use(None)
    deck = DeckTeaching(name, models.untaught, bool(table.mirrored) and not wanted, jokers, beside=earlier)
    deck.begin(skip_what_lies_there=False)
    teaching = deck.teaching
    with open_source(wanted or table.camera) as source, suppress(KeyboardInterrupt):
        teacher.begin()
        teacher.ask(None, teaching.missing)
        for item in source:
            if isinstance(item, Lost):
                teacher.lost(item.reason)
            elif isinstance(item, Frame) and ((card := deck.see(item)) or teaching.question):
                if (question := teaching.question) and teacher.which:
                    card = deck.answer(teacher.which(teaching.order[question.place], question.looks_like))
                teaching.leave_unanswered()
                if not teaching.missing:
                    break
                teacher.ask(card, teaching.missing)
    left_out = {teaching.order[question.place]: question.looks_like for question in teaching.settle()}
    if left_out and not teaching.known:
        asked, seen = next(iter(left_out.items()))
        raise UnusableInput(f"no card was the one asked for: the {asked} looked like the {seen}; sort the deck")
    if not teaching.known:
        raise UnusableInput("no card was seen: each must lie still for half a second with two opposite corners in view")
    save_deck(name, teaching.lessons)  # with what was settled, and a card that Ctrl-C came in the middle of
    checked = LessonCheck(models.untaught.index_classifier).before_use(teaching.lessons)
    not_shown = [card for card in teaching.missing if card not in left_out and card not in checked.contradicted]
    return Taught(not_shown, left_out, checked.trouble(name))
