"""Teaching a deck with no page."""

from collections.abc import Callable
from contextlib import suppress

from referee.decks.deck_teaching import DeckTeaching
from referee.errors import UnusableInput
from referee.rules.cards import Card
from referee.sight.decks import deck_file, load_deck
from referee.table import table_in_use
from referee.video.frame import Frame
from referee.video.source import Lost, Source
from referee.watch.loading import Models


def teach_deck(
    name: str,
    wanted: str | None,
    models: Models,
    open_source: Callable[[str | None], Source],
    *,
    jokers: int,
    more: bool,
    anew: bool,
    ask: Callable[[Card | None, list[Card]], None],
    lost: Callable[[str], None],
) -> list[Card]:
    """Returns the cards that were not shown. `ask` gets the card just learned, if any, and those still to lay."""
    if deck_file(name).exists() and not (more or anew):
        raise UnusableInput(f"the deck {name} has been taught already: add to it with --more, or use --replace")
    earlier, table = load_deck(name) if more else [], table_in_use(None)
    deck = DeckTeaching(name, models.untaught, bool(table.mirrored) and not wanted, jokers, beside=earlier)
    deck.begin(skip_what_lies_there=False)
    teaching = deck.teaching
    with open_source(wanted or table.camera) as source, suppress(KeyboardInterrupt):
        ask(None, teaching.missing)
        for item in source:
            if isinstance(item, Lost):
                lost(item.reason)
            elif isinstance(item, Frame) and (card := deck.see(item)):
                if not teaching.missing:
                    break
                ask(card, teaching.missing)
    if not teaching.lessons:
        raise UnusableInput("no card was seen: each must lie still for half a second with two opposite corners in view")
    deck.save()  # Ctrl-C may have come in the middle of a card
    return teaching.missing
