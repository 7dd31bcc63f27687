"""Lamps, and the shadows that they cast: sharp where a hand is near the table, and softer as it rises."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numba import njit

from datasets.rng import Rng
from datasets.solid.raster import Body, draw
from referee.video.frame import Image

DETAIL = 15
"""A shadow map's pixels in a card width."""
CEILING = 30.0
"""Card widths. A map's depths are measured down from here."""
BANDS = np.array([0.25, 0.9, 2.4], np.float32)
"""Heights whose shadows are blurred apart. Those between are blends."""
_NO_PAINT = np.zeros((0, 0, 3), np.uint8), np.zeros((0, 0), np.uint8)


@dataclass(frozen=True)
class Lamp:
    colour: np.ndarray
    """Its share in the light on the bare table, for blue, green and red."""
    lean: complex
    """By how much a shadow falls aside, for each card width of height."""
    softness: float
    """The same for its blur."""

    @cached_property
    def towards(self) -> np.ndarray:
        return np.array([-self.lean.real, -self.lean.imag, 1], np.float32) / math.hypot(abs(self.lean), 1)


@dataclass(frozen=True)
class Lighting:
    lamps: Sequence[Lamp]
    shadows: bool = True

    @cached_property
    def ambient(self) -> np.ndarray:
        return np.asarray(1 - sum(lamp.colour for lamp in self.lamps), np.float32)


def any_lighting(rng: Rng, shadows: bool = True) -> Lighting:
    """One lamp or window, and often a second one or a bright ceiling."""

    def lamp(share: float, steepest: float, softness: float) -> Lamp:
        warmth, lean = rng.gauss(0, 0.08), cmath.rect(steepest * rng.uniform(0.05, 1), rng.uniform(0, math.tau))
        return Lamp((share * np.exp([-warmth, 0, warmth])).astype(np.float32), lean, softness)

    key = rng.uniform(0.15, 0.62)
    lamps = [lamp(key, rng.choice([0.6, 1, 1.6]), rng.scale(0.03, 0.45))]
    if rng.chance(0.65):
        share = (0.85 - key) * rng.uniform(0.2, 0.7)
        lamps.append(
            lamp(share, 0.05, rng.uniform(0.3, 0.8)) if rng.chance(0.6) else lamp(share, 1.2, rng.scale(0.05, 0.5))
        )
    return Lighting(lamps, shadows)


class Shadows:
    """Those of one frame, within `reach` card widths of the pile."""

    def __init__(self, lighting: Lighting, moments: Sequence[Sequence[Body]], reach: float) -> None:
        """`moments` has the bodies at one time or more within the exposure."""
        self._lighting, self._side = lighting, round(2 * reach * DETAIL)
        self._heights = [
            [self._cast(lamp, bodies if lighting.shadows else ()) for bodies in moments] for lamp in lighting.lamps
        ]

    def on_table(self, to_picture: np.ndarray, size: tuple[int, int]) -> Image:
        """The share of the light that is left, out of 255. `to_picture` takes places on the table."""
        shades = []
        for lamp, maps in zip(self._lighting.lamps, self._heights, strict=True):
            bands = np.zeros((len(BANDS), self._side, self._side), np.float32)
            for heights in maps:
                _sort_into_bands(heights, 1 / len(maps), bands)
            for band, height in zip(bands, BANDS, strict=True):
                width = round((0.08 + 2.4 * lamp.softness * (height - 0.15)) * DETAIL) | 1
                band[:] = cv2.blur(cv2.blur(band, (width, width)), (width, width))
            shades.append(cv2.convertScaleAbs(bands.sum(axis=0), alpha=255))
        colours = np.array([*(-lamp.colour for lamp in self._lighting.lamps), [255] * 3], np.float32).T
        from_map = np.array([[1, 0, -self._side / 2], [0, 1, -self._side / 2], [0, 0, DETAIL]])
        left = cv2.transform(cv2.merge(shades), colours)
        if size[0] < 2 * self._side:
            return cv2.warpPerspective(left, to_picture @ from_map, size, borderValue=(255,) * 3)
        halved, half = np.diag([0.5, 0.5, 1]) @ to_picture @ from_map, (size[0] // 2, size[1] // 2)
        return cv2.resize(cv2.warpPerspective(left, halved, half, borderValue=(255,) * 3), size)

    def shades(self, body: Body, lens: np.ndarray) -> np.ndarray:
        """The light on each vertex, times its tint."""
        if body.normals is None:
            return body.skin.tint
        light = self._lighting.ambient * (0.72 + 0.28 * body.normals[:, 2:])
        for lamp, (heights, *_) in zip(self._lighting.lamps, self._heights, strict=True):
            halfway = lamp.towards + lens / math.hypot(*lens)
            shine = (halfway / math.hypot(*halfway)).astype(np.float32), float(body.skin.gloss)
            _add_light(self._in_map(lamp, body.places), body.normals, heights, lamp.towards, *shine, lamp.colour, light)
        return np.asarray(light * body.skin.tint)

    def _in_map(self, lamp: Lamp, places: np.ndarray) -> np.ndarray:
        return _slanted(places, complex(lamp.lean), self._side / 2)

    def _cast(self, lamp: Lamp, bodies: Sequence[Body]) -> np.ndarray:
        """The height of whatever shades each place on the table, or 0."""
        depths = np.full((self._side, self._side), CEILING, np.float32)
        for body in bodies:
            skin, points = body.skin, self._in_map(lamp, body.places)
            draw(points, points, skin.triangles, skin.texels, skin.texture, body.winding, 0, depths, *_NO_PAINT)
        return np.asarray(CEILING - depths)


@njit(cache=True, fastmath=True)
def _slanted(places: np.ndarray, lean: complex, middle: float) -> np.ndarray:
    """Where each place's shadow falls in a map, with its depth."""
    points = np.empty_like(places)
    for n in range(len(places)):
        points[n, 0] = middle + DETAIL * (places[n, 0] + lean.real * places[n, 2])
        points[n, 1] = middle + DETAIL * (places[n, 1] + lean.imag * places[n, 2])
        points[n, 2] = CEILING - places[n, 2]
    return points


@njit(cache=True, fastmath=True)
def _sort_into_bands(heights: np.ndarray, weight: float, bands: np.ndarray) -> None:
    for y in range(heights.shape[0]):
        for x in range(heights.shape[1]):
            if heights[y, x] > 0:
                lower = int(heights[y, x] > BANDS[1])
                share = min(1, max(0, (heights[y, x] - BANDS[lower]) / (BANDS[lower + 1] - BANDS[lower])))
                bands[lower, y, x] += weight * (1 - share)
                bands[lower + 1, y, x] += weight * share


@njit(cache=True, fastmath=True)
def _add_light(
    points: np.ndarray,
    normals: np.ndarray,
    heights: np.ndarray,
    towards: np.ndarray,
    halfway: np.ndarray,
    gloss: float,
    colour: np.ndarray,
    light: np.ndarray,
) -> None:
    """One lamp's, on each vertex that nothing higher shades."""
    for n in range(len(points)):
        x, y = max(0, min(len(heights) - 2, int(points[n, 0]))), max(0, min(len(heights) - 2, int(points[n, 1])))
        over = (heights[y, x] + heights[y + 1, x] + heights[y, x + 1] + heights[y + 1, x + 1]) / 4
        unshaded = max(0.15, min(1, 1.6 - 3 * (over - CEILING + points[n, 2])))
        facing = normals[n, 0] * towards[0] + normals[n, 1] * towards[1] + normals[n, 2] * towards[2]
        shine = normals[n, 0] * halfway[0] + normals[n, 1] * halfway[1] + normals[n, 2] * halfway[2]
        lit = unshaded * (max(0, facing + 0.15) / (towards[2] + 0.15) + 2 * gloss * max(0, min(1, shine)) ** 16)
        for part in range(3):
            light[n, part] += lit * colour[part]
