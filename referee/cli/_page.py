"""Runs a session from the command line, with its page."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from referee.app.game_loop import GameLoop
from referee.app.main_loop import host
from referee.app.session import Phase, Session
from referee.cli import INTERRUPTED
from referee.cli._browser import open_browser
from referee.cli._signals import stopping_on_signals
from referee.cli._terminal import Terminal
from referee.web.server import open_page
from referee.web.sharing import qr_code

BROWSER_SECONDS = 6.0  # a video waits this long for a browser to start, so that nobody misses its beginning


def run_session(session: Session, terminal: Terminal, share: bool, port: int | None, no_browser: bool) -> None:
    with open_page(session, share=share, port=port) as site, stopping_on_signals(session.stop) as interrupted:
        access, games = site.access, list[GameLoop]()

        @cache
        def invite() -> bool:
            terminal.say(f"The referee's page is at {access.address}")
            if access.shared_address:
                terminal.say(f"Phones on this network can open {access.shared_address}")
                code = io.StringIO()
                qr_code(access.shared_address).terminal(code, compact=True)
                terminal.draw(code.getvalue())
            return not no_browser and open_browser(access.address)

        @contextmanager
        def showing(live: GameLoop) -> Iterator[None]:
            if invite() and live.source_is_video:
                site.viewers.came.wait(BROWSER_SECONDS)
            if live.game.view().paused:
                terminal.say("Shuffle and deal, then press Space on the page. With --no-ui, play starts at once.")
            games[:] = [live]
            with terminal.showing(live):
                yield

        site.viewers.when_empty = lambda: terminal.say(f"The page was closed. It is still at {access.address}")
        if session.stage is not Phase.PLAYING:  # a game is first opened, since its flags may yet be refused
            invite()
            terminal.say("Ctrl-C stops the referee.")
        try:
            host(session, showing)
        finally:
            site.viewers.when_empty = None
    for live in games:
        terminal.sum_up(live)
    if interrupted.is_set():
        sys.exit(INTERRUPTED)
