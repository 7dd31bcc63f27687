"""One frame of a replay: the view around the pile, with names on the hands."""

import math
from collections.abc import Sequence

from referee.replay.palette import NIGHT, WHITE, seat_colour
from referee.replay.sprites import lay, rounded, tag
from referee.replay.story import Seats
from referee.video.frame import Image
from referee.video.opencv import cv2
from referee.video.ring import Box, Kept

REACH = 0.27  # of the view's height: a name sits this far up the arm, clear of the fingers that decide
EDGE_PX = 8


def view_around(kept: Kept, size: tuple[int, int], margin: float) -> Box:
    """The zone, `margin` times as large, in the shape of `size` and inside the frame."""
    (x, y, w, h), (width, height) = kept.zone, kept.size
    scale = min(margin * max(w * width / size[0], h * height / size[1]), width / size[0], height / size[1])
    wide, high = size[0] * scale / width, size[1] * scale / height
    return min(max(0, x + (w - wide) / 2), 1 - wide), min(max(0, y + (h - high) / 2), 1 - high), wide, high


def shot(
    kept: Kept,
    size: tuple[int, int],
    view: Box,
    seats: Seats,
    *,
    cards: bool = False,
    clear_px: int = EDGE_PX,
) -> Image:
    """`clear_px` at the top and bottom stay free of names."""
    picture = kept.picture(size, view)
    taken: list[tuple[int, int, int, int]] = []

    def in_view(x: float, y: float) -> tuple[float, float]:
        return (x - view[0]) / view[2] * size[0], (y - view[1]) / view[3] * size[1]

    for mark in sorted(kept.marks, key=lambda mark: mark.kind):  # cards first, so that names lie on top
        x, y = in_view(mark.x, mark.y)
        if not (0 <= x < size[0] and 0 <= y < size[1] and mark.label):
            continue
        if mark.kind == "card" and cards:
            label = tag(mark.label, NIGHT, WHITE, 14)
            lay(picture, label, round(x) + 12, round(y) - label.height - 6)
        elif mark.kind == "hand":
            colour = seat_colour(mark.label, seats)
            label = tag(mark.label, colour)
            seat = seats.get(mark.label)
            arm = in_view(*seat) if seat else (2 * x - size[0] / 2, 2 * y - size[1] / 2)
            left, top = _place(label.size, (x, y), math.atan2(arm[1] - y, arm[0] - x), size, clear_px, taken)
            taken.append((left, top, *label.size))
            end = (left + label.width // 2, top + label.height // 2)
            cv2.line(picture, (round(x), round(y)), end, colour[::-1], 2, cv2.LINE_AA)
            lay(picture, rounded(16, 16, 8, NIGHT), round(x) - 8, round(y) - 8)
            lay(picture, rounded(12, 12, 6, colour), round(x) - 6, round(y) - 6)
            lay(picture, label, left, top)
    return picture


def _place(
    label: tuple[int, int],
    hand: tuple[float, float],
    outward: float,
    size: tuple[int, int],
    clear_px: int,
    taken: Sequence[tuple[int, int, int, int]],
) -> tuple[int, int]:
    """Up the arm, turned aside until it covers no other name."""
    reach = REACH * size[1] / 2 + label[1]
    for turn in (0, 0.6, -0.6, 1.2, -1.2, 1.8, -1.8, 2.4, -2.4, math.pi):
        left = round(hand[0] + reach * math.cos(outward + turn) - label[0] / 2)
        top = round(hand[1] + reach * math.sin(outward + turn) - label[1] / 2)
        left = min(max(EDGE_PX, left), size[0] - label[0] - EDGE_PX)
        top = min(max(clear_px, top), size[1] - label[1] - clear_px)
        if not any(-label[0] < left - x < w and -label[1] < top - y < h for x, y, w, h in taken):
            break
    return left, top
