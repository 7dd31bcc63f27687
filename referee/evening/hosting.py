"""The main thread's part of an evening: it shows the camera between games, and opens and watches each game."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing

from referee.calibration.calibrating import Step
from referee.errors import UnusableInput
from referee.evening.evening import Evening
from referee.live.opening import open_live
from referee.live.options import Options
from referee.live.watching import Live

IDLE_SECONDS = 0.05

Showing = Callable[[Live], AbstractContextManager[object]]
"""Is entered as each game opens, and left as it closes."""


def host(evening: Evening, showing: Showing) -> None:
    with closing(evening.viewfinder):
        while not evening.stopped and (evening.next_game or evening.goes_on()):
            if options := evening.next_game:
                _play(evening, options, showing)
            else:
                _preview(evening)


def _preview(evening: Evening) -> None:
    finder, calibration = evening.viewfinder, evening.calibration
    if not evening.audience.present:  # no camera stays on for nobody
        finder.close()
        time.sleep(IDLE_SECONDS)
        return
    if calibration and calibration.step is Step.CAMERA:
        finder.list_cameras()
    if (frame := finder.read()) and calibration and finder.source:
        calibration.see(frame, finder.source.fps)


def _play(evening: Evening, options: Options, showing: Showing) -> None:
    finder, as_typed = evening.viewfinder, options is evening.options
    if finder.is_video or options.resume:
        finder.close()
    with ExitStack() as stack:
        try:
            live = stack.enter_context(open_live(options, source=finder.source))
        except UnusableInput as error:
            if as_typed:
                raise
            evening.remark(str(error))
            evening.next_game = None
            return
        # Shuffling and dealing are not refereed.
        live.game.pause(not options.resume and not (as_typed and live.source_is_video))
        live.notices.listen(lambda text: None if text in live.notices.standing.values() else evening.remark(text))
        evening.sit_down(live, options)
        stack.enter_context(showing(live))
        if live.source_is_video:
            _idle(live, lambda: live.game.view().paused and evening.goes_on())
        live.run(stay=evening.goes_on)
        _idle(live, evening.goes_on)
    finder.close()  # which gives the camera its automatic focus and exposure back
    evening.look_for_an_unfinished_game()


def _idle(live: Live, waiting: Callable[[], bool]) -> None:
    """With no frames to watch, the table can still correct the game and hear about it."""
    while not live.stopped and waiting():
        live.announcer.advance()
        live.take_stock()
        time.sleep(IDLE_SECONDS)
