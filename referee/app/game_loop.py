"""The loop that takes each frame from the source to the pipeline, and each play from there to the game."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from referee.app.announcer import Announcer
from referee.app.frame_rate import FrameRateMonitor
from referee.app.mistakes import Mistakes
from referee.app.notices import Notices
from referee.app.stories import story_of
from referee.game.progress import Game
from referee.game.record.entries import Sitting
from referee.replay.replays import Replays
from referee.replay.worker import Saved
from referee.rules.hint import Hint
from referee.rules.plays import Doubt, Report, Scramble
from referee.table import Table
from referee.video.file import FileSource
from referee.video.frame import Frame
from referee.video.marks import Mark
from referee.video.source import Back, Lost, Source
from referee.watch.trace import Trace

BLIND_SECONDS = 1.5  # in a longer gap between frames, one card can land and the next can cover it
QUIET_SECONDS = 0.05  # with no frames coming, waiting calls are still logged this promptly
SETTLING_SECONDS = 3.0  # a camera has found its focus and exposure by then
TEACHING = (
    "Several cards in a row could not be read. Add light or move the camera nearer. If the deck is unusual, "
    "teach it with `referee learn NAME`, then go on with `referee play --resume --deck NAME`."
)


class Watcher(Protocol):
    """What the wiring needs of `referee.app.pipeline.Pipeline`."""

    def see(self, frame: Frame, hint: Hint) -> Sequence[Report]: ...

    def finish(self) -> Sequence[Report]: ...

    def restart(self, keep_pile: bool) -> None: ...

    def marks(self) -> tuple[Mark, ...]: ...


class GameLoop:
    """A game that is being watched. The pipeline, the replays and `latest` are on the game's clock."""

    def __init__(
        self,
        source: Source,
        sitting: Sitting,
        pipeline: Watcher,
        new_pipeline: Callable[[Table], Watcher],
        game: Game,
        announcer: Announcer,
        replays: Replays,
        trace: Trace | None = None,
    ) -> None:
        self.source, self.game, self.announcer, self.replays = source, game, announcer, replays
        self.notices = Notices()
        self.mistakes = Mistakes(game, replays)
        self.latest: tuple[Frame, tuple[Mark, ...]] | None = None
        self.clips: list[Saved] = []  # those that are on the disk
        self._sitting, self._pipeline, self._new_pipeline = sitting, pipeline, new_pipeline
        self._trace = trace
        self._reseated: tuple[Table, Watcher] | None = None
        self._stop = threading.Event()
        self._last_t: float | None = None
        self._dropped = 0
        self._pace = FrameRateMonitor()
        self._looked_away = game.sitting is not None
        self._led = False
        self._skip_until = float("-inf")
        self._hold_at = SETTLING_SECONDS
        game.listen(announcer.tell)

    @property
    def table(self) -> Table:
        return self._sitting.table

    @property
    def video(self) -> str | None:
        """The file that is watched, or None for a camera or a stream."""
        return self._sitting.video

    @property
    def source_is_video(self) -> bool:
        """Also for a recording on a server, which has no `video` to resume from."""
        return isinstance(self.source, FileSource)

    @property
    def stopped(self) -> bool:
        return self._stop.is_set()

    def stop(self) -> None:
        self._stop.set()

    def reseat(self, table: Table) -> None:
        """Watches this table from the next frame on, as when somebody joins or the zone is moved."""
        self._reseated = table, self._new_pipeline(table)

    def run(self, stay: Callable[[], bool] = lambda: False) -> None:
        """After the game's end it goes on for as long as `stay` says, so that the end can be undone."""
        while not (self.stopped or self.source.ended or (self.game.view().state.over and not stay())):
            match self.source.read(QUIET_SECONDS):
                case Frame() as frame:
                    self._take(frame)
                case Lost() as lost:
                    self.notices.post("camera", f"The camera is lost: {lost.reason}. The game goes on when it is back.")
                    self.announcer.camera(lost)
                    self.replays.flush()  # by the time that it is back, the ring will have moved on
                case Back() as back:
                    self.notices.post("camera", None)
                    self.announcer.camera(back)
                    self._was_blind(f"The camera is back after {back.blind:.0f} s.", back.t)
                    self._hold_at = back.t + SETTLING_SECONDS
            self.announcer.advance()
            self.take_stock()
        for report in self._pipeline.finish():
            self._report(report)
        self.replays.flush()
        self.notices.post("video", self.source.damage)
        if not self.stopped:
            self.announcer.finish()

    def take_stock(self) -> None:
        """Collects finished clips, and says what has gone wrong with the speaker or the disk."""
        for saved in self.replays.saved():
            self.notices.post("replays", saved.trouble)
            if not saved.trouble:
                self.clips.append(saved)
        self.notices.post("mistakes", self.mistakes.keep_up(self.clips))
        disk, log = self.game.disk_trouble, self.announcer.log
        advice = "No play is lost, but make room soon."
        self.notices.post("record", disk and f"The disk refused the record: {disk}. {advice}")
        self.notices.post("speaker", self.announcer.voice.output.trouble)
        self.notices.post("events", log.trouble if log else None)
        self.notices.post("trace", self._trace.trouble if self._trace else None)

    def _take(self, captured: Frame) -> None:
        if self._last_t is None:
            self._sit_down(captured.t)
        elif self._missed_frames_before(captured.t):
            gap = captured.t - self._last_t
            self._was_blind(f"The referee saw nothing for {gap:.0f} s: the computer was busy or asleep.", captured.t)
        self._last_t, self._dropped = captured.t, self.source.dropped
        self._pace.count(captured.t, self._dropped)
        self.notices.post("pace", self._pace.trouble)
        frame = Frame(captured.picture, captured.t + self._sitting.offset)
        if self._reseated:
            self._change_table()
        if captured.t >= self._hold_at:  # on its own thread, since a driver may take its time
            self._hold_at = float("inf")
            threading.Thread(target=self.source.hold_settings, name="hold", daemon=True).start()
        marks = self._look(frame) if frame.t >= self._skip_until else ()
        self.latest = frame, marks
        if self.game.view().paused:  # the last ten seconds of play stay at hand for as long as the table argues
            self.replays.flush()
        else:
            self.replays.add(frame, marks)

    def _look(self, frame: Frame) -> tuple[Mark, ...]:
        view = self.game.view()
        watching = not view.paused and not view.state.over
        if watching:
            if self._looked_away:
                self._pipeline.restart(keep_pile=bool(view.state.pile.cards))
            if not self._led and not view.state.pile.cards:
                self.announcer.leader(view.state.turn)
            self._led = True
            for report in self._pipeline.see(frame, view.state.hint()):
                self._report(report)
        self._looked_away = not watching
        self.game.tick(frame.t)
        return self._pipeline.marks() if watching else ()

    def _report(self, report: Report) -> None:
        view = self.game.view()
        if isinstance(report, Scramble) and not view.paused and (story := story_of(report, view.state)):
            report = replace(report, clip=self.replays.scramble(story))
        if isinstance(report, Doubt) and report.unreadable:
            self.notices.post("deck", TEACHING)
        self.game.report(report)

    def _sit_down(self, t: float) -> None:
        """Joins the source's clock to the game's. A resumed video file goes on from where it was left."""
        earlier, clock = self.game.sitting, self.game.view().clock
        same_video = earlier is not None and earlier.video is not None and earlier.video == self._sitting.video
        offset = earlier.offset if earlier and same_video else clock - t
        self._sitting, self.announcer.offset = replace(self._sitting, offset=offset), offset
        self.game.sit(self._sitting)
        if same_video:
            self._skip_until = clock
            self.notices.mention(f"The game goes on when the video reaches {clock - offset:.0f} s.")
        elif earlier and self.game.plays(last=1):
            self.game.report(Doubt("what was played while the referee was away", clock, missed_cards=True))

    def _change_table(self) -> None:
        if reseated := self._reseated:
            self._reseated = None
            table, self._pipeline = reseated
            self._sitting = replace(self._sitting, table=table)
            self.replays.ring.zone = (table.zone.x, table.zone.y, table.zone.w, table.zone.h)
            self.replays.seats |= table.places
            self.game.sit(self._sitting)
            self._looked_away = True

    def _missed_frames_before(self, t: float) -> bool:
        """A file may have long gaps of its own, which hide nothing."""
        gap = self._last_t is not None and t - self._last_t > BLIND_SECONDS
        return gap and (self._sitting.video is None or self.source.dropped > self._dropped)

    def _was_blind(self, why: str, t: float) -> None:
        if self._last_t is None:
            return
        self._last_t, self._looked_away = t, True
        self._pace.restart()
        self.notices.mention(f"{why} The counts are estimates now." if not self.game.view().paused else why)
        self.game.report(Doubt("what was played while the referee could not see", t + self._sitting.offset, True))
