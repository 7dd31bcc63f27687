"""The thread that owns a session: it shows the camera between games, and opens and watches each game."""

from collections.abc import Callable
from contextlib import ExitStack, closing

from referee.app.eventlog import EventLog
from referee.app.game_loop import GameLoop
from referee.app.opening import open_game
from referee.app.options import Options
from referee.app.output_queue import Backpressure
from referee.app.session import Session
from referee.calibration.calibrating import SetupStep
from referee.errors import UnusableInput

IDLE_SECONDS = 0.05


def run_session(session: Session) -> None:
    """Returns when it is stopped, or when its last game is over and nobody is looking."""
    with ExitStack() as stack:
        backpressure = Backpressure(session.options.fast, lambda: session.stopped)
        log = None
        if target := session.options.events:
            log = stack.enter_context(closing(EventLog(target, session.resources.queue_size, backpressure)))
        stack.callback(session.commands.close)
        stack.callback(session.preview.close)
        while not session.stopped and (session.next_game or session.goes_on()):
            if options := session.next_game:
                _play(session, options, log, backpressure)
            else:
                _preview(session)


def _preview(session: Session) -> None:
    preview, calibration = session.preview, session.calibration
    if session.viewers.present:
        if calibration and calibration.step is SetupStep.CAMERA:
            preview.list_cameras()
        if (frame := preview.read()) and calibration and preview.source:
            calibration.see(frame, preview.source.fps)
    else:  # no camera stays on for nobody
        preview.close()
    session.serve(0 if preview.source else IDLE_SECONDS)


def _play(session: Session, options: Options, log: EventLog | None, backpressure: Backpressure) -> None:
    preview, as_typed = session.preview, options is session.options
    if not preview.source or preview.source.recorded or options.resume:
        preview.close()
    with ExitStack() as stack:
        try:
            opened = open_game(options, session.resources, source=preview.source, log=log, backpressure=backpressure)
            loop = stack.enter_context(opened)
        except UnusableInput as error:
            if as_typed:
                raise
            session.remark(str(error))
            session.next_game = None
            return
        # Shuffling and dealing are not refereed, where there is a page to say when they are over.
        loop.pause(session.has_page and not options.resume and not (as_typed and loop.source.recorded))
        session.begin_game(loop, options)
        _watch(session, loop)
    session.loop = None
    preview.close()  # which gives the camera its automatic focus and exposure back
    if not session.stopped and session.goes_on():
        session.look_for_an_unfinished_game()


def _watch(session: Session, loop: GameLoop) -> None:
    def wanted() -> bool:
        return session.loop is loop and not session.stopped

    def idle_while(waiting: Callable[[], bool]) -> None:
        """With no frames to watch, the table can still correct the game and hear about it."""
        while wanted() and waiting():
            loop.idle()
            session.serve(IDLE_SECONDS)

    session.serve()
    if loop.source.recorded:
        idle_while(lambda: session.awaits_page() or (loop.game.view().paused and session.goes_on()))
    # After the game's end it goes on for as long as somebody is looking, so that the end can be undone.
    while wanted() and not loop.source.ended and (not loop.game.view().state.over or session.goes_on()):
        loop.step()
        session.serve()
    loop.finish(stopped=not wanted())
    session.serve()
    idle_while(session.goes_on)
