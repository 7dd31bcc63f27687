"""Where a session stands, and what the table may ask for at each stage."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Any, Self

from referee.app.agreement import Agreement, load_agreement, save_agreement
from referee.app.game_loop import GameLoop
from referee.app.name_renderer import NameRenderer
from referee.app.options import Options
from referee.app.preview_source import PreviewSource
from referee.app.viewers import Viewers
from referee.calibration import seating
from referee.calibration.calibrating import Calibration
from referee.errors import UnusableInput
from referee.files.folders import table_file
from referee.game.archive import find_game
from referee.game.past import PastGame, past_game
from referee.rules.names import FEWEST_PLAYERS
from referee.table import MIDDLE, Table, default_table, load_table, save_table
from referee.video.frame import Frame
from referee.video.marks import Mark

REMARKS_KEPT = 5


class Phase(StrEnum):
    CALIBRATING = "calibrating"
    AGREEING = "agreeing"
    PLAYING = "playing"


class Session:
    def __init__(self, options: Options, table: Table, table_path: Path) -> None:
        self.options, self.table, self.table_path = options, table, table_path
        self.agreement = Agreement(hints=options.hints, say_cards=options.say_cards)
        self.preview_source, self.naming, self.viewers = (
            PreviewSource(options.source or table.camera),
            NameRenderer(),
            Viewers(),
        )
        self.calibration: Calibration | None = None
        self.live: GameLoop | None = None
        self.unfinished: PastGame | None = None  # the latest game, if it can be resumed
        self.remarks: deque[tuple[int, str]] = deque(maxlen=REMARKS_KEPT)  # numbered, for a page to show once
        self.games = 0  # opened so far
        self.calibrated = False  # whether the table is the one in `table_path`
        self.stopped = False
        self.next_game: Options | None = None  # asked for, and not yet open
        self._lasts = True  # whether it goes on between games with nobody looking
        self._numbers = count(1)
        self._turn = threading.RLock()

    @classmethod
    def before_the_deal(cls, options: Options, table_path: Path | None = None, *, calibrate: bool = False) -> Self:
        """Begins before the deal, or with calibration the first time."""
        path = table_path or table_file()
        session = cls(options, default_table(), path)
        with session._remarking():  # the page can mend both files, so they must not keep it shut
            session.agreement = load_agreement()
        with session._remarking():
            if path.exists():
                session.table, session.calibrated = load_table(path), True
        session.preview_source.wanted = options.source or session.table.camera
        if options.source:
            session.preview_source.open()  # so that a wrong flag is refused at once
        if calibrate or not session.calibrated:
            session.calibrate()
        session.look_for_an_unfinished_game()
        return session

    @classmethod
    def playing(cls, options: Options) -> Self:
        """Begins with this game, and ends once that is over and nobody is looking."""
        session = cls(options, default_table(), table_file())
        session.next_game, session._lasts = options, False
        session.calibrated = options.table is None and not options.resume and table_file().exists()
        return session

    @property
    def stage(self) -> Phase:
        if self.next_game or self.live:
            return Phase.PLAYING
        return Phase.CALIBRATING if self.calibration else Phase.AGREEING

    def picture(self) -> tuple[Frame, tuple[Mark, ...]] | None:
        live, calibration, frame = self.live, self.calibration, self.preview_source.frame
        if live and live.latest:
            return live.latest
        return (frame, calibration.marks if calibration else ()) if frame else None

    # What the table may ask for, from any thread

    def remark(self, text: str) -> None:
        self.remarks.append((next(self._numbers), text))

    def calibrate(self) -> None:
        with self._turn:
            self._expect(Phase.AGREEING)
            self.calibration = Calibration(self.table if self.calibrated else Table(MIDDLE, ()), self.options.model)

    def choose_camera(self, wanted: str) -> None:
        self.calibrating().forget_the_picture()
        self.preview_source.choose(wanted)

    def finish_calibration(self) -> None:
        with self._turn:
            table = replace(self.calibrating().finished(), camera=self.preview_source.camera)
            save_table(table, self.table_path)
            self.table, self.calibrated, self.calibration = table, True, None

    def cancel_calibration(self) -> None:
        with self._turn:
            self._expect(Phase.CALIBRATING)
            self.calibration = None
            if self.preview_source.wanted != (before := self.options.source or self.table.camera):
                self.preview_source.choose(before)

    def rearrange(self, change: Callable[[Table], Table], *, moves_seats: bool = False) -> None:
        with self._turn:
            if self.calibration:
                self.calibration.rearrange(change)
            elif self.stage is Phase.PLAYING:
                live = self.in_play()
                live.reseat(change(live.table))
            else:
                table = change(self.table)
                if len(table.seats) < FEWEST_PLAYERS:
                    raise UnusableInput(f"a game takes at least {FEWEST_PLAYERS} players")
                self.table = seating.clockwise(table) if moves_seats else table

    def agree(self, change: Callable[[Agreement], Agreement]) -> None:
        with self._turn:
            self._expect(Phase.AGREEING)
            self.agreement = change(self.agreement)

    def deal(self) -> None:
        with self._turn:
            self._expect(Phase.AGREEING)
            agreed = self.agreement
            with self._remarking():  # a full disk must not keep anybody from playing
                save_agreement(agreed)
                if self.calibrated:
                    save_table(self.table, self.table_path)
            self._ask_for(source=self.preview_source.wanted, table=self.table, rules=agreed.rules)

    def resume(self) -> None:
        with self._turn:
            self._expect(Phase.AGREEING)
            if not self.unfinished:
                raise UnusableInput("there is no unfinished game")
            self._ask_for(source=self.options.source, resume=True, game_dir=self.unfinished.folder)

    def play_again(self) -> None:
        """Back to before the deal, with whoever is still playing. The deal passes to the left."""
        with self._turn:
            live = self.in_play()
            self.table = seating.dealt_by(table := _with_those_left(live), table.names[0])
            self.live = None
            live.stop()

    def stop(self) -> None:
        """Takes no lock, so that a signal may call it."""
        self.stopped = True
        if live := self.live:
            live.stop()

    def calibrating(self) -> Calibration:
        if calibration := self.calibration:
            return calibration
        raise UnusableInput("the table is not being set up now")

    def in_play(self) -> GameLoop:
        if live := self.live:
            return live
        raise UnusableInput("no game is being played now")

    @contextmanager
    def _remarking(self) -> Iterator[None]:
        try:
            yield
        except UnusableInput as error:
            self.remark(str(error))

    def _expect(self, stage: Phase) -> None:
        if self.stage is not stage:
            raise UnusableInput("another page has moved on; try again")

    def _ask_for(self, **flags: Any) -> None:
        """A game keeps the command line's outputs and models. What to play comes from the page."""
        typed, agreed = self.options, self.agreement
        options = Options(
            events=typed.events,
            mute=typed.mute or typed.audio_out is not None,  # that file holds the first game
            model=typed.model,
            deck=typed.deck,
            hints=agreed.hints,
            say_cards=agreed.say_cards,
            again=True,
        )
        self.next_game = replace(options, **flags)

    # What the host needs

    def goes_on(self) -> bool:
        return self._lasts or self.viewers.present

    def sit_down(self, live: GameLoop, options: Options) -> None:
        with self._turn:
            self.agreement = replace(self.agreement, rules=live.game.dealt.rules)
            if not isinstance(options.table, Table):
                self.table, self.preview_source.wanted = live.table, options.source or live.video or live.table.camera
            self.games += 1
            self.live, self.next_game = live, None
        if self.stopped:
            live.stop()

    def look_for_an_unfinished_game(self) -> None:
        self.unfinished = None
        with suppress(UnusableInput):
            game = past_game(find_game())
            # A video that ran out, such as the demo, is no game to offer to a table.
            here = game.video is None or game.video == os.path.realpath(self.options.source or "")
            self.unfinished = game if here and game.plays and not game.state.over else None


def _with_those_left(live: GameLoop) -> Table:
    table, names = live.table, live.game.view().state.names
    if len(names) < FEWEST_PLAYERS:
        return table
    table = replace(table, seats=tuple(seat for seat in table.seats if seat.name in names))
    for name in names:
        table = table if name in table.names else seating.with_new_seat(table, name=name)
    return table
