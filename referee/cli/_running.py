"""Runs a live game from the command line."""

import sys
from typing import Any

from referee.cli import INTERRUPTED
from referee.cli._signals import stopping_on_signals
from referee.cli._terminal import Terminal
from referee.errors import UnusableInput
from referee.live.opening import open_live
from referee.live.options import Options


def run_game(no_ui: bool, call_slaps: str, share: bool, port: int | None, no_browser: bool, **flags: Any) -> None:
    if no_ui and (share or port is not None):
        raise UnusableInput("--share and --port are for the page, which --no-ui leaves out")
    options = Options(hints=call_slaps != "after", **flags)
    terminal = Terminal(options.events, drawn=not no_ui)
    if not no_ui:
        from referee.cli._evening import run_evening  # here, so that --no-ui waits for no web library
        from referee.evening.evening import Evening

        run_evening(Evening.playing(options), terminal, share, port, no_browser or options.fast)
        return
    with open_live(options) as live, terminal.showing(live), stopping_on_signals(live.stop) as interrupted:
        live.run()
    terminal.sum_up(live)
    if interrupted.is_set():
        sys.exit(INTERRUPTED)
