"""`referee play`."""

from typing import Any

import click

from referee.cli import _flags


@click.command()
@_flags.source
@_flags.table
@_flags.rules_or_the_tables
@_flags.players
@click.option("--resume", is_flag=True, help="Go on with the game in --game-dir, or else the latest.")
@click.option(
    "--video-is",
    type=click.Choice(["same", "next"], case_sensitive=False),
    help="With --resume: the source is a copy of the game's video, or shows how the game went on.",
)
@_flags.slowed
@_flags.calls_only
@_flags.model
@_flags.deck
@_flags.output
def play(**flags: Any) -> None:
    """Referee a game from a camera, a stream or a video file."""
    from referee.cli._running import run_game

    run_game(**flags)
