"""`referee judge`."""

import json
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from referee.cli import _flags
from referee.errors import UnusableInput
from referee.files.text import LARGEST_PLAYS, open_file, read_lines
from referee.rules.history import History
from referee.rules.names import player_names
from referee.rules.spelling import one_line
from referee.rules.state import deal
from referee.rules.typed import judge_line
from referee.rulesfile import load_rules
from referee.table import table_in_use


@click.command()
@click.argument("file", default="-")
@_flags.rules
@_flags.players
@_flags.table
def judge(file: str, rules: str | None, players: tuple[str, ...] | None, table: Path | None) -> None:
    """Referee typed plays from FILE or standard input, and print the events.

    One play a line: 7H, Bob 7H, slap Ann Bob, pickup, leave Ann, join Cy or undo.
    """
    history = History(deal(players or player_names(table_in_use(table).names), load_rules(rules)))
    name = "standard input" if file == "-" else file
    with nullcontext(sys.stdin.buffer) if file == "-" else open_file(Path(file)) as stream:
        for number, line in enumerate(read_lines(stream, name, LARGEST_PLAYS), 1):
            try:
                events = judge_line(history, line)
            except UnusableInput as error:
                if not stream.isatty():
                    raise UnusableInput(f"{name}, line {number}: {error}") from error
                click.echo(one_line(str(error)), err=True)  # a slip of the finger must not end a game
                continue
            for event in events:
                click.echo(json.dumps(event.as_json()))
