"""What lamps, lenses, sensors and codecs do to a picture."""

import cmath
import math
from functools import cache

import cv2
import numpy as np

from datasets.art.patterns import shaded
from datasets.dice import Dice
from datasets.scenes.canvas import smeared
from referee.video.frame import Picture


def photograph(picture: Picture, dice: Dice, most_blur: float, coarse: float = 0) -> Picture:
    """The scene under some light, through some camera.

    `most_blur` is the widest blur, as a sigma in pixels, and `coarse` the chance of a small and blocky picture.
    """
    picture = _lit(picture, dice)
    lens = dice.random()
    if lens < 0.5:
        picture = cv2.GaussianBlur(picture, (0, 0), dice.uniform(0.3, max(0.4, most_blur)))
    elif lens < 0.65:
        picture = smeared(picture, cmath.rect(dice.uniform(1, 3.5 * most_blur), dice.uniform(0, math.pi)))
    exposure = dice.scale(0.2, 0.7) if dice.chance(0.25) else dice.uniform(0.7, 1.25)
    warmth, green = dice.gauss(0.03, 0.13), dice.gauss(0, 0.035)
    saturation = dice.uniform(0.55, 1.25)
    if dice.chance(0.1):  # a bare bulb, and a camera that makes the most of its colour
        warmth, saturation = dice.uniform(0.1, 0.6), dice.uniform(0.9, 1.8)
    mix = np.eye(3) * saturation + (1 - saturation) / 3
    gains = np.diag(exposure * np.exp([-warmth * 1.3, green, warmth * 0.6]))
    picture = cv2.transform(picture, np.hstack([gains @ mix, np.full((3, 1), exposure * dice.gauss(0, 12))]))
    picture = noisy(picture, dice, dice.scale(0.6, 7) * math.sqrt(exposure))
    if dice.chance(0.3):
        sharpness = dice.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + sharpness, cv2.GaussianBlur(picture, (5, 5), 0), -sharpness, 0)
    if dice.chance(coarse):
        shrink = dice.uniform(0.6, 1)
        small = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        return cv2.resize(_compressed(small, dice.randint(18, 65)), picture.shape[1::-1])
    return _compressed(picture, dice.randint(35, 95)) if dice.chance(0.7) else picture


def _compressed(picture: Picture, quality: int) -> Picture:
    coded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(coded, cv2.IMREAD_COLOR))


def noisy(picture: Picture, dice: Dice, sigma: float) -> Picture:
    height, width = picture.shape[:2]
    x, y = dice.randrange(64), dice.randrange(64)
    return cv2.addWeighted(
        picture, 1, _grain(width, height)[y : y + height, x : x + width], sigma / 24, -sigma * 16 / 3
    )


@cache
def _grain(width: int, height: int) -> Picture:
    grain = np.random.default_rng(0).normal(128, 24, (height + 64, width + 64, 3))
    return np.asarray(np.clip(grain, 0, 255), np.uint8)


def _lit(picture: Picture, dice: Dice) -> Picture:
    height, width = picture.shape[:2]
    light = 1 + dice.clouds(width, height, 1, 1) * dice.uniform(0, 0.13)
    if dice.chance(0.25):
        edge = dice.clouds(width, height, 2, 2) * dice.scale(1, 15)
        light *= 1 - np.clip(edge, 0, 1) * dice.uniform(0.15, 0.55)
    picture = shaded(picture, light)
    if dice.chance(0.2):
        x, y = (
            np.exp(
                -(((np.arange(side, dtype=np.float32) - dice.uniform(0, side)) / (side * dice.scale(0.08, 0.6))) ** 2)
            )
            for side in (width, height)
        )
        picture = cv2.bitwise_not(shaded(cv2.bitwise_not(picture), 1 - np.outer(y, x) * dice.uniform(0.3, 0.8)))
    return picture
