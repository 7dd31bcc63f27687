"""The camera over a simulated table: where it stands, how it shakes, and which frames it gives."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from datasets.rng import Colour, Rng
from referee.video.frame import Image


@dataclass(frozen=True)
class PassingShadow:
    """Of somebody who walks past a window. What is left in it is the room's lamp, with that lamp's colour."""

    start: float
    stay: float
    """Seconds for which its edge rests on the pile."""
    velocity: complex
    """Card widths a second."""
    breadth: float
    softness: float
    """In card widths, like its breadth."""
    left: Colour
    """The share of blue, green and red that it lets through."""

    def over(self, picture: Image, t: float, pile: complex, card_width: float) -> Image:
        elapsed = t - self.start
        edge = abs(self.velocity) * (min(elapsed, 0) + max(0, elapsed - self.stay)) + self.softness
        if not -6 < edge < 6 + self.breadth:
            return picture
        rows, columns = picture.shape[:2]
        way = self.velocity / abs(self.velocity) / card_width
        across, down = (np.arange(columns) - pile.real) * way.real, (np.arange(rows) - pile.imag) * way.imag
        behind = (edge - across).astype(np.float32) - down.astype(np.float32)[:, None]
        shade = np.clip(np.minimum(behind, self.breadth - behind) / self.softness, 0, 1)
        light = cv2.merge([cv2.convertScaleAbs(shade, alpha=255 * (part - 1), beta=255) for part in self.left])
        return cv2.multiply(picture, light, scale=1 / 255)


def any_shadow(rng: Rng, seconds: float) -> PassingShadow:
    red, warmth = rng.uniform(0.45, 0.95), rng.uniform(0.2, 1.2) if rng.chance(0.7) else rng.gauss(0, 0.1)
    left = red * math.exp(-warmth), red * math.exp(-0.45 * warmth), red
    velocity = cmath.rect(rng.scale(2, 25), rng.uniform(0, math.tau))
    stay, breadth = rng.choice([0, rng.uniform(0, 2)]), rng.scale(1.5, 15)
    return PassingShadow(rng.uniform(0, seconds), stay, velocity, breadth, rng.scale(0.03, 0.6), left)


@dataclass(frozen=True)
class Camera:
    width: int = 640
    height: int = 480
    fps: float = 30
    card_width: float = 80
    """In pixels."""
    tilt: float = 0
    exposure: float = 1 / 90
    readout: float = 0
    """Seconds from the first row's exposure to the last one's. Only solid arms show it."""
    brightness: float = 0.95
    warmth: float = 0
    blur: float = 0
    """The lens's, as a sigma in pixels."""
    noise: float = 2
    crf: int = 23
    """H.264's rate factor: from 30 on the picture is blocky."""
    zone: float = 3.4
    """Card widths across the zone."""
    aim: complex = 0
    """Card widths from the picture's middle to the pile's place."""
    shake: float = 0
    """Card widths by which the picture swings at a slap."""
    knock: tuple[float, complex] = (math.inf, 0)
    """When the camera is knocked, and by how many card widths."""
    lamp_off: float = math.inf
    dropouts: tuple[tuple[float, float], ...] = ()
    shadows: tuple[PassingShadow, ...] = ()

    def times(self, seconds: float) -> list[float]:
        every = (frame / self.fps for frame in range(round(seconds * self.fps)))
        return [t for t in every if not any(start < t < end for start, end in self.dropouts)]

    def sway(self, t: float, slaps: Sequence[float]) -> complex:
        """Pixels by which the whole picture is out of place."""
        swings = (
            cmath.rect(self.shake * math.exp(3 * (slap - t)) * math.sin(22 * (t - slap)), slap * 7)
            for slap in slaps
            if 0 < t - slap < 1.2
        )
        return (sum(swings) + self.knock[1] * min(1, max(0, (t - self.knock[0]) / 0.12))) * self.card_width

    def light(self, t: float) -> float:
        """The exposure catches up with part of a lamp that goes off."""
        return self.brightness * (1 if t < self.lamp_off else 0.6 - 0.25 * math.exp(self.lamp_off - t))


def any_camera(rng: Rng, seconds: float) -> Camera:
    fps, card_width = rng.choice([10, 15, 15, 24, 30, 30, 30, 30, 30, 30, 30, 50]), rng.uniform(62, 96)
    starts = [rng.uniform(3, seconds) for _ in range(round(seconds / 20))] if rng.chance(0.15) else []
    cramped = rng.chance(0.1)
    return Camera(
        width=round(card_width * 6.6 / 16) * 16,
        height=round(card_width * (4 if cramped else 5.8) / 16) * 16,
        fps=fps,
        card_width=card_width,
        tilt=rng.choice([0, rng.uniform(0, 0.3), rng.uniform(0.3, 0.75)]),
        exposure=rng.scale(1 / 60, 1 / 22) if fps < 20 else rng.scale(1 / 200, 1 / max(40, fps)),
        brightness=rng.uniform(0.45, 1.05),
        warmth=rng.gauss(0.05, 0.12),
        blur=rng.choice([0, rng.uniform(0.4, 1)]),
        noise=rng.uniform(0.7, 3.5),
        crf=rng.choice([22, 25, 28, rng.randint(30, 34)]),
        zone=rng.uniform(2.3, 3.8),
        aim=complex(rng.gauss(0, 0.2), rng.uniform(0.5, 0.9) if cramped else rng.gauss(0, 0.2)),
        shake=rng.uniform(0.04, 0.25) if rng.chance(0.3) else 0,
        knock=(rng.uniform(0, seconds * 4), cmath.rect(rng.uniform(0.1, 0.45), rng.uniform(0, math.tau))),
        lamp_off=rng.uniform(0, seconds * 6),
        dropouts=tuple((start, start + rng.uniform(0.2, 0.9)) for start in starts),
        shadows=tuple(any_shadow(rng, seconds) for _ in range(round(seconds / 6))) if rng.chance(0.2) else (),
    )
