"""Runs an evening from the command line, with its page."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from referee.cli import INTERRUPTED
from referee.cli._browser import open_browser
from referee.cli._signals import stopping_on_signals
from referee.cli._terminal import Terminal
from referee.evening.evening import Evening, Stage
from referee.evening.hosting import host
from referee.live.watching import Live
from referee.web.server import open_page
from referee.web.sharing import qr_code

BROWSER_SECONDS = 6.0  # a video waits this long for a browser to start, so that nobody misses its beginning


def run_evening(evening: Evening, terminal: Terminal, share: bool, port: int | None, no_browser: bool) -> None:
    with open_page(evening, share=share, port=port) as site, stopping_on_signals(evening.stop) as interrupted:
        door, games = site.door, list[Live]()

        @cache
        def invite() -> bool:
            terminal.say(f"The referee's page is at {door.address}")
            if door.shared_address:
                terminal.say(f"Phones on this network can open {door.shared_address}")
                code = io.StringIO()
                qr_code(door.shared_address).terminal(code, compact=True)
                terminal.draw(code.getvalue())
            return not no_browser and open_browser(door.address)

        @contextmanager
        def showing(live: Live) -> Iterator[None]:
            if invite() and live.source_is_video:
                site.audience.came.wait(BROWSER_SECONDS)
            if live.game.view().paused:
                terminal.say("Shuffle and deal, then press Space on the page. With --no-ui, play starts at once.")
            games[:] = [live]
            with terminal.showing(live):
                yield

        site.audience.when_empty = lambda: terminal.say(f"The page was closed. It is still at {door.address}")
        if evening.stage is not Stage.PLAYING:  # a game is first opened, since its flags may yet be refused
            invite()
            terminal.say("Ctrl-C stops the referee.")
        try:
            host(evening, showing)
        finally:
            site.audience.when_empty = None
    for live in games:
        terminal.sum_up(live)
    if interrupted.is_set():
        sys.exit(INTERRUPTED)
