"""Decides when a prompt is said, in a game and outside one, and does not nag.

Whoever leads the table only states the prompt that is true now:

    prompter.follow(Prompt(parts, patience=4), now)   # every frame, with None when there is nothing to ask
    if (said := prompter.said(prompt)) and now > said.ends: ...
    prompter.shown                                    # the text for the page and the phone
"""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from referee.voice.call import About
from referee.voice.caller import Caller
from referee.voice.output import Output
from referee.voice.prompts import Prompt, Prompted
from referee.voice.schedule import Said
from referee.voice.voice import Voice

TAIL_SECONDS = 1.0  # a Bluetooth speaker is still playing


class Prompting:
    """Prompts through a voice that may have other calls to make, as a game's has."""

    def __init__(self, voice: Voice, pass_on: Callable[[list[Said]], None] = lambda said: None) -> None:
        """`pass_on` gets every call that begins while the voice is used from here."""
        self.last: Prompted | None = None
        self.hushed = False  # while something else has the speaker
        self._voice, self._pass_on = voice, pass_on
        self._number = 0
        self.begin()

    def begin(self) -> None:
        """Starts afresh, so that everything may be said again."""
        self._wanted: Prompt | None = None
        self._aside: Prompt | None = None  # what `say` has put in its place on the page
        self._since, self._fresh = 0.0, False
        self._said_at: dict[Prompt, float] = {}
        self._times: Counter[Prompt] = Counter()

    @property
    def shown(self) -> str:
        """The prompt that is true now, whether or not it has been said yet."""
        prompt = self._aside or self._wanted
        return prompt.text if prompt else ""

    def said(self, prompt: Prompt) -> Prompted | None:
        """When this prompt began and when it ends, if it is the latest that was said."""
        return self.last if self.last and self.last.prompt == prompt else None

    def follow(self, prompt: Prompt | None, now: float) -> None:
        """Takes what there is to say now, as often as may be."""
        self._want(prompt, now)
        if prompt and self._is_due(prompt, now):
            self._speak(prompt, now, at_once=prompt.cuts_in)

    def say(self, prompt: Prompt, now: float) -> None:
        """At once, whatever is sounding."""
        self._speak(prompt, now, at_once=True)
        self._aside = prompt

    def _want(self, prompt: Prompt | None, now: float) -> None:
        self._pass_on(self._voice.advance(now))
        if (last := self.last) and last.prompt.lapses and last.prompt != prompt and now < last.ends:
            self._pass_on(self._voice.stop(About.PROMPT, now))
        if prompt != self._wanted:
            self._wanted, self._aside, self._since, self._fresh = prompt, None, now, True
        if self.last and now < self.last.ends and not self._voice.is_saying(self.last.call):
            self.last = replace(self.last, ends=now)
        if prompt and self.last and now >= self.last.ends:
            self._aside = None

    def _is_due(self, prompt: Prompt, now: float) -> bool:
        if self.hushed:
            return False
        if now - self._said_at.get(prompt, -math.inf) < prompt.again:
            self._fresh = False
            return False
        if not (self._times[prompt] <= prompt.repeats if prompt.repeats else self._fresh):
            return False
        quiet_from = self._since if prompt.cuts_in else max(self._since, self._voice.free_at)
        return now >= quiet_from + prompt.patience

    def _speak(self, prompt: Prompt, now: float, *, at_once: bool) -> None:
        call = prompt.call(at_once=at_once)
        said = self._voice.say(call, now)
        begun = next(each for each in said if each.call is call)
        self._number += 1
        unheard = bool(self._voice.output.trouble)
        self.last = Prompted(self._number, prompt, call, begun.t, begun.end, begun.names, unheard)
        self._said_at[prompt] = begun.end if prompt.repeats else now
        self._times[prompt] += 1
        self._fresh &= prompt != self._wanted
        self._pass_on(said)


class Prompter(Prompting):
    """Prompts outside a game. It has a speaker of its own, which is open from the first prompt until `close`."""

    def __init__(self, open_output: Callable[[], Output]) -> None:
        super().__init__(Voice(Caller(()), Output()))
        self._open_output, self._is_open = open_output, False

    def rest(self, now: float) -> None:
        """Lets go of the speaker once the last prompt is out."""
        if self.last and now > self.last.ends + TAIL_SECONDS:
            self.close()

    def hush(self, hushed: bool) -> None:
        self.hushed = hushed
        self.close()

    def close(self) -> None:
        if self._is_open:
            self._voice.close()
            self._voice = Voice(Caller(()), Output())
        self._is_open, self.last, self._aside = False, None, None

    def _speak(self, prompt: Prompt, now: float, *, at_once: bool) -> None:
        if not self._is_open:
            self._voice, self._is_open = Voice(Caller(()), self._open_output()), True
            self._voice.output.wait_until_tried()
        super()._speak(prompt, now, at_once=at_once)
