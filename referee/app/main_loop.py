"""The thread that owns a session: it shows the camera between games, and opens and watches each game."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import replace
from functools import partial

from referee.app.auto_start import AutoStart
from referee.app.game_loop import GameLoop
from referee.app.opening import open_game
from referee.app.options import Options
from referee.app.session import Session
from referee.errors import UnusableInput
from referee.files.eventlog import EventLog
from referee.files.output_queue import Backpressure
from referee.game.record.writing import discard_record
from referee.setup.calibrating import SetupStep
from referee.setup.guide import Guide
from referee.setup.prompts import TABLE_SET, prompt_for, prompt_while_away
from referee.video.permission import once_allowed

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
        stack.callback(session.prompter.close)
        while not session.stopped and (session.next_game or session.goes_on()):
            if options := session.next_game:
                _play(session, options, log, backpressure)
            else:
                _preview(session)


def _preview(session: Session) -> None:
    preview = session.preview
    if not session.viewers.present:  # no camera stays on for nobody
        preview.close()
        session.prompter.close()
    elif session.guide:
        _set_up(session, session.guide)
    elif session.taught_decks.teaching:
        session.teach_from(preview.read())
        session.prompter.follow(None, session.resources.clock())
    else:
        if preview.read():
            session.keep_the_camera()
        session.prompter.rest(session.resources.clock())
    session.serve(0 if preview.source else IDLE_SECONDS)


def _set_up(session: Session, guide: Guide) -> None:
    preview, phone, clock = session.preview, session.resources.phone, session.resources.clock
    needs_seats = not session.agreement.calls_only
    if guide.calibration.step is SetupStep.CAMERA:
        preview.list_cameras()
    if (frame := preview.read()) and preview.source:
        guide.see(frame, preview.source.fps, clock(), needs_seats)
    if guide.done:
        _finish_set_up(session, guide)
    elif phone.address and not phone.present:
        session.prompter.follow(prompt_while_away(phone.away()), clock())
    else:
        session.prompter.follow(prompt_for(guide, bool(phone.address), needs_seats) if preview.frame else None, clock())


def _finish_set_up(session: Session, guide: Guide) -> None:
    try:
        session.finish_calibration()
    except UnusableInput as error:
        guide.hold()
        session.remark(str(error))
        return
    for check in guide.calibration.checks:
        if check.ok is False:  # nobody has read them
            session.remark(f"{check.finding} {check.remedy}")
    session.prompter.say(TABLE_SET, session.resources.clock())


def _play(session: Session, options: Options, log: EventLog | None, backpressure: Backpressure) -> None:
    """That game, and each that follows it with no tap."""
    preview, as_typed = session.preview, options is session.options
    session.prompter.close()  # the game opens the speaker for itself
    if not preview.source or preview.source.recorded or options.resume:
        preview.close()
    source, last = preview.source, None
    with ExitStack() as outlasting:
        while wanted := session.next_game:
            dealing = last.next_game[1] if last and last.next_game else None
            with ExitStack() as stack:
                try:
                    opening = partial(
                        open_game,
                        wanted,
                        session.resources,
                        source=source,
                        log=log,
                        backpressure=backpressure,
                        pipeline=dealing and dealing.pipeline,
                        outlasting=outlasting,
                    )
                    loop = _enter(session, stack, opening)
                except UnusableInput as error:
                    if wanted is session.options and not session.stopped:
                        raise
                    session.remark(str(error))
                    session.next_game = None
                    return
                source, one_game = loop.source, as_typed and loop.source.recorded
                # Where there is a page, the game waits for its cards to be dealt.
                loop.pause(session.has_page and not one_game and (not wanted.resume or loop.sitting.disturbed))
                if last and dealing:
                    loop.game.tick(max(last.next_clock, dealing.t + IDLE_SECONDS))
                session.begin_game(loop, wanted)
                session.follows_deals = not one_game
                like_this = replace(wanted, calls_only=loop.game.dealt.calls_only)
                pipeline_for = partial(session.resources.pipeline, options=like_this)
                last = AutoStart(loop, None if one_game else pipeline_for, dealing)
                _watch(session, loop, last)
            if loop.unwanted:
                discard_record(loop.game.folder)
            if not last.next_game or session.stopped:
                break
    session.loop = None
    preview.close()  # which gives the camera its automatic focus and exposure back
    if not session.stopped and session.goes_on():
        session.look_for_an_unfinished_game()


def _enter(session: Session, stack: ExitStack, opening: Callable[[], AbstractContextManager[GameLoop]]) -> GameLoop:
    """Taps and Ctrl-C are answered while macOS asks about the camera."""
    return once_allowed(lambda: stack.enter_context(opening()), session.serve, session.remark, lambda: session.stopped)


def _watch(session: Session, loop: GameLoop, auto_start: AutoStart) -> None:
    def wanted() -> bool:
        return session.loop is loop and not session.stopped

    def idle_while(waiting: Callable[[], bool]) -> None:
        """With no frames to watch, the table can still correct the game and hear about it."""
        while wanted() and waiting():
            loop.idle()
            session.serve(IDLE_SECONDS)

    session.serve()
    if loop.source.recorded:
        idle_while(session.viewers.awaited)
    # After the game's end it goes on for as long as somebody is looking, so that the end can be undone.
    while wanted() and not loop.source.ended and (not loop.game.view().state.over or session.goes_on()):
        last = loop.latest
        loop.step()
        if session.taught_decks.teaching:
            auto_start.look_away()
            session.teach_from(loop.latest[0] if loop.latest and loop.latest is not last else None)
        else:
            auto_start.step()
        if auto_start.next_game:
            session.deal_again(auto_start.next_game[0])
            loop.finish(stopped=True)
            return
        session.serve()
    session.stop_teaching()  # there will be no more frames
    loop.finish(stopped=not wanted())
    session.serve()
    idle_while(session.goes_on)
