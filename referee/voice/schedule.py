"""Which call sounds when. Time is an argument, in seconds on the source's clock."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from referee.voice.call import About, Call
from referee.voice.samples import Samples
from referee.voice.tones import Tone

MAX_WAIT_S = 6.0  # any later, and nobody knows what a call was about
HEARD = 0.7  # a ruling that is cut off before this much of it has sounded is said once more


@dataclass(eq=False)
class Slot:
    call: Call
    samples: Samples
    length: float
    made: float
    start: float
    repeated: bool = False

    @property
    def end(self) -> float:
        return self.start + self.length


@dataclass(frozen=True)
class Said:
    """A call began to sound: the contract's `say` event."""

    call: Call
    t: float

    @property
    def text(self) -> str:
        return self.call.text


class Schedule:
    """Call `advance(now)` before changing it at `now`."""

    def __init__(self) -> None:
        self._sounding: Slot | None = None
        self._waiting: list[Slot] = []

    @property
    def slots(self) -> list[Slot]:
        return [self._sounding, *self._waiting] if self._sounding else list(self._waiting)

    def add(self, call: Call, samples: Samples, length: float, now: float) -> None:
        cut = self._sounding
        if cut and call.urgency > cut.call.urgency:
            self._sounding = None
            if _worth_repeating(cut.call) and not cut.repeated and now - cut.start < HEARD * cut.length:
                self._waiting.insert(0, replace(cut, repeated=True))
        self._waiting.append(Slot(call, samples, length, now, now))
        self._line_up(now)

    def drop(self, untrue: Collection[About], now: float) -> None:
        if self._sounding and self._sounding.call.about in untrue:
            self._sounding = None
        self._waiting = [slot for slot in self._waiting if slot.call.about not in untrue]
        self._line_up(now)

    def advance(self, now: float) -> list[Said]:
        """The calls that have begun since the last time."""
        said = []
        while self._waiting and self._waiting[0].start <= now:
            self._sounding = self._waiting.pop(0)
            said.append(Said(self._sounding.call, self._sounding.start))
        if self._sounding and self._sounding.end <= now:
            self._sounding = None
        return said

    def _line_up(self, now: float) -> None:
        free = self._sounding.end if self._sounding else now
        waiting, self._waiting = sorted(self._waiting, key=lambda slot: -slot.call.urgency), []
        for slot in waiting:
            if free - slot.made <= MAX_WAIT_S or Tone.WIN in slot.call.parts:
                slot.start, free = free, free + slot.length
                self._waiting.append(slot)


def _worth_repeating(call: Call) -> bool:
    """A tone has told the table already, and hearing it twice would sound like a second slap."""
    return call.about not in (About.TOP_CARD, About.COMBO) and not isinstance(call.parts[0], Tone)
