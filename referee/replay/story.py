"""What a replay has to say about a scramble."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Outcome = Literal["good", "bad", "too_close", "unsure"]
Seats = Mapping[str, tuple[float, float] | None]
"""The players in order, each with where their arm enters the frame, if that is known."""


@dataclass(frozen=True)
class Story:
    outcome: Outcome
    headline: str
    """Such as "Ann takes the pile"."""
    detail: str
    """Such as "Double", or who has more fingers on the cards."""
    cards: tuple[str, ...]
    """The pile as it lay, the top card last."""
    landings: tuple[tuple[str, float], ...]
    """At least one name and its time on the source's clock, in the order that was ruled."""
    margin: float | None = None
    uncertainty: float | None = None
    """Both in seconds, between the first two hands."""

    @property
    def first(self) -> float:
        return min(t for _, t in self.landings)

    @property
    def second(self) -> float:
        """When the race was over: the second hand's landing, or the only one's."""
        return sorted(t for _, t in self.landings)[:2][-1]

    @property
    def margin_text(self) -> str:
        if self.margin is None:
            return ""
        doubt = "" if self.uncertainty is None else f" ± {self.uncertainty * 1000:.0f}"
        return f"{abs(self.margin) * 1000:.0f}{doubt} ms"


def offset_text(seconds: float) -> str:
    ms = round(seconds * 1000)
    return f"{ms:+d} ms".replace("-", "−") if ms else "0 ms"
