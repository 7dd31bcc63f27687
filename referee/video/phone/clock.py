"""Brings a phone's capture times to our clock, whatever the Wi-Fi does to their times of arrival."""

from collections import deque

POSTS = 64  # one or two seconds' worth, of which one will have travelled quickly
SLEW = 0.02  # of the time that passes: two hands' margin is off by no more while the clocks are brought together
JUMP_S = 0.5  # clocks that part by more have not drifted: one of them stood still


class SenderClock:
    def __init__(self) -> None:
        self.sent = float("-inf")
        """Of the latest post, on the phone's clock."""
        self._offsets: deque[float] = deque(maxlen=POSTS)
        self._offset: float | None = None

    def compare(self, sent: float, arrived: float) -> None:
        self._offsets.append(arrived - sent)
        quickest, most = min(self._offsets), SLEW * (sent - self.sent)
        if self._offset is None or abs(quickest - self._offset) > JUMP_S:
            self._offset = quickest
        else:
            self._offset += max(-most, min(quickest - self._offset, most))
        self.sent = sent

    def ours(self, captured: float) -> float:
        return min(captured, self.sent) + (self._offset or 0)
