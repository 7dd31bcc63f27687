"""Runs a session from the command line."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from referee.app import Options, Session, run_session
from referee.cli._phone import resources_with_phone
from referee.cli._terminal import Terminal
from referee.errors import UnusableInput
from referee.files.output_queue import Backpressure
from referee.signals import INTERRUPTED, stopping_on_signals


def run_game(
    no_ui: bool, share: bool, port: int | None, no_browser: bool, call_slaps: str | None = None, **flags: Any
) -> None:
    if no_ui and (share or port is not None):
        raise UnusableInput("--share and --port are for the page, which --no-ui leaves out")
    if call_slaps == "after" and flags.get("coach"):
        raise UnusableInput("the coach names each legal slap at once; leave out --call-slaps after")
    options = Options(hints=None if call_slaps is None else call_slaps != "after", **flags)
    session = Session.playing(options, resources_with_phone(invites=False), page=not no_ui)
    _run(session, share, port, no_browser or options.fast)


def run_from_the_start(
    share: bool,
    port: int | None,
    no_browser: bool,
    table_path: Path | None = None,
    calibrate: bool = False,
    **flags: Any,
) -> None:
    resources = resources_with_phone(invites=False)
    session = Session.before_the_deal(Options(**flags), resources, table_path=table_path, calibrate=calibrate)
    _run(session, share, port, no_browser)


def _run(session: Session, share: bool, port: int | None, no_browser: bool) -> None:
    options = session.options
    with stopping_on_signals(session.stop) as interrupted:
        terminal = Terminal(options.events, session.has_page, Backpressure(options.fast, interrupted.is_set))
        session.listen(terminal.hear)
        try:
            with ExitStack() as stack:
                stack.enter_context(session.notices.heard_by(terminal.notify))
                if session.has_page:
                    from referee.cli._page import serving_page  # here, so that --no-ui waits for no web library

                    stack.enter_context(serving_page(session, terminal, share, port, no_browser))
                session.watch(terminal.show)
                run_session(session)
            terminal.sum_up(session.stopped)
        finally:
            if not terminal.finish():
                os._exit(INTERRUPTED)  # all else is closed, and Python would abort over the stuck stream's lock
    if interrupted.is_set():
        sys.exit(INTERRUPTED)
