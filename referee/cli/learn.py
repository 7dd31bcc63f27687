"""`referee learn`."""

from pathlib import Path

import click

from referee.cli import _flags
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
    from referee.cli._phone import resources_with_phone
    from referee.decks.unattended import teach_deck
    from referee.watch.loading import Models

    def ask(learned: Card | None, missing: list[Card]) -> None:
        if learned:
            click.echo(f"{learned!s:>5} learned, {len(missing):2} to go. ", nl=False)
        else:
            click.echo(INSTRUCTIONS.format(jokers=", then the jokers" if jokers else ""))
        click.echo(f"Lay {_spoken(missing[0])}.")

    def lost(reason: str) -> None:
        click.echo(f"The camera is lost: {one_line(reason)}. Teaching goes on when it is back.")

    models, open_source = Models(model), resources_with_phone().open_to_read_through
    if missing := teach_deck(
        name, source, models, open_source, jokers=jokers, more=more, anew=replace, ask=ask, lost=lost
    ):
        click.echo(f"Not shown: {' '.join(map(str, missing))}. Run this again with --more to add them.")
    click.echo(f"The deck {one_line(name)} is saved. Play with it by giving its name to --deck.")


def _spoken(card: Card) -> str:
    if card == JOKER or card.rank is None or card.suit is None:
        return "a joker"
    return f"the {RANK_WORDS.get(card.rank, card.rank)} of {SUIT_WORDS[card.suit]}"
