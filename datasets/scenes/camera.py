"""What lamps, lenses, sensors and codecs do to a picture."""

import cmath
import math
from functools import cache

import cv2
import numpy as np

from datasets.art.patterns import shaded
from datasets.rng import Rng
from datasets.scenes.canvas import smeared
from referee.video.frame import Image


def photograph(picture: Image, rng: Rng, most_blur: float, coarse: float = 0) -> Image:
    """The scene under some light, through some camera.

    `most_blur` is the widest blur, as a sigma in pixels, and `coarse` the chance of a small and blocky picture.
    """
    picture = _lit(picture, rng)
    lens = rng.random()
    if lens < 0.5:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, max(0.4, most_blur)))
    elif lens < 0.65:
        picture = smeared(picture, cmath.rect(rng.uniform(1, 3.5 * most_blur), rng.uniform(0, math.pi)))
    exposure = rng.scale(0.2, 0.7) if rng.chance(0.25) else rng.uniform(0.7, 1.25)
    warmth, green = rng.gauss(0.03, 0.13), rng.gauss(0, 0.035)
    saturation = rng.uniform(0.55, 1.25)
    if rng.chance(0.1):  # a bare bulb, and a camera that makes the most of its colour
        warmth, saturation = rng.uniform(0.1, 0.6), rng.uniform(0.9, 1.8)
    mix = np.eye(3) * saturation + (1 - saturation) / 3
    gains = np.diag(exposure * np.exp([-warmth * 1.3, green, warmth * 0.6]))
    picture = cv2.transform(picture, np.hstack([gains @ mix, np.full((3, 1), exposure * rng.gauss(0, 12))]))
    picture = noisy(picture, rng, rng.scale(0.6, 7) * math.sqrt(exposure))
    if rng.chance(0.3):
        sharpness = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + sharpness, cv2.GaussianBlur(picture, (5, 5), 0), -sharpness, 0)
    if rng.chance(coarse):
        shrink = rng.uniform(0.6, 1)
        small = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        return cv2.resize(compressed(small, rng.randint(18, 65)), picture.shape[1::-1])
    return compressed(picture, rng.randint(35, 95)) if rng.chance(0.7) else picture


def compressed(picture: Image, quality: int) -> Image:
    coded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(coded, cv2.IMREAD_COLOR))


def noisy(picture: Image, rng: Rng, sigma: float) -> Image:
    height, width = picture.shape[:2]
    x, y = rng.randrange(64), rng.randrange(64)
    return cv2.addWeighted(
        picture, 1, _grain(width, height)[y : y + height, x : x + width], sigma / 24, -sigma * 16 / 3
    )


@cache
def _grain(width: int, height: int) -> Image:
    grain = np.random.default_rng(0).normal(128, 24, (height + 64, width + 64, 3))
    return np.asarray(np.clip(grain, 0, 255), np.uint8)


def _lit(picture: Image, rng: Rng) -> Image:
    height, width = picture.shape[:2]
    light = 1 + rng.clouds(width, height, 1, 1) * rng.uniform(0, 0.13)
    if rng.chance(0.25):
        edge = rng.clouds(width, height, 2, 2) * rng.scale(1, 15)
        light *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.15, 0.55)
    picture = shaded(picture, light)
    if rng.chance(0.2):
        x, y = (
            np.exp(-(((np.arange(side, dtype=np.float32) - rng.uniform(0, side)) / (side * rng.scale(0.08, 0.6))) ** 2))
            for side in (width, height)
        )
        picture = cv2.bitwise_not(shaded(cv2.bitwise_not(picture), 1 - np.outer(y, x) * rng.uniform(0.3, 0.8)))
    return picture
