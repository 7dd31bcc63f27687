"""`referee demo`."""

from typing import Any

import click

from referee.cli import _flags
from referee.files.folders import demo_file


@click.command()
@_flags.model
@_flags.output
def demo(**flags: Any) -> None:
    """Referee a bundled clip, with no camera."""
    from referee.cli._running import run_game

    run_game(source=demo_file("mp4"), table=demo_file("table.toml"), rules=demo_file("rules.toml"), demo=True, **flags)
