"""The referee's voice: the caller, the schedule and an output, driven by the caller's clock."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from referee.errors import Notify, to_stderr
from referee.rules.events import Event
from referee.rules.state import State
from referee.voice import phrases
from referee.voice.call import About, Call, Part, Urgency
from referee.voice.caller import Caller
from referee.voice.output import Output, WavOutput
from referee.voice.phrasebook import sound_of
from referee.voice.schedule import Said, Schedule
from referee.voice.speaker import Speaker
from referee.voice.staleness import OF_THE_PILE, contradicted, made_untrue
from referee.voice.tones import Tone


def open_output(audio_out: Path | None = None, *, mute: bool = False, notify: Notify = to_stderr) -> Output:
    """The WAV file if one is named, else nothing when muted, else the speaker."""
    if audio_out is not None:
        return WavOutput(audio_out, notify)
    return Output(notify=notify) if mute else Speaker(notify=notify)


class Voice:
    """Every method takes the source's time, and returns the calls that have begun since the last one."""

    def __init__(self, caller: Caller, output: Output, names_folder: Path | None = None) -> None:
        self.caller, self.output = caller, output
        self._names_folder = names_folder
        self._schedule = Schedule()
        self._now = 0.0
        self._blind = False

    @property
    def was_cut(self) -> bool:
        """Whether the last call that began has been stopped before its end."""
        return self._schedule.cut is not None

    @property
    def free_at(self) -> float:
        """When the last of the calls that sound or wait will have ended, or when it did."""
        return self._schedule.free_at

    def is_saying(self, call: Call) -> bool:
        return any(slot.call is call for slot in self._schedule.slots)

    def hear(self, events: Sequence[Event], now: float, corrected: State | None = None) -> list[Said]:
        """`corrected` is the game after a correction, which may be a silent one."""
        said = self.advance(now)
        if not events and not corrected:
            return said
        if corrected:
            self._schedule.drop(lambda call: contradicted(call, corrected), self._now)
        self._schedule.drop(lambda call: any(made_untrue(call, event) for event in events), self._now)
        return said + self._add(self.caller.calls(events))

    def say(self, call: Call, now: float) -> list[Said]:
        return self.advance(now) + self._add([call])

    def stop(self, about: About, now: float) -> list[Said]:
        """Ends the calls about this, whether they sound or wait."""
        said = self.advance(now)
        self._schedule.drop(lambda call: call.about is about, self._now)
        return said + self._add([])

    def new_game(self, now: float) -> list[Said]:
        return self.say(Call((phrases.NEW_GAME,), Urgency.NEWS, About.GAME), now)

    def game_starts(self, leader: str, now: float) -> list[Said]:
        return self.advance(now) + self._add(self.caller.leader(leader))

    def camera_lost(self, now: float) -> list[Said]:
        return self._of_the_camera((Tone.DOUBT, phrases.CAMERA_LOST), now, blind=True)

    def camera_back(self, now: float) -> list[Said]:
        return self._of_the_camera((phrases.CAMERA_BACK,), now, blind=False)

    def cant_see(self, why: str, now: float) -> list[Said]:
        """Said once a spell. `why` is spoken if it is one of `phrases.WHY_UNSEEN`."""
        if self._blind:
            return self.advance(now)
        reason = (phrases.WHY_UNSEEN[why],) if why in phrases.WHY_UNSEEN else ()
        return self._of_the_camera((Tone.DOUBT, phrases.CANT_SEE, *reason), now, blind=True)

    def can_see(self, now: float) -> list[Said]:
        return self._of_the_camera((phrases.CAN_SEE,), now, blind=False) if self._blind else self.advance(now)

    def lose_track(self, lost: bool) -> None:
        if lost and not self.caller.lost_track:
            self._schedule.drop(lambda call: call.about in OF_THE_PILE and call.delay > 0, self._now)
            self.output.mixer.plan(self._schedule.slots, self._now)
        self.caller.lost_track = lost

    def picture_turned(self, now: float) -> list[Said]:
        return self._of_the_camera((phrases.TURNED,), now, blind=self._blind)

    def advance(self, now: float) -> list[Said]:
        self._now = max(self._now, now)
        self.output.advance(self._now)
        return self._schedule.advance(self._now)

    def finish(self, now: float) -> list[Said]:
        """Lets the waiting calls sound. With a speaker, that takes as long as they do."""
        said = self.advance(now)
        end = max((slot.end for slot in self._schedule.slots), default=self._now)
        self.output.play_out(self._now, end)
        return said + self.advance(end)

    def close(self) -> None:
        self.output.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _of_the_camera(self, parts: tuple[Part, ...], now: float, *, blind: bool) -> list[Said]:
        said = self.advance(now)
        self._blind = blind
        self._schedule.drop(lambda call: call.about is About.CAMERA, self._now)
        return said + self._add([Call(parts, Urgency.RULING, About.CAMERA, whole=blind)])

    def _add(self, calls: Iterable[Call]) -> list[Said]:
        for call in calls:
            self._schedule.add(call, sound_of(call, self.output.mixer.rate, self._names_folder), self._now)
        self.output.mixer.plan(self._schedule.slots, self._now)
        return self._schedule.advance(self._now)
