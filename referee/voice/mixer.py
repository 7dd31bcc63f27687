"""Mixes the scheduled calls into blocks of sound. It takes no lock, so an audio callback may call it."""

from collections.abc import Iterable

import numpy as np

from referee.voice.samples import Samples
from referee.voice.schedule import Slot

FADE_S = 0.008  # a call that is cut off more quickly clicks
UNDER = 0.35  # a name that ends under a newer call is 9 dB down, so that the newer one is understood


class Mixer:
    """One thread plans, and one thread renders."""

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._plan: dict[Slot, int] = {}
        self._followed = self._plan
        self._played: dict[Slot, int] = {}
        """How many samples of each call are out; negative while it waits."""
        self._covered: dict[Slot, int] = {}
        """For a name that is ending under a newer call: the sample at which that call began."""
        self._fade = np.linspace(1, 0, round(FADE_S * rate), dtype=np.float32)
        self._fading: Samples = np.zeros(0, np.float32)

    def plan(self, slots: Iterable[Slot], now: float) -> None:
        """Replaces what is to be played. The next block counts as `now`, so no call loses its beginning."""
        self._plan = {slot: max(0, round((slot.start - now) * self.rate)) for slot in slots}

    def render(self, count: int) -> Samples:
        if (plan := self._plan) is not self._followed:
            self._follow(plan)
        block = np.zeros(count, np.float32)
        fading, self._fading = self._fading[:count], self._fading[count:]
        block[: len(fading)] = fading
        for slot, played in self._played.items():
            piece = slot.sound.samples[max(0, played) : max(0, played + count)]
            if slot in self._covered:
                since = np.arange(len(piece)) + max(0, played) - self._covered[slot]
                piece = piece * np.interp(since, (0, len(self._fade)), (1, UNDER)).astype(np.float32)
            block[max(0, -played) :][: len(piece)] += piece
            self._played[slot] = played + count
        return np.clip(block, -1, 1, out=block)

    def _follow(self, plan: dict[Slot, int]) -> None:
        begun = {slot: played for slot, played in self._played.items() if played > 0}
        for slot, played in begun.items():
            if slot not in plan and len(rest := slot.sound.samples[played : played + len(self._fade)]):
                self._fading = rest * self._fade[: len(rest)]
        self._played = {slot: begun.get(slot, -wait) for slot, wait in plan.items()}
        self._covered = {
            slot: self._covered.get(slot, max(0, self._played[slot]))
            for place, slot in enumerate(plan)
            if any(newer.start < slot.end for newer in list(plan)[place + 1 :])
        }
        self._followed = plan
