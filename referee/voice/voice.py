"""The referee's voice: the caller, the schedule and an output, driven by the caller's clock."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from referee.rules.events import Event
from referee.voice import phrases
from referee.voice.call import About, Call, Urgency
from referee.voice.caller import Caller, made_untrue
from referee.voice.output import Output, WavOutput
from referee.voice.phrasebook import sound_of
from referee.voice.schedule import Said, Schedule
from referee.voice.speaker import Speaker
from referee.voice.tones import Tone


def open_output(audio_out: Path | None = None, *, mute: bool = False) -> Output:
    """The WAV file if one is named, else nothing when muted, else the speaker."""
    if audio_out is not None:
        return WavOutput(audio_out)
    return Output() if mute else Speaker()


class Voice:
    """Every method takes the source's time, and returns the calls that have begun since the last one."""

    def __init__(self, caller: Caller, output: Output, names_folder: Path | None = None) -> None:
        self.caller, self.output = caller, output
        self._names_folder = names_folder
        self._schedule = Schedule()
        self._now = 0.0

    def hear(self, events: Sequence[Event], now: float) -> list[Said]:
        said = self.advance(now)
        if not events:
            return said
        for event in events:
            self._schedule.drop(made_untrue(event), self._now)
            for call in self.caller.calls(event, events):
                self._add(call)
        return said + self._replan()

    def say(self, call: Call, now: float) -> list[Said]:
        said = self.advance(now)
        if call.about is About.CAMERA:
            self._schedule.drop({About.CAMERA}, self._now)
        self._add(call)
        return said + self._replan()

    def game_starts(self, leader: str, now: float) -> list[Said]:
        return self.say(Call((self.caller.name(leader), phrases.LEADS), Urgency.NEWS, About.TOP_CARD), now)

    def camera_lost(self, now: float) -> list[Said]:
        return self.say(Call((Tone.DOUBT, phrases.CAMERA_LOST), Urgency.RULING, About.CAMERA), now)

    def camera_back(self, now: float) -> list[Said]:
        return self.say(Call((phrases.CAMERA_BACK,), Urgency.RULING, About.CAMERA), now)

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

    def _add(self, call: Call) -> None:
        rate = self.output.mixer.rate
        samples = sound_of(call, rate, self._names_folder)
        self._schedule.add(call, samples, len(samples) / rate, self._now)

    def _replan(self) -> list[Said]:
        self.output.mixer.plan(self._schedule.slots, self._now)
        return self._schedule.advance(self._now)
