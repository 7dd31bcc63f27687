"""Draws textured triangles with a depth test. It is compiled, and needs no screen, driver or GPU."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit

from referee.video.frame import Image

NEAREST = 0.6
"""Card widths from the lens within which nothing is drawn."""


@dataclass(frozen=True)
class Skin:
    """What a mesh keeps in every pose."""

    triangles: np.ndarray
    texels: np.ndarray
    """Each vertex's place in the texture."""
    texture: Image
    """BGRA. Nothing is drawn where it is less than half opaque."""
    tint: np.ndarray
    """Each vertex's."""
    gloss: float = 0


@dataclass(frozen=True)
class Body:
    """A mesh in one pose. Places are x, y and the height, in card widths."""

    skin: Skin
    places: np.ndarray
    normals: np.ndarray | None
    """None for a cut-out, whose shading is in its picture."""
    winding: int = 0
    """The sign of the area of a triangle that faces the lens, or 0 to draw both sides."""


@njit(cache=True, fastmath=True)
def projected(places: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Pixels with their depth, through a 3×4 matrix."""
    points = np.empty_like(places)
    for n in range(len(places)):
        for k in range(3):
            points[n, k] = matrix[k, 0] * places[n, 0] + matrix[k, 1] * places[n, 1] + matrix[k, 2] * places[n, 2]
            points[n, k] += matrix[k, 3]
        points[n, 0] /= max(points[n, 2], 0.05)
        points[n, 1] /= max(points[n, 2], 0.05)
    return points


@njit(cache=True, fastmath=True, error_model="numpy")
def draw(
    points: np.ndarray,
    shades: np.ndarray,
    triangles: np.ndarray,
    texels: np.ndarray,
    texture: np.ndarray,
    winding: int,
    owner: int,
    depths: np.ndarray,
    colours: np.ndarray,
    owners: np.ndarray,
) -> None:
    """`points` are pixels with their depth. With empty `colours`, it only fills in the depths."""
    rows, columns = depths.shape
    last_v, last_u, painting = texture.shape[0] - 1, texture.shape[1] - 1, len(colours) > 0
    for n in range(len(triangles)):
        a, b, c = np.uint32(triangles[n, 0]), np.uint32(triangles[n, 1]), np.uint32(triangles[n, 2])
        ax, ay, bx, by, cx, cy = points[a, 0], points[a, 1], points[b, 0], points[b, 1], points[c, 0], points[c, 1]
        left, right = max(0, int(np.ceil(min(ax, bx, cx)))), min(columns - 1, int(np.floor(max(ax, bx, cx))))
        top, bottom = max(0, int(np.ceil(min(ay, by, cy)))), min(rows - 1, int(np.floor(max(ay, by, cy))))
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        if (left > right) | (top > bottom) | (area * winding < 0) | (area == 0):
            continue
        if min(points[a, 2], points[b, 2], points[c, 2]) < NEAREST:
            continue
        # The shares of the second and the third vertex in a pixel, and by how much they grow along a row.
        q_x, q_y, r_x, r_y = (cy - ay) / area, (ax - cx) / area, (ay - by) / area, (bx - ax) / area
        depth, u, v = _slopes(points, a, b, c, 2), _slopes(texels, a, b, c, 0), _slopes(texels, a, b, c, 1)
        blue, green, red = _slopes(shades, a, b, c, 0), _slopes(shades, a, b, c, 1), _slopes(shades, a, b, c, 2)
        for row in range(top, bottom + 1):
            dx, dy, y = np.float32(left) - ax, np.float32(row) - ay, np.uint32(row)
            q_0, r_0 = dx * q_x + dy * q_y, dx * r_x + dy * r_y
            first, last = _narrowed(np.float32(0), np.float32(right - left), q_0, q_x)
            first, last = _narrowed(first, last, r_0, r_x)
            first, last = _narrowed(first, last, np.float32(1) - q_0 - r_0, -q_x - r_x)
            for step in range(int(np.ceil(first)), int(np.floor(last)) + 1):
                q, r, x = q_0 + np.float32(step) * q_x, r_0 + np.float32(step) * r_x, np.uint32(left + step)
                if _at(depth, q, r) >= depths[y, x]:
                    continue
                across = np.uint32(max(0, min(last_u, int(_at(u, q, r)))))
                down = np.uint32(max(0, min(last_v, int(_at(v, q, r)))))
                if texture[down, across, 3] < 128:
                    continue
                depths[y, x] = _at(depth, q, r)
                if painting:
                    owners[y, x] = owner
                    colours[y, x, 0] = min(255, int(np.float32(texture[down, across, 0]) * _at(blue, q, r)))
                    colours[y, x, 1] = min(255, int(np.float32(texture[down, across, 1]) * _at(green, q, r)))
                    colours[y, x, 2] = min(255, int(np.float32(texture[down, across, 2]) * _at(red, q, r)))


@njit(inline="always")
def _slopes(values: np.ndarray, a: Any, b: Any, c: Any, part: int) -> tuple[Any, Any, Any]:
    return values[a, part], values[b, part] - values[a, part], values[c, part] - values[a, part]


@njit(inline="always")
def _at(slopes: tuple[Any, Any, Any], q: Any, r: Any) -> Any:
    return slopes[0] + q * slopes[1] + r * slopes[2]


@njit(inline="always")
def _narrowed(first: Any, last: Any, share: Any, growth: Any) -> tuple[Any, Any]:
    """The steps along a row, without those at which this share is negative."""
    crossing = max(np.float32(-1e4), min(np.float32(1e4), -(share + np.float32(1e-4)) / (growth + np.float32(1e-12))))
    return (max(first, crossing), last) if growth >= 0 else (first, min(last, crossing))
