"""`referee practice`."""

from typing import Any

import click

from referee.cli import _flags


@click.command()
@_flags.source
@_flags.table
@_flags.rules_or_the_tables
@_flags.model
@_flags.deck
@_flags.practice_output
def practice(**flags: Any) -> None:
    """Flip and slap alone, and hear your reactions. Nothing is kept."""
    from referee.cli._running import run_game

    run_game(practice=True, **flags)
