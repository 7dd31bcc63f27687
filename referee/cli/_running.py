"""Runs a live game from the command line."""

import sys
from typing import Any

from referee.app.opening import open_game
from referee.app.options import Options
from referee.cli import INTERRUPTED
from referee.cli._signals import stopping_on_signals
from referee.cli._terminal import Terminal
from referee.errors import UnusableInput


def run_game(no_ui: bool, call_slaps: str, share: bool, port: int | None, no_browser: bool, **flags: Any) -> None:
    if no_ui and (share or port is not None):
        raise UnusableInput("--share and --port are for the page, which --no-ui leaves out")
    options = Options(hints=call_slaps != "after", **flags)
    terminal = Terminal(options.events, drawn=not no_ui)
    if not no_ui:
        from referee.app.session import Session
        from referee.cli._page import run_session  # here, so that --no-ui waits for no web library

        run_session(Session.playing(options), terminal, share, port, no_browser or options.fast)
        return
    with open_game(options) as live, terminal.showing(live), stopping_on_signals(live.stop) as interrupted:
        live.run()
    terminal.sum_up(live)
    if interrupted.is_set():
        sys.exit(INTERRUPTED)
