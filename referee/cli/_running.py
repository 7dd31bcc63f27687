"""Runs a live game from the command line."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from rich.console import Console
from rich.text import Text

from referee.cli import INTERRUPTED
from referee.cli._terminal import scoreboard, standing
from referee.live.eventlog import STANDARD_OUTPUT
from referee.live.opening import open_live
from referee.live.options import Options
from referee.live.watching import Live
from referee.rules.spelling import one_line


def run_game(no_ui: bool, call_slaps: str, **flags: Any) -> None:
    options = Options(hints=call_slaps != "after", **flags)
    aside = Console(stderr=True, soft_wrap=True)
    screen = aside if options.events == STANDARD_OUTPUT else Console(soft_wrap=True)
    drawn = not no_ui and screen.is_terminal

    def print_call(event: dict[str, Any]) -> None:
        if event["type"] == "say":
            screen.print(Text(event["text"]))

    with open_live(options) as live:
        live.notices.listen(lambda text: (screen if drawn else aside).print(Text(one_line(text), "yellow")))
        if not drawn and screen is not aside:
            live.announcer.listen(print_call)
        with _stopping_on_signals(live), scoreboard(live, screen, options.hints) if drawn else nullcontext():
            live.run()

    state = live.game.view().state
    counts = ", ".join(f"{name} {cards}" for name, cards in state.counts.items())
    screen.print(Text(standing(state) if state.over else f"Cards in hand{', about' * state.estimates}: {counts}."))
    advice = " Go on with --resume." if live.stopped and not state.over else ""
    screen.print(Text(one_line(f"The record and replays are in {live.game.folder}.{advice}")))
    if live.stopped:
        sys.exit(INTERRUPTED)


@contextmanager
def _stopping_on_signals(live: Live) -> Iterator[None]:
    """Ctrl-C ends the loop between two frames, never inside a play. A second one does not wait."""

    def stop(*_: object) -> None:
        if live.stopped:
            raise KeyboardInterrupt
        live.stop()

    signals = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, stop) for number in signals}
    try:
        yield
    finally:
        for number, was in before.items():
            signal.signal(number, was)
