"""`referee learn`."""

from pathlib import Path

import click

from referee.cli import _flags
from referee.cli._streams import at_a_terminal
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
    from referee.decks.unattended import Teacher, teach_deck
    from referee.watch.loading import Models

    def ask(learned: Card | None, missing: list[Card]) -> None:
        if learned:
            click.echo(f"{learned!s:>5} learned, {len(missing):2} to go. ", nl=False)
        click.echo(f"Lay {_spoken(missing[0])}.")

    def begin() -> None:
        click.echo(INSTRUCTIONS.format(jokers=", then the jokers" if jokers else ""))

    def lost(reason: str) -> None:
        click.echo(f"The camera is lost: {one_line(reason)}. Teaching goes on when it is back.")

    models, open_source = Models(model), resources_with_phone().open_to_read_through
    teacher = Teacher(begin, ask, _which if at_a_terminal() else None, lost)
    taught = teach_deck(name, source, models, open_source, teacher, jokers=jokers, more=more, anew=replace)
    for asked, seen in taught.left_out.items():
        click.echo(f"Left out: what was laid for {_spoken(asked)} looks like {_spoken(seen)}.")
    if taught.left_out:
        click.echo("To teach those, run this with --more in a terminal, where it can ask, or teach them on the page.")
    if taught.not_shown:
        click.echo(f"Not shown: {' '.join(map(str, taught.not_shown))}. Run this again with --more to add them.")
    if taught.trouble:
        click.echo(taught.trouble)
    click.echo(f"The deck {one_line(name)} is saved. Play with it by giving its name to --deck.")


def _which(asked: Card, seen: Card) -> Card | None:
    answers = {str(seen): seen, str(asked): asked, "neither": None}
    question = f"That looks like {_spoken(seen)}, and not {_spoken(asked)}. Which is it?"
    try:
        return answers[click.prompt(question, type=click.Choice(list(answers), case_sensitive=False))]
    except click.Abort:
        raise KeyboardInterrupt from None


def _spoken(card: Card) -> str:
    if card == JOKER or card.rank is None or card.suit is None:
        return "a joker"
    return f"the {RANK_WORDS.get(card.rank, card.rank)} of {SUIT_WORDS[card.suit]}"
