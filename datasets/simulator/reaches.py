"""A hand's dash for the pile, drawn from ranges. Slaps, taps, flinches and hovers are regions of this one space."""

from dataclasses import dataclass
from typing import Any

from datasets.rng import Rng
from datasets.simulator.motion import Arc, Ease, striking

LOWEST_FLINCH = 0.3
"""Card widths, or 2 cm. The players themselves can't tell a closer miss from a touch."""
ON_THE_CARDS = 1.45
"""Card widths from the pile's middle to a palm whose fingers still lie on it."""


@dataclass(frozen=True)
class Reach:
    """Lengths are in card widths."""

    aim: complex
    """From the pile's middle to where the palm stops: towards the shoulder, and to its side."""
    seconds: float
    ease: Ease
    bow: float
    arc: Arc
    lowest: float
    """The hand's height where it stops."""
    dwell: float
    """Seconds for which it stays there, if nothing keeps it."""
    drift: complex
    """How far it slides or sways meanwhile."""
    shape: dict[str, float]
    """The hand's, as fields of a pose."""

    @property
    def slaps(self) -> bool:
        return self.lowest == 0 and abs(self.aim) < ON_THE_CARDS


def any_reach(rng: Rng, touches: bool, short: bool = False) -> Reach:
    """One that is `short` stops before the pile. Whether it `touches` leaves all else open, but for the odds."""
    fingertips = rng.chance(0.15)
    way = rng.uniform(0.7, 1.2) if fingertips else rng.uniform(-0.25, 0.7)
    way = rng.uniform(2.3 if touches else 1.4, 2.9) if short else way + (not touches) * rng.scale(0.01, 0.6)
    hard = rng.chance(0.85 if touches else 0.2)
    pressed = rng.chance(0.75 if touches else 0.5)
    return Reach(
        aim=complex(way, max(-0.6, min(0.6, rng.gauss(0, 0.25)))),
        seconds=rng.uniform(0.12, 0.32) if rng.chance(0.9) else rng.uniform(0.3, 0.42),
        ease=striking(rng.uniform(1.1, 2.4), rng.uniform(0, 1) if hard else rng.uniform(0.5, 1)),
        bow=rng.gauss(0, 0.2),
        arc=Arc(rng.scale(0.25, 2.2), rng.uniform(0.6, 1) if hard else rng.uniform(0, 0.6), rng.uniform(0.8, 1.7)),
        lowest=0 if touches else rng.scale(LOWEST_FLINCH, 1.9),
        dwell=rng.scale(0.03, 0.2) if rng.chance(0.35) else rng.uniform(0.2, 0.7),
        drift=complex(-rng.uniform(0, 0.12), rng.gauss(0, 0.03)) * rng.choice([0, 1, 1, 1 if touches else 2]),
        shape={
            "angle": rng.gauss(0, 0.13),
            "flat": rng.uniform(0.85, 1) if pressed else rng.uniform(0.55, 0.9),
            "spread": rng.random(),
            "pinch": rng.scale(0.01, 0.3),
            "pitch": rng.uniform(0.1, 0.4) if fingertips and rng.chance(0.6) else rng.gauss(0.02, 0.05),
            "roll": rng.gauss(0.03, 0.06 if touches else 0.1),
        },
    )


def relaxed(rng: Rng) -> dict[str, Any]:
    """The shape of a hand that waits, or is on its way back."""
    shape = {"flat": rng.uniform(0.2, 0.9), "spread": rng.uniform(0, 0.7), "pinch": rng.uniform(0, 0.5)}
    return shape | {"pitch": rng.uniform(-0.15, 0.2), "roll": rng.scale(0.03, 0.7)}


def gripping(rng: Rng) -> dict[str, Any]:
    """The shape of a hand with a card in it. Some let the card go from an almost flat hand."""
    shape = {"flat": rng.uniform(0.2, 0.7) if rng.chance(0.6) else rng.uniform(0.7, 1), "spread": rng.uniform(0, 0.5)}
    return shape | {"pinch": rng.uniform(0.2, 1), "pitch": rng.uniform(-0.1, 0.35), "roll": rng.scale(0.03, 0.8)}
