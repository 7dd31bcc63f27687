"""The main thread's part of a session: it shows the camera between games, and opens and watches each game."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing

from referee.app.game_loop import GameLoop
from referee.app.opening import open_game
from referee.app.options import Options
from referee.app.session import Session
from referee.calibration.calibrating import SetupStep
from referee.errors import UnusableInput

IDLE_SECONDS = 0.05

Showing = Callable[[GameLoop], AbstractContextManager[object]]
"""Is entered as each game opens, and left as it closes."""


def host(session: Session, showing: Showing) -> None:
    with closing(session.preview_source):
        while not session.stopped and (session.next_game or session.goes_on()):
            if options := session.next_game:
                _play(session, options, showing)
            else:
                _preview(session)


def _preview(session: Session) -> None:
    finder, calibration = session.preview_source, session.calibration
    if not session.viewers.present:  # no camera stays on for nobody
        finder.close()
        time.sleep(IDLE_SECONDS)
        return
    if calibration and calibration.step is SetupStep.CAMERA:
        finder.list_cameras()
    if (frame := finder.read()) and calibration and finder.source:
        calibration.see(frame, finder.source.fps)


def _play(session: Session, options: Options, showing: Showing) -> None:
    finder, as_typed = session.preview_source, options is session.options
    if finder.is_video or options.resume:
        finder.close()
    with ExitStack() as stack:
        try:
            live = stack.enter_context(open_game(options, source=finder.source))
        except UnusableInput as error:
            if as_typed:
                raise
            session.remark(str(error))
            session.next_game = None
            return
        # Shuffling and dealing are not refereed.
        live.game.pause(not options.resume and not (as_typed and live.source_is_video))
        live.notices.listen(lambda text: None if text in live.notices.standing.values() else session.remark(text))
        session.sit_down(live, options)
        stack.enter_context(showing(live))
        if live.source_is_video:
            _idle(live, lambda: live.game.view().paused and session.goes_on())
        live.run(stay=session.goes_on)
        _idle(live, session.goes_on)
    finder.close()  # which gives the camera its automatic focus and exposure back
    session.look_for_an_unfinished_game()


def _idle(live: GameLoop, waiting: Callable[[], bool]) -> None:
    """With no frames to watch, the table can still correct the game and hear about it."""
    while not live.stopped and waiting():
        live.announcer.advance()
        live.take_stock()
        time.sleep(IDLE_SECONDS)
