"""Where a run of games stands, and what the table may ask for in each phase."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any, Self

from referee.app.announcer import Listener
from referee.app.arrangements import Arrangements
from referee.app.auto_start import next_table
from referee.app.commands import Commands
from referee.app.game_loop import GameLoop
from referee.app.options import Options
from referee.app.preview_source import PreviewSource
from referee.app.remarks import Remarks
from referee.app.resources import Resources
from referee.app.same_video import lasting_path
from referee.app.snapshots import CalibrationSnapshot, Phase, PhoneSnapshot, Snapshot
from referee.app.viewers import Viewers
from referee.decks.taught_decks import TaughtDecks, remember_deck
from referee.errors import UnusableInput
from referee.files.folders import table_file
from referee.game.agreement import Agreement
from referee.game.archive import find_game
from referee.game.calls_only import without_seats
from referee.game.past import PastGame, past_game
from referee.rules.names import FEWEST_PLAYERS
from referee.rules.plays import Flip
from referee.setup import seating
from referee.setup.calibrating import Calibration, SetupStep
from referee.setup.guide import Guide
from referee.setup.prompter import Prompter
from referee.table import MIDDLE, Table, table_in_use
from referee.video.frame import Frame
from referee.video.phone.link import Shown
from referee.voice.name_renderer import NameRenderer

MOVED_ON = "another page has moved on; try again"


class Session:
    """One thread owns it. Others may use only `snapshot`, `commands`, `viewers`, `options` and `stop`."""

    snapshot: Snapshot

    def __init__(self, options: Options, table_path: Path, resources: Resources | None) -> None:
        self.options, self._remarks = options, Remarks()
        self._arranged = Arrangements(options, table_path, self._remarks)
        self.resources = resources or Resources()
        self.commands, self.viewers = Commands(), Viewers(self.resources.clock)
        self.preview = PreviewSource(options.source, self.resources)
        self.guide: Guide | None = None
        quiet = Options(mute=options.mute or options.audio_out is not None)  # that file holds a game
        self.prompter = Prompter(lambda: self.resources.open_output(quiet))
        self.loop: GameLoop | None = None
        self.taught_decks = TaughtDecks(
            lambda: self.resources.models(options), self._table_in_play, table_path, self._use_deck
        )
        self.next_game: Options | None = None  # asked for, and not yet open
        self.has_page = True
        self.follows_deals = False  # whether a game that is over gives way to the next
        self.stopped = False
        self.on_snapshot: Callable[[Snapshot], None] = lambda snapshot: None
        self.on_event: Listener = lambda event: None
        """These two run on the owner's thread, and must not wait for anything."""
        self._naming = NameRenderer()
        self._unfinished: PastGame | None = None  # the latest game, if it can be resumed
        self.games = 0
        self._lasts = True  # whether it goes on between games with nobody looking
        self._source = options.source  # as typed, or as chosen before the deal: it outranks a table's camera
        self._source_before: str | Path | None = None  # the set-up that is going on
        self._before_resuming: tuple[Table, Agreement] | None = None

    @classmethod
    def before_the_deal(
        cls,
        options: Options,
        resources: Resources | None = None,
        *,
        table_path: Path | None = None,
        calibrate: bool = False,
    ) -> Self:
        """Begins with the agreement, or with calibration the first time."""
        session = cls(options, table_path or table_file(), resources)
        session._arranged.load()
        session.preview.wanted = options.source or session._arranged.table.camera
        if options.model or options.deck:  # a wrong flag is refused at once
            session.resources.models(options).networks()
        if options.source:
            session.preview.open()
        if calibrate or not session._arranged.calibrated:
            session.calibrate()
        session.look_for_an_unfinished_game()
        session._publish()
        return session

    @classmethod
    def playing(cls, options: Options, resources: Resources | None = None, *, page: bool = True) -> Self:
        """Begins with this game, and ends once that is over and nobody is looking."""
        session = cls(options, table_file(), resources)
        session.next_game, session._lasts, session.has_page = options, False, page
        session._arranged.calibrated = options.table is None and not options.resume and table_file().exists()
        session._publish()
        return session

    @property
    def table(self) -> Table:
        return self._arranged.table

    @property
    def agreement(self) -> Agreement:
        return self._arranged.agreement

    @property
    def phase(self) -> Phase:
        if self.next_game or self.loop:
            return Phase.PLAYING
        return Phase.CALIBRATING if self.calibration else Phase.AGREEING

    @property
    def calibration(self) -> Calibration | None:
        return self.guide.calibration if self.guide else None

    # What the table may ask for

    def remark(self, text: str) -> None:
        self._remarks.add(text)

    def calibrate(self) -> None:
        self._expect(Phase.AGREEING)
        networks = self.resources.models(self.options).networks()
        table = self.table if self._arranged.calibrated else Table(MIDDLE, (), deck=self.table.deck)
        self.guide, self._source_before = Guide(Calibration(table, networks)), self.preview.wanted
        self.prompter.begin()

    def choose_camera(self, wanted: str) -> None:
        """In set-up, or for a table that has been set up."""
        if guide := self.guide:
            guide.another_camera()
            self.prompter.begin()
            if wanted == self.table.camera:
                guide.calibration.take_the_measures_of(self.table)
        else:
            self._expect(Phase.AGREEING)
            self._source = wanted
        self.preview.choose(wanted)
        self.look_for_an_unfinished_game()

    def keep_the_camera(self) -> None:
        """One that was chosen before the deal has given a picture."""
        chosen = self._source != self.options.source and self._source == self.preview.wanted
        if chosen and (camera := self.preview.camera) and camera != self.table.camera:
            self._arranged.keep_table(replace(self.table, camera=camera))

    def finish_calibration(self) -> None:
        calibration = self.guided().calibration
        if not self.preview.frame:
            raise UnusableInput("the camera gives no picture, so nothing was saved; choose one that works")
        if self.agreement.calls_only and len(calibration.table.seats) < FEWEST_PLAYERS:
            calibration.rearrange(without_seats)
        self._arranged.set_up(replace(calibration.finished(), camera=self.preview.camera))
        self.guide = None

    def cancel_calibration(self) -> None:
        self._expect(Phase.CALIBRATING)
        self.guide = None
        self.prompter.close()
        if self.preview.wanted != self._source_before:
            self.preview.choose(self._source_before)

    def rearrange(self, change: Callable[[Table], Table], *, moves_seats: bool = False) -> None:
        if self.calibration:
            self.by_hand().rearrange(change)
        elif self.phase is Phase.PLAYING:
            loop = self.in_play()
            loop.reseat(change(loop.sitting.table))
        else:
            table = change(self.table)
            if len(table.seats) < FEWEST_PLAYERS:
                raise UnusableInput(f"a game takes at least {FEWEST_PLAYERS} players")
            self._arranged.keep_table(seating.clockwise(table) if moves_seats else table)

    def agree(self, change: Callable[[Agreement], Agreement]) -> None:
        self._expect(Phase.AGREEING)
        self._arranged.keep_agreement(change(self.agreement))

    def choose_calls_only(self, on: bool) -> None:
        """During set-up too, where it saves the seats' step."""
        if self.phase is Phase.PLAYING:
            raise UnusableInput("the game has begun; end it first")
        self._arranged.keep_agreement(replace(self.agreement, calls_only=on))

    def deal(self) -> None:
        self._expect(Phase.AGREEING)
        self._arranged.keep_agreement(self.agreement)
        self._arranged.keep_table(self.table)
        self._ask_for(source=self.preview.wanted, table=self.table, rules=self.agreement.rules)

    def resume(self) -> None:
        self._expect(Phase.AGREEING)
        if not self._unfinished:
            raise UnusableInput("there is no unfinished game")
        self._ask_for(source=self._source, resume=True, game_dir=self._unfinished.folder)
        self._before_resuming = self.table, self.agreement

    def teach(self, name: str | None, *, new: bool = False) -> None:
        """Before the deal, or in a game, which waits in a pause."""
        if self.guide or self.next_game:
            raise UnusableInput("set the table up first" if self.guide else MOVED_ON)
        if self.loop and self.loop.source.ended:
            raise UnusableInput("the video has ended, so there is no card to see")
        self.taught_decks.teach(name, self.agreement.rules.jokers, new=new)
        try:
            if self.loop:
                self.loop.lend_the_cards()
        except UnusableInput:
            self.taught_decks.stop_teaching()
            raise

    def stop_teaching(self) -> None:
        with self._remarks.on_refusal():
            self.taught_decks.stop_teaching()
        self.prompter.close()

    def speak_names(self) -> None:
        self._naming.start(self.table.names)

    def play_again(self) -> None:
        """Back to before the deal, with whoever is still playing. The deal passes to the left."""
        if self.phase is not Phase.AGREEING:  # or another page was quicker
            self._leave_the_game(next_table(self.in_play()))
            if self._lasts:
                self._arranged.keep_table(self.table)

    def go_back(self) -> None:
        """To before the deal, with the same dealer. The game can be resumed, or with no flip is not kept at all."""
        if self.phase is not Phase.AGREEING:
            loop = self.in_play()
            loop.unwanted = not loop.game.resumed and not any(isinstance(each.play, Flip) for each in loop.game.plays())
            self._leave_the_game(loop.sitting.table)
            if self._before_resuming:
                self._arranged.table, self._arranged.agreement = self._before_resuming

    def deal_again(self, table: Table) -> None:
        """The next game has begun by itself, with the same rules and source."""
        video = self.in_play().sitting.video
        self._leave_the_game(table)
        self._ask_for(source=video or self.preview.wanted, table=table, rules=self.agreement.rules)

    def stop(self) -> None:
        """Takes no lock, so that a signal may call it."""
        self.stopped = True

    def guided(self) -> Guide:
        if guide := self.guide:
            return guide
        raise UnusableInput("the table is not being set up now")

    def by_hand(self) -> Calibration:
        """For a change that somebody makes on the page, under whose hand the step must not end."""
        (guide := self.guided()).hold()
        return guide.calibration

    def in_play(self) -> GameLoop:
        self.taught_decks.expect_no_teaching()
        if loop := self.loop:
            return loop
        raise UnusableInput("no game is being played now")

    def _leave_the_game(self, table: Table) -> None:
        self._arranged.take_over(table)
        self.loop = None

    def _table_in_play(self) -> Table:
        return self.loop.sitting.table if self.loop else self.table

    def _use_deck(self, name: str | None) -> None:
        if self.loop:
            self.loop.use_deck(name)
        if self.calibration:
            self.calibration.rearrange(lambda table: replace(table, deck=name))
        self._arranged.table = replace(self.table, deck=name)
        if self.options.table is None:  # a file given with --table is the user's own
            with self._remarks.on_refusal():
                remember_deck(self._arranged.table_path, name)

    def _expect(self, phase: Phase) -> None:
        self.taught_decks.expect_no_teaching()
        if self.phase is not phase:
            raise UnusableInput(MOVED_ON)

    def _ask_for(self, **flags: Any) -> None:
        self.next_game, self._before_resuming = self._arranged.options(**flags), None

    # What the main loop needs

    def serve(self, timeout: float = 0) -> None:
        """Runs the commands that have come, or that come in that time, and publishes a snapshot."""
        self.commands.wait(timeout)
        self.commands.serve(self._publish)

    def teach_from(self, frame: Frame | None) -> None:
        """Takes a new frame, if there is one, and says what there is to say."""
        if frame:
            with self._remarks.on_refusal():
                self.taught_decks.see(frame)
        if prompt := self.taught_decks.being_taught().take_prompt():
            if self.loop:
                self.loop.announcer.prompt(prompt)
            else:
                self.prompter.say(prompt, self.resources.clock())

    def goes_on(self) -> bool:
        return self._lasts or self.viewers.present

    def begin_game(self, loop: GameLoop, options: Options) -> None:
        self._arranged.agreement = replace(
            self.agreement, rules=loop.game.dealt.rules, calls_only=loop.game.dealt.calls_only
        )
        if options is not self.options and self.table.deck != loop.sitting.table.deck:
            with self._remarks.on_refusal():
                loop.use_deck(self.table.deck)  # the one that the page has shown
        if not isinstance(options.table, Table):
            self._arranged.table = loop.sitting.table
            if loop.game.dealt.calls_only:
                with suppress(UnusableInput):
                    self._arranged.table = replace(self.table, seats=table_in_use(options.table).seats)
            self.preview.wanted = options.source or loop.sitting.video or self.table.camera
        loop.remark = self.remark
        loop.announcer.listen(self.on_event)
        self.loop, self.next_game, self.games = loop, None, self.games + 1

    def look_for_an_unfinished_game(self) -> None:
        self._unfinished = None
        with suppress(UnusableInput):
            game = past_game(find_game())
            # A video that ran out, such as the demo, is no game to offer to a table.
            here = game.video in (None, lasting_path(self.preview.wanted))
            self._unfinished = game if here and game.plays and not game.state.over else None

    def _publish(self) -> None:
        loop, calibration, preview = self.loop, self.calibration, self.preview
        frame = (preview.frame, calibration.marks if calibration else ()) if preview.frame else None
        setup = None
        if calibration:
            setup = CalibrationSnapshot.of(self.guided(), tuple(camera.name for camera in preview.cameras))
        phone = self.resources.phone
        self.snapshot = Snapshot(
            phase=self.phase,
            table=loop.sitting.table if loop else calibration.table if calibration else self.table,
            calibrated=self._arranged.calibrated,
            agreement=self.agreement,
            remarks=self._remarks.latest,
            camera=preview.name,
            camera_trouble=None if loop else preview.why_blank,
            frame=loop.latest if loop and loop.latest else frame,
            calibration=setup,
            naming=self._naming.progress,
            unfinished=self._unfinished,
            game=loop.snapshot() if loop else None,
            games=self.games,
            awaits_deal=bool(loop and self.follows_deals and not loop.source.ended),
            phone=PhoneSnapshot(at, None if phone.present else phone.away()) if (at := phone.address) else None,
            prompted=self.prompter.last,
            decks=self.taught_decks.decks,
            deck=self.taught_decks.in_use,
            teaching=self.taught_decks.teaching.snapshot() if self.taught_decks.teaching else None,
        )
        phone.shown = _for_the_phone(self.snapshot)
        phone.note(self.snapshot.frame[1] if self.snapshot.frame else ())
        self.on_snapshot(self.snapshot)


def _for_the_phone(now: Snapshot) -> Shown:
    placed = not now.calibration or now.calibration.found or now.calibration.step is not SetupStep.CAMERA
    return Shown(astuple(now.table.zone) if placed else None, now.prompted.call.text if now.prompted else "")
