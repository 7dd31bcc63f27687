"""Calibrating a table and teaching a deck with no page. A file is read as fast as it can be."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from referee.app.resources import Resources
from referee.decks.deck_teaching import DeckTeaching
from referee.errors import UnusableInput
from referee.rules.cards import Card
from referee.setup.checks import Check
from referee.setup.unattended import calibrate_unattended
from referee.sight.decks import deck_file, load_deck
from referee.table import Table, load_table, save_table, table_in_use
from referee.video.camera import lasting_name, list_cameras
from referee.video.frame import Frame
from referee.video.opening import video_file
from referee.video.phone.link import PHONE
from referee.video.source import Lost, Source
from referee.watch.loading import Models


def calibrate_table(
    wanted: str | None,
    path: Path,
    models: Models,
    players: tuple[str, ...] | None,
    resources: Resources,
    instruct: Callable[[], None],
) -> tuple[Table, tuple[Check, ...]]:
    """`instruct` is called once a camera is on. The table that was at `path` keeps its deck."""
    with _opened(wanted, resources) as source:
        networks = models.networks()
        if not source.recorded:
            instruct()
        table, checks = calibrate_unattended(source, networks, players)
    wanted = PHONE if resources.is_phone(wanted) else wanted
    table = replace(table, camera=None if source.recorded else lasting_name(source.name, wanted, list_cameras()))
    with suppress(UnusableInput):
        table = replace(table, deck=load_table(path).deck)
    save_table(table, path)
    return table, checks


def teach_deck(
    name: str,
    wanted: str | None,
    models: Models,
    resources: Resources,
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
    with _opened(wanted or table.camera, resources) as source, suppress(KeyboardInterrupt):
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


def _opened(wanted: str | None, resources: Resources) -> Source:
    return resources.open_and_await(wanted, fast=video_file(wanted) is not None)
