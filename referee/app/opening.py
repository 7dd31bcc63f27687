"""Opens everything that a game needs, and closes it again."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import astuple, replace
from functools import partial
from pathlib import Path
from typing import Any

from referee.app.announcer import Announcer
from referee.app.calls_only import nameless, without_seats
from referee.app.combination_names import learn_combinations
from referee.app.eventlog import EventLog
from referee.app.game_loop import GameLoop
from referee.app.notices import Notices, logging_to
from referee.app.options import Options
from referee.app.output_queue import Backpressure, OutputQueue, run_each
from referee.app.pipeline import Pipeline, Tracer
from referee.app.record_queue import RecordQueue
from referee.app.resources import Resources
from referee.app.shelf import with_a_deck_that_exists
from referee.errors import Trouble, UnusableInput
from referee.files.settings import load_settings
from referee.game.archive import clear_old_clips, find_game, refuse_to_overwrite
from referee.game.progress import Game
from referee.game.record.entries import Sitting
from referee.replay.replays import Replays
from referee.rules.house import HouseRules
from referee.rules.names import player_names
from referee.rulesfile import load_rules
from referee.sight.sighting import Sighting
from referee.table import Table, table_in_use
from referee.video.address import holds_no_secret
from referee.video.frame import Frame
from referee.video.opening import is_stream, video_file
from referee.video.ring import Ring
from referee.video.source import Source
from referee.voice.caller import Caller
from referee.voice.voice import Voice
from referee.watch.model import Decision
from referee.watch.trace import Trace

TRACED_FRAMES = 32  # that may wait for the disk: 200 MB at 1080p


@contextmanager
def open_game(
    options: Options,
    resources: Resources | None = None,
    *,
    source: Source | None = None,
    log: EventLog | None = None,
    backpressure: Backpressure | None = None,
    pipeline: Pipeline | None = None,
    outlasting: ExitStack | None = None,
) -> Iterator[GameLoop]:
    """A `source` or a `log` that is given, as by a session, is used as it is and left open.

    A source that is opened here is closed with `outlasting`, if that is given, so that another game can have it.
    """
    if options.calls_only and options.players:
        raise UnusableInput("--calls-only uses no names; leave out --players")
    resources, backpressure = resources or Resources(), backpressure or Backpressure(options.fast)
    keep_clips_mb = load_settings().keep_clips_mb
    rules = options.rules if isinstance(options.rules, HouseRules) else load_rules(options.rules)
    with ExitStack() as stack:
        stack.enter_context(logging_to(notices := Notices()))
        trace = stack.enter_context(_tracing(Trace(options.trace), backpressure)) if options.trace else None
        if options.events and not log:
            log = stack.enter_context(closing(EventLog(options.events, resources.queue_size, backpressure)))
        game = stack.enter_context(Game.resume(options.game_dir or find_game())) if options.resume else None
        if game:
            table = _table_to_resume(game, options, rules)
            table = table if options.table else with_a_deck_that_exists(table)
            options = replace(options, calls_only=game.dealt.calls_only)
        else:
            table = table_in_use(options.table, options.players)
            table = without_seats(table) if options.calls_only else table
            refuse_to_overwrite(options.game_dir)
        wanted = options.source or (game.sitting.video if game and game.sitting else None) or table.camera
        _spare_the_inputs(options, wanted)
        source = source or (outlasting or stack).enter_context(resources.open_source(wanted, options.fast))
        pipeline = pipeline or resources.pipeline(table, options, trace)

        # Only now is anything written, so input that can't be used leaves nothing behind.
        if log:
            log.open(append=options.resume)
        output = stack.enter_context(closing(resources.open_output(options)))
        if options.fast:
            output.wait_until_tried()  # or its trouble would come at another place in each run's events
        clear_old_clips(keep_clips_mb)
        game = game or stack.enter_context(Game.start(options.game_dir, table.names, rules, options.calls_only))
        game.record = record = RecordQueue(game.record, resources.queue_size, backpressure)
        game.pause(False)
        learn_combinations(game.dealt.rules, aloud=not options.mute, wait=options.fast)
        burn, names = game.dealt.rules.burn, not options.calls_only
        caller = Caller(table.names, hints=options.hints, say_cards=options.say_cards, burn=burn, names=names)
        announcer = Announcer(source, Voice(caller, output))
        if log:
            announcer.listen(partial(_write_event, log, record, options.calls_only))
        replays = Replays(game.folder, Ring(astuple(table.zone)), table.places, blocking=options.fast)
        sitting = Sitting(_without_password(table), lasting_path(wanted))
        loop = GameLoop(source, sitting, pipeline, game, record, announcer, replays, notices)
        stack.callback(loop.collect)
        with replays:
            yield loop


def _write_event(log: EventLog, record: RecordQueue, calls_only: bool, event: dict[str, Any]) -> None:
    if written := nameless(event) if calls_only else event:
        record.after_sync(partial(log.write, written))


def lasting_path(wanted: str | Path | None) -> str | None:
    """The video that a resume would open again. A URL is not kept, since it may hold a password."""
    path = video_file(wanted)
    return os.path.realpath(path) if path and os.path.isfile(path) else None  # noqa: PTH113 (never raises)


@contextmanager
def _tracing(trace: Trace, backpressure: Backpressure) -> Iterator[Tracer]:
    behind = Trouble("trace")

    def add(frame: Frame, sighting: Sighting, decisions: Sequence[Decision]) -> None:
        if queue.has_room():
            queue.put(partial(trace.write, frame, sighting, decisions))
        else:
            behind.report("The disk is too slow for the trace, which leaves some decisions out.")

    with closing(OutputQueue("trace", run_each, TRACED_FRAMES, backpressure)) as queue:
        yield add


def _without_password(table: Table) -> Table:
    """A record gets passed around, and a stream's address may hold a password."""
    camera = table.camera or ""
    return replace(table, camera=None) if is_stream(camera) and not holds_no_secret(camera) else table


def _table_to_resume(game: Game, options: Options, rules: HouseRules) -> Table:
    if options.rules is not None and rules != game.dealt.rules:
        raise UnusableInput(f"the game in {game.folder} began under other rules; leave out --rules to resume it")
    if options.calls_only and not game.dealt.calls_only:
        raise UnusableInput(f"the game in {game.folder} has players and counts; leave out --calls-only to resume it")
    names = game.sitting.table.names if game.sitting else game.dealt.names
    if options.players and player_names(options.players) != names:
        raise UnusableInput(f"the players in {game.folder} are {', '.join(names)}; leave out --players to resume it")
    table = table_in_use(options.table or (game.sitting.table if game.sitting else None), names)
    return table if table.camera else replace(table, camera=table_in_use(None).camera)


def _spare_the_inputs(options: Options, source: str | Path | None) -> None:
    inputs = [path for path in (source, options.table, options.rules) if isinstance(path, str | Path)]
    for flag, output in (("--events", options.events), ("--audio-out", options.audio_out)):
        for path in inputs:
            same = False
            with suppress(OSError, ValueError):
                same = output is not None and Path(output).samefile(path)
            if same:
                raise UnusableInput(f"{flag} would write over {path}; name another file")
