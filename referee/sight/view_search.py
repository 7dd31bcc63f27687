"""Finds a card that the top view in use can't show, because the camera's slant or the cards' size is not known yet."""

import math
from collections.abc import Sequence
from itertools import cycle, islice

from referee.sight.faces import FaceReader
from referee.sight.rectifier import lies_clear
from referee.sight.sighting import Box, Face, Outline
from referee.sight.top_view import Plane, TopView
from referee.video.frame import Image

GUESSES = ((60, 1.0), (60, 0.62), (0, 0.9))
"""Each guess is a slant in degrees off vertical, and the cards' size against what the zone suggests."""
WIDE_ZONES = ((0, 0.5), (0, 0.28))
"""These guesses are for zones of up to about 16 card widths. They cost the most, so only a still picture gets them."""
EVERY = 2
"""One guess is tried in this many looks that find no sure card."""
PROVEN_BY = 3
"""So many different cards that are surely read show that the view in use is good."""
REACH = 2.4
"""Cards are sought within this many card widths of the zone's middle, unless the zone reaches farther."""
SAME_SIZE = 0.25
"""Two cards are of the same size if the log of the ratio of their widths is within this."""
PLAIN_RANKS = ("A", "JOKER")
"""A part of another card, or something that is no card, can pass for these."""


class ViewSearch:
    def __init__(self, reader: FaceReader, zone: Box, card_width: float, side: float) -> None:
        """`zone` and `card_width` are what the table file suggests, and `side` is the picture's longer one."""
        self._reader, self._zone, self._width, self._side = reader, zone, card_width, side
        self._guesses, self._misses = cycle(GUESSES), 0
        self._read: set[str] = set()

    def other_card(self, picture: Image, found: Sequence[Face], still: bool) -> Outline | None:
        """The outline, in the picture's pixels, of a card that another view shows. `found` is what this view shows."""
        names = {str(face.reading.card) for face in found if is_sure(face)}
        self._read |= names
        if names or len(self._read) >= PROVEN_BY:
            return None
        self._misses += 1
        guesses = (*GUESSES, *WIDE_ZONES) if still else islice(self._guesses, self._misses % EVERY == 0)
        return next(filter(None, (self._seek(picture, *guess) for guess in guesses)), None)

    def credible(self, found: Sequence[Face], card_width: float) -> list[Face]:
        """The faces worth measuring. Once a card has been surely read, a doubtful face of another size is no card."""
        return [
            face
            for face in found
            if not self._read or abs(math.log(face.outline.width / card_width)) < SAME_SIZE or is_sure(face)
        ]

    def _seek(self, picture: Image, degrees: float, size: float) -> Outline | None:
        plane, pile, width = Plane.seen_at(math.radians(degrees)), self._zone.centre, size * self._width
        top = TopView(plane.matrix(pile, self._side), plane, pile, self._side)
        region = Box(pile.real, pile.imag, pile.real, pile.imag).grown(REACH * width)
        region = self._zone.grown(width / 2) if not degrees and self._zone.width > region.width else region
        sure = filter(is_sure, self._reader.find(picture, region, width, (), top))
        return next((Outline(top.to_picture(face.outline.corners)) for face in sure), None)


def is_sure(face: Face) -> bool:
    """Whether the face and its indices give the same rank, or the face alone leaves no doubt."""
    whole, index = face.whole, face.by_index
    agreed = index is not None and float(whole.ranks @ index.ranks) > 0.8
    alone = whole.agreement(whole) > 0.9 and whole.card.rank not in PLAIN_RANKS
    return (agreed or alone) and lies_clear(face) and face.back < 0.5
