"""`referee learn`."""

from contextlib import suppress
from pathlib import Path

import click

from referee.cli import _flags
from referee.errors import UnusableInput
from referee.rules.cards import JOKER, Card
from referee.rules.spelling import one_line

RANK_WORDS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
SUIT_WORDS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
INSTRUCTIONS = """\
Sort the deck: ace to king of spades, then of hearts, diamonds and clubs{jokers}.
Lay the cards face up under the camera, one by one, each on top of the last.
Take your hand away after each. Ctrl-C stops, and keeps what was shown.
"""


@click.command()
@click.argument("name")
@_flags.source
@click.option("--jokers", type=click.IntRange(0, 2), default=0, help="How many jokers follow the 52 cards.")
@click.option("--more", is_flag=True, help="Add to the deck of that name, as in other light.")
@click.option("--replace", is_flag=True, help="Teach the deck of that name anew.")
@_flags.model
def learn(name: str, source: str | None, jokers: int, more: bool, replace: bool, model: Path | None) -> None:
    """Teach the referee an unusual deck, to be played with --deck NAME."""
    from referee.calibration.laying import LaidCardDetector
    from referee.calibration.teaching import Teaching
    from referee.sight.decks import deck_file, load_deck, save_deck
    from referee.sight.finder import Finder
    from referee.sight.reader import Reader
    from referee.table import table_in_use
    from referee.video.frame import Frame
    from referee.video.opening import open_source
    from referee.video.source import Lost

    if deck_file(name).exists() and not (more or replace):
        raise UnusableInput(f"the deck {name} has been taught already: add to it with --more, or use --replace")
    earlier, table, reader = load_deck(name) if more else [], table_in_use(None, None), Reader(model)
    course, laying = (
        Teaching(reader, jokers),
        LaidCardDetector(Finder(model), reader, bool(table.mirrored) and not source),
    )
    with open_source(source or table.camera, fast=_is_file(source)) as frames, suppress(KeyboardInterrupt):
        click.echo(INSTRUCTIONS.format(jokers=", then the jokers" if jokers else ""))
        click.echo(f"Lay {_spoken(course.missing[0])}.")
        for frame in frames:
            if isinstance(frame, Lost):
                click.echo(f"The camera is lost: {one_line(frame.reason)}. Teaching goes on when it is back.")
            elif isinstance(frame, Frame) and (laid := laying.see(frame)) and (card := course.show(laid)):
                if not course.missing:
                    break
                click.echo(f"{card!s:>5} learned, {len(course.missing):2} to go. Lay {_spoken(course.missing[0])}.")
    if not course.lessons:
        raise UnusableInput("no card was seen: each must lie still for half a second with two opposite corners in view")
    save_deck(name, earlier + course.lessons)
    if course.missing:
        click.echo(f"Not shown: {' '.join(map(str, course.missing))}. Run this again with --more to add them.")
    click.echo(f"The deck {one_line(name)} is saved. Play with it by giving its name to --deck.")


def _is_file(source: str | None) -> bool:
    with suppress(OSError, ValueError):
        return source is not None and Path(source).is_file()
    return False


def _spoken(card: Card) -> str:
    if card == JOKER or card.rank is None or card.suit is None:
        return "a joker"
    return f"the {RANK_WORDS.get(card.rank, card.rank)} of {SUIT_WORDS[card.suit]}"
