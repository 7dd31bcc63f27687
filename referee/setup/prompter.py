"""Speaks set-up's prompts, and does not nag."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from referee.setup.prompts import Prompt
from referee.voice.call import About, Call, Urgency
from referee.voice.caller import Caller
from referee.voice.output import Output
from referee.voice.phrasebook import sound_of
from referee.voice.voice import Voice

STEADY_SECONDS = 1.5  # for which a remedy must be wanted: a lid that is on its way passes through several
AGAIN_SECONDS = 20.0
MOST_TIMES = 3  # for one remedy in one set-up
TAIL_SECONDS = 1.0  # a Bluetooth speaker is still playing


@dataclass(frozen=True)
class Prompted:
    number: int
    call: Call
    unheard: bool  # there is no speaker, so a page should play it


class Prompter:
    """The speaker is open from the first prompt until `close`."""

    def __init__(self, open_output: Callable[[], Output]) -> None:
        self.last: Prompted | None = None
        self.hushed = False  # while something else has the speaker
        self._open_output = open_output
        self._voice: Voice | None = None
        self._wanted: Prompt | None = None
        self._since, self._free_at, self._fresh = 0.0, -math.inf, False
        self._said_at: dict[Prompt, float] = {}
        self._times: Counter[Prompt] = Counter()
        self._number = 0

    def begin(self) -> None:
        """Another set-up, in which everything may be said again."""
        self._wanted, self._said_at, self._times = None, {}, Counter()

    def follow(self, prompt: Prompt | None, now: float) -> None:
        """Takes what there is to say now, as often as may be."""
        if prompt != self._wanted:
            self._wanted, self._since, self._fresh = prompt, now, True
        if self._voice:
            self._voice.advance(now)
        if prompt is None or self.hushed or now - self._said_at.get(prompt, -math.inf) < AGAIN_SECONDS:
            self._fresh &= self.hushed
        elif not prompt.remedy:
            if self._fresh and (prompt.cuts_in or now >= self._free_at):
                self.say(prompt, now)
        elif now >= max(self._since + STEADY_SECONDS, self._free_at) and self._times[prompt] < MOST_TIMES:
            self.say(prompt, now)

    def say(self, prompt: Prompt, now: float) -> None:
        """At once, whatever is sounding."""
        if self._voice is None:
            self._voice = Voice(Caller(()), self._open_output())
            self._voice.output.wait_until_tried()
        call, output = Call(prompt.parts, Urgency.SLAP, About.CAMERA), self._voice.output
        self._voice.say(call, now)
        self._number += 1
        self.last = Prompted(self._number, call, bool(output.trouble))
        self._said_at[prompt], self._free_at, self._fresh = now, now + sound_of(call, output.mixer.rate).length, False
        self._times[prompt] += 1

    def rest(self, now: float) -> None:
        """Lets go of the speaker once the last prompt is out."""
        if now > self._free_at + TAIL_SECONDS:
            self.close()

    def hush(self, hushed: bool) -> None:
        self.hushed = hushed
        self.close()

    def close(self) -> None:
        if self._voice:
            self._voice.close()
        self._voice, self.last, self._free_at = None, None, -math.inf
