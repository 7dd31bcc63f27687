"""Opens everything that a live game needs, and closes it again."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import astuple, replace
from pathlib import Path

from referee.app.announcer import Announcer
from referee.app.eventlog import EventLog
from referee.app.game_loop import GameLoop, Watcher
from referee.app.options import Options
from referee.errors import UnusableInput
from referee.files.settings import load_settings
from referee.game.archive import clear_old_clips, find_game, refuse_to_overwrite
from referee.game.progress import Game
from referee.game.record.entries import Sitting
from referee.replay.replays import Replays
from referee.rules.house import HouseRules
from referee.rules.names import player_names
from referee.rulesfile import load_rules
from referee.table import Table, table_in_use
from referee.video.file import FileSource
from referee.video.opening import open_source
from referee.video.ring import Ring
from referee.video.source import Source
from referee.video.stream import public_name
from referee.voice.caller import Caller
from referee.voice.voice import Voice, open_output
from referee.watch.trace import Trace


def new_pipeline(
    table: Table, model: Path | None = None, deck: str | None = None, trace: Trace | None = None
) -> Watcher:
    from referee.app.pipeline import Pipeline  # here, so that a wrong flag is refused before the models load

    return Pipeline(table, model, deck, trace)


@contextmanager
def open_game(
    options: Options, *, source: Source | None = None, pipeline_for: Callable[[Table], Watcher] | None = None
) -> Iterator[GameLoop]:
    """A `source` that is open already, as after calibration, is used as it is and left open."""
    trace = Trace(options.trace) if options.trace else None
    pipeline_for = pipeline_for or (lambda table: new_pipeline(table, options.model, options.deck, trace))
    keep_clips_mb = load_settings().keep_clips_mb
    rules = options.rules if isinstance(options.rules, HouseRules) else load_rules(options.rules)
    with ExitStack() as stack:
        game = stack.enter_context(Game.resume(options.game_dir or find_game())) if options.resume else None
        if game:
            table = _table_to_resume(game, options, rules)
        else:
            table = table_in_use(options.table, options.players)
            refuse_to_overwrite(options.game_dir)
        wanted = options.source or (game.sitting.video if game and game.sitting else None) or table.camera
        _spare_the_inputs(options, wanted)
        source = source or stack.enter_context(open_source(wanted, fast=options.fast))
        pipeline = pipeline_for(table)

        # Only now is anything written, so input that can't be used leaves nothing behind.
        append = options.resume or options.again
        log = stack.enter_context(closing(EventLog(options.events, append=append))) if options.events else None
        output = stack.enter_context(closing(open_output(options.audio_out, mute=options.mute)))
        clear_old_clips(keep_clips_mb)
        game = game or stack.enter_context(Game.start(options.game_dir, table.names, rules))
        game.pause(False)
        caller = Caller(table.names, hints=options.hints, say_cards=options.say_cards, burn=game.dealt.rules.burn)
        announcer = Announcer(source, Voice(caller, output), log)
        replays = Replays(game.folder, Ring(astuple(table.zone)), table.places, blocking=options.fast)
        sitting = Sitting(_without_password(table), _video(source, wanted))
        live = GameLoop(source, sitting, pipeline, pipeline_for, game, announcer, replays, trace)
        try:
            with replays:
                yield live
        finally:
            live.take_stock()
            live.notices.post("record", game.close())


def _without_password(table: Table) -> Table:
    """A record gets passed around, and a stream's address may hold a password."""
    camera = table.camera or ""
    return replace(table, camera=None) if "://" in camera and camera != public_name(camera) else table


def _video(source: Source, wanted: str | Path | None) -> str | None:
    """What a resume would open again. A URL is not kept, since it may hold a password."""
    is_file = isinstance(source, FileSource) and wanted is not None and os.path.isfile(wanted)  # noqa: PTH113
    return str(Path(wanted or "").resolve()) if is_file else None


def _table_to_resume(game: Game, options: Options, rules: HouseRules) -> Table:
    if options.rules is not None and rules != game.dealt.rules:
        raise UnusableInput(f"the game in {game.folder} began under other rules; leave out --rules to resume it")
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
