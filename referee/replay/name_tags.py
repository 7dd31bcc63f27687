"""Names on the hands in a picture, and the mark on the hand that is underneath."""

import math
from collections.abc import Sequence

import PIL.Image

from referee.replay.footage import Palm, Still
from referee.replay.palette import NIGHT, OUTCOMES, seat_colour
from referee.replay.sprites import lay, rounded, stacked, tag
from referee.replay.story import Seats, Story
from referee.video.frame import Image
from referee.video.opencv import cv2

REACH = 0.24  # of the picture's height: a name sits this far up the arm, clear of the fingers that decide
EDGE_PX = 8

Taken = tuple[int, int, int, int]
"""Left, top, width and height, in pixels."""


def with_names(still: Still, stills: Sequence[Still], story: Story, seats: Seats, top_px: int = EDGE_PX) -> Image:
    """The still with the story's hands named. `top_px` stay free of names."""
    picture, names = still.picture(), [hand.name for hand in story.hands]
    palms = [palm for palm in still.palms if palm.name in names]
    underneath = story.underneath if still.t >= story.first else None
    if underneath:
        # A hand that is covered is often lost from sight, and lies where it was last seen.
        seen = (palm for each in reversed(stills) if each.t <= still.t for palm in each.palms)
        lowest = next((palm for palm in seen if palm.name == underneath), None)
        palms = [*filter(None, [lowest]), *(palm for palm in palms if palm.name != underneath)]
    draw_names(picture, palms, seats, underneath, top_px)
    return picture


def draw_names(
    picture: Image, palms: Sequence[Palm], seats: Seats, underneath: str | None = None, top_px: int = EDGE_PX
) -> None:
    size, labels = (picture.shape[1], picture.shape[0]), list[tuple[PIL.Image.Image, Taken]]()
    if underneath and not any(palm.name == underneath for palm in palms):  # never seen, so it stands in a corner
        label = _label(underneath, seats, underneath=True)
        labels.append((label, (EDGE_PX, size[1] - label.height - EDGE_PX, *label.size)))
    for palm in palms:
        colour, label = seat_colour(palm.name, seats), _label(palm.name, seats, underneath=palm.name == underneath)
        left, top = _place(label.size, palm, size, top_px, [taken for _, taken in labels])
        labels.append((label, (left, top, *label.size)))
        cv2.line(picture, (palm.x, palm.y), (left + label.width // 2, top + label.height // 2), colour[::-1], 3)
        lay(picture, rounded(20, 20, 10, NIGHT), palm.x - 10, palm.y - 10)
        lay(picture, rounded(14, 14, 7, colour), palm.x - 7, palm.y - 7)
    for label, (left, top, _, _) in reversed(labels):
        lay(picture, label, left, top)


def _label(name: str, seats: Seats, *, underneath: bool) -> PIL.Image.Image:
    label = tag(name, seat_colour(name, seats))
    return stacked(label, tag("underneath", NIGHT, OUTCOMES["good"])) if underneath else label


def _place(
    label: tuple[int, int], palm: Palm, size: tuple[int, int], top_px: int, taken: Sequence[Taken]
) -> tuple[int, int]:
    """Up the arm, turned aside until it covers no other name."""
    for turn in (0, 0.6, -0.6, 1.2, -1.2, 1.8, -1.8, 2.4, -2.4, math.pi):
        left = round(palm.x + (REACH * size[1] + label[0] / 2) * math.cos(palm.outward + turn) - label[0] / 2)
        top = round(palm.y + (REACH * size[1] + label[1] / 2) * math.sin(palm.outward + turn) - label[1] / 2)
        left = min(max(EDGE_PX, left), size[0] - label[0] - EDGE_PX)
        top = min(max(top_px, top), size[1] - label[1] - EDGE_PX)
        if not any(-label[0] < left - x < w and -label[1] < top - y < h for x, y, w, h in taken):
            break
    return left, top
