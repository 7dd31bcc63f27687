"""Lays sprites on a picture, with shadows and motion blur, and remembers what lies on top where."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from datasets.art.sprite import Sprite
from referee.video.frame import Image

Placement = np.ndarray
"""A 3×3 matrix from a sprite's pixels to the canvas's."""
Shadow = tuple[complex, float, float]
"""Offset, softness in pixels, and depth."""


@dataclass(frozen=True)
class Layer:
    """A sprite in its place, ready to be blended in."""

    region: tuple[slice, slice]
    colour: Image
    alpha: Image
    clear: Image
    """How much of what lies behind shows, through the sprite and its shadow."""


def placed(
    anchor: tuple[float, float], at: complex, angle: float, scale: float, stretch: tuple[float, float] = (1, 1)
) -> Placement:
    """Puts the sprite's `anchor` at `at` (x + yj), turned clockwise by `angle` radians."""
    cos, sin = scale * math.cos(angle), scale * math.sin(angle)
    a, b, c, d = cos * stretch[0], -sin * stretch[1], sin * stretch[0], cos * stretch[1]
    x, y = anchor
    return np.array([[a, b, at.real - a * x - b * y], [c, d, at.imag - c * x - d * y], [0, 0, 1]])


def slanted(centre: complex, tilt: float, towards: float, distance: float) -> Placement:
    """The table as a camera sees it from `distance` pixels away, `tilt` radians off the vertical."""
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, math.sin(tilt) / distance, 1]])
    return np.asarray(placed((0, 0), centre, towards, 1) @ lean @ placed((centre.real, centre.imag), 0, -towards, 1))


def project(placement: Placement, point: tuple[float, float]) -> complex:
    x, y, w = placement @ (point[0], point[1], 1)
    return complex(x / w, y / w)


class Canvas:
    def __init__(self, table: Image) -> None:
        self.picture = table
        self.owners: Image = np.zeros(table.shape[:2], np.uint8)

    def lay(
        self,
        sprite: Sprite,
        placement: Placement,
        owner: int = 0,
        *,
        light: float = 1,
        smear: complex = 0,
        shadow: Shadow | None = None,
    ) -> None:
        """`smear` is how far it moves during the exposure."""
        self.blend(layer_of(sprite, placement, self.owners.shape, smear, shadow), owner, light)

    def blend(self, layer: Layer | None, owner: int = 0, light: float = 1) -> None:
        if layer:
            region = self.picture[layer.region]
            region[:] = cv2.addWeighted(cv2.multiply(region, layer.clear, scale=1 / 255), 1, layer.colour, light, 0)
        if layer and owner:
            self.owners[layer.region][layer.alpha > 115] = owner


def layer_of(
    sprite: Sprite, placement: Placement, shape: tuple[int, ...], smear: complex, shadow: Shadow | None
) -> Layer | None:
    """None where the sprite lies outside a picture of that shape."""
    box = np.array([[0, sprite.width, sprite.width, 0], [0, 0, sprite.height, sprite.height], [1, 1, 1, 1]])
    outline = placement @ box
    outline = outline[:2] / np.maximum(outline[2], 0.05)
    margin = 2 + abs(smear) / 2 + (abs(shadow[0]) + shadow[1] if shadow else 0)
    height, width = shape[:2]
    left, top = max(0, int(outline[0].min() - margin)), max(0, int(outline[1].min() - margin))
    right, bottom = min(width, int(outline[0].max() + margin)), min(height, int(outline[1].max() + margin))
    if right - left < 2 or bottom - top < 2:
        return None
    scale = abs(project(placement, (sprite.width, 0)) - project(placement, (0, 0))) / sprite.width
    halvings = min(3, max(0, math.floor(math.log2(1.25 / max(scale, 1e-3)))))
    grow = 2**halvings
    to_region = placed((left, top), 0, 0, 1) @ placement @ placed((-0.5, -0.5), -0.5 - 0.5j, 0, grow)
    layer = cv2.warpPerspective(sprite.level(halvings), to_region, (right - left, bottom - top))
    if abs(smear) > 1:
        layer = smeared(layer, smear)
    alpha = cv2.extractChannel(layer, 3)
    clear = cv2.bitwise_not(alpha)
    if shadow:
        offset, softness, depth = shadow
        shift = np.array([[1, 0, offset.real], [0, 1, offset.imag]])
        cast = cv2.warpAffine(alpha, shift, alpha.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        cast = cv2.blur(cast, (round(softness) | 1, round(softness) | 1))
        clear = cv2.multiply(clear, cv2.convertScaleAbs(cast, alpha=-depth, beta=255), scale=1 / 255)
    colour, clear = cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), cv2.cvtColor(clear, cv2.COLOR_GRAY2BGR)
    return Layer((slice(top, bottom), slice(left, right)), colour, alpha, clear)


def smeared(picture: Image, path: complex) -> Image:
    """Motion blur along `path` pixels, by blending ever closer pairs of shifted copies."""
    size = picture.shape[1::-1]
    step = path / 4
    while True:
        ahead, behind = (
            cv2.warpAffine(picture, np.array([[1, 0, s.real], [0, 1, s.imag]]), size, borderMode=cv2.BORDER_REPLICATE)
            for s in (step, -step)
        )
        picture = cv2.addWeighted(ahead, 0.5, behind, 0.5, 0)
        step /= 2
        if abs(step) < max(0.5, abs(path) / 40):
            return picture
