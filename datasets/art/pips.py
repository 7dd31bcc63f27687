"""The four suit signs and the joker's star, in the range of shapes that printers use."""

import cv2
import numpy as np

from datasets.art.ink import Ink, trimmed
from datasets.rng import Rng

SIZE = 100


def drawn_pips(rng: Rng) -> dict[str, Ink]:
    return {"S": _spade(rng), "H": trimmed(_heart(rng)), "D": _diamond(rng), "C": _club(rng)}


def star(rng: Rng) -> Ink:
    angle = np.arange(10) * np.pi / 5
    reach = np.tile([0.5, rng.uniform(0.18, 0.26)], 5)
    ink = _filled(np.stack([0.5 + reach * np.sin(angle), 0.5 - reach * np.cos(angle)], 1))
    centre, ring = (SIZE * 3 // 4, SIZE * 3 // 4), rng.random()
    if ring < 0.3:
        ink = cv2.subtract(cv2.circle(np.zeros_like(ink), centre, SIZE * 6 // 10, (255,), -1), ink)
    elif ring < 0.5:
        cv2.circle(ink, centre, SIZE * 6 // 10, (255,), 8)
    return trimmed(ink)


def _filled(outline: np.ndarray, page: Ink | None = None) -> Ink:
    page = np.zeros((SIZE * 3 // 2, SIZE * 3 // 2), np.uint8) if page is None else page
    return cv2.fillPoly(page, [((outline + 0.25) * SIZE).round().astype(np.int32)], (255,), cv2.LINE_AA)


def _heart_outline(rng: Rng) -> np.ndarray:
    cleft, shoulder = rng.uniform(0.14, 0.3), rng.uniform(0.24, 0.32)
    lobe = _curve((0.5, cleft), (0.58, -0.08), (1, -0.08), (1, shoulder))
    flank = _curve((1, shoulder), (1, 0.52), (rng.uniform(0.58, 0.76), rng.uniform(0.66, 0.8)), (0.5, 1))
    return _both_sides(np.vstack([lobe, flank]))


def _heart(rng: Rng) -> Ink:
    return _filled(_heart_outline(rng))


def _spade(rng: Rng) -> Ink:
    blade = rng.uniform(0.76, 0.87)
    return trimmed(_filled(_stem(rng), _filled(_heart_outline(rng) * (1, -blade) + (0, blade))))


def _diamond(rng: Rng) -> Ink:
    angle, hollow = np.linspace(0, 2 * np.pi, 65), rng.uniform(2, 2.7)
    sides = np.stack([np.cos(angle), np.sin(angle)], 1)
    return trimmed(_filled(0.5 + 0.5 * np.sign(sides) * np.abs(sides) ** hollow))


def _club(rng: Rng) -> Ink:
    leaf, low = rng.uniform(0.205, 0.275), rng.uniform(0.54, 0.62)
    ink = _filled(_stem(rng))
    for x, y in ((0.5, leaf), (leaf, low), (1 - leaf, low)):
        centre = (round((x + 0.25) * SIZE), round((y + 0.25) * SIZE))
        cv2.circle(ink, centre, round(leaf * SIZE), (255,), -1, cv2.LINE_AA)
        cv2.line(ink, centre, (SIZE * 3 // 4, round((low + 0.22) * SIZE)), (255,), rng.randint(8, 16))
    return trimmed(ink)


def _stem(rng: Rng) -> np.ndarray:
    foot = rng.uniform(0.1, 0.24)
    return _both_sides(_curve((0.53, 0.5), (0.53, 0.8), (0.55, 0.92), (0.5 + foot, 1)))


def _both_sides(right: np.ndarray) -> np.ndarray:
    return np.vstack([right, right[::-1] * (-1, 1) + (1, 0)])


def _curve(*points: tuple[float, float]) -> np.ndarray:
    t = np.linspace(0, 1, 14)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return np.asarray(weights @ np.array(points))
