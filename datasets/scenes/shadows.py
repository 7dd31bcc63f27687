"""Hard shadows that have a colour, because a lamp of another colour still lights them."""

import cmath
import math

import cv2
import numpy as np

from datasets.rng import Rng
from referee.video.frame import Image


def coloured_shadow(picture: Image, rng: Rng) -> Image:
    """The picture with a part of it in shadow. The shadow is mostly orange, as under a bulb, and sometimes blue."""
    height, width = picture.shape[:2]
    if rng.chance(0.5):
        across = cmath.rect(1, rng.uniform(0, math.tau))
        x = (np.arange(width, dtype=np.float32) - rng.gauss(0.5, 0.2) * width) * across.real
        y = (np.arange(height, dtype=np.float32) - rng.gauss(0.5, 0.2) * height) * across.imag
        inside = (x + y[:, None]) / rng.scale(1, 14)
    else:
        inside = (rng.clouds(width, height, rng.randint(1, 4), rng.randint(1, 4)) + rng.gauss(0, 0.5)) * rng.scale(
            3, 40
        )
    warmth = rng.uniform(0.3, 1.5) if rng.chance(0.8) else rng.uniform(-0.6, 0)
    gains = np.exp(np.array([-1, -rng.uniform(0.3, 0.55), 0]) * warmth)
    shadowed = cv2.transform(picture, np.diag(gains / gains.max() * rng.uniform(0.4, 0.95)))
    share = np.clip(inside, 0, 1).astype(np.float32)
    return cv2.blendLinear(shadowed, picture, share, 1 - share)
