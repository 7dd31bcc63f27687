"""Finds the pile in a picture of which nothing is known: it is where one card after another comes to lie."""

import math
from dataclasses import dataclass, replace
from itertools import cycle, islice

import numpy as np

from referee.rules.cards import JOKER, Card
from referee.setup import seating
from referee.setup.card import ZONE_WIDTH, around, top_view, zone_of
from referee.sight.faces import FaceReader
from referee.sight.networks import Networks
from referee.sight.rectifier import lies_clear
from referee.sight.sighting import Box, Face, Outline
from referee.sight.top_view import Plane, TopView
from referee.sight.view_search import PLAIN_RANKS, SAME_SIZE, is_sure
from referee.table import MIDDLE, Table
from referee.video.frame import Frame, Image
from referee.watch.geometry.plane_fit import PlaneFit
from referee.watch.geometry.slant import with_plane

LOOK_SECONDS = 0.25
GUESSES = ((0.09, 0), (0.08, 1.0), (0.14, 0), (0.055, 0), (0.125, 1.0), (0.05, 1.0), (0.22, 0), (0.035, 0))
"""Each is a card's width as a share of the picture's longer side, and the slant in radians."""
PLAINLY = 0.85
"""The probability from which a face that has no index to bear it out is taken for a card."""
OFF_THE_PILE = 0.9
"""Card widths from the middle of a heap from which a card is not on its pile."""
BESIDE = 2.4
"""Card widths within which a card belongs with another: it lies on it, or next to it in a row."""
NEARBY = 3.0
"""Card widths round the cards so far in which the next is sought at every look."""
PROVEN, PLACED, ROW = 2, 4, 9
"""So many cards show that a heap is the pile, where its middle is, and how far it reaches if some lie beside it."""
MARGIN = 1.2
"""Card widths from the middle of a row's outermost card to the zone's edge."""


@dataclass(frozen=True)
class Landing:
    """Where and when a card was first seen. The outline is in the picture's pixels."""

    t: float
    card: Card
    outline: Outline


class Heap:
    """Cards that lay together. A joker that was put aside is a heap of one."""

    def __init__(self, first: Landing, size: tuple[int, int]) -> None:
        self.landings = {first.card.rank: first}
        """By their rank alone, so that a card whose suit is misread does not pass for two."""
        self._size, self._side = size, max(size)
        self._fit = PlaneFit(first.outline.centre, self._side)
        self._fit.add(first.outline.corners)

    @property
    def top(self) -> TopView:
        return top_view(self._fit.plane, next(iter(self.landings.values())).outline.centre, self._side)

    @property
    def outlines(self) -> list[Outline]:
        """In the top view."""
        top = self.top
        return [Outline(top.from_picture(each.outline.corners)) for each in self.landings.values()]

    @property
    def card_width(self) -> float:
        return float(np.median([each.width for each in self.outlines]))

    @property
    def began(self) -> float:
        return min(each.t for each in self.landings.values())

    @property
    def proven(self) -> bool:
        return len(self.landings) >= PROVEN

    @property
    def placed(self) -> bool:
        """Whether more cards would change its zone little."""
        strays = _strays(np.array([each.centre for each in self.outlines]), self.card_width)
        return len(self.landings) >= (ROW if strays else PLACED)

    def takes(self, outline: Outline) -> bool:
        here, width = Outline(self.top.from_picture(outline.corners)), self.card_width
        beside = any(abs(here.centre - other.centre) < BESIDE * width for other in self.outlines)
        return beside and abs(math.log(here.width / width)) < 2 * SAME_SIZE

    def add(self, landing: Landing) -> None:
        if landing.card.rank not in self.landings:
            self.landings[landing.card.rank] = landing
            self._fit.add(landing.outline.corners)

    def table(self) -> Table:
        """The zone, the card's size and the slant. It has no seats."""
        (width, height), places = self._size, np.array([each.centre for each in self.outlines])
        pile = self.top.to_picture(_middle(places, self.card_width))
        fit = PlaneFit(pile, self._side)
        for each in self.landings.values():
            fit.add(each.outline.corners)
        top = top_view(fit.plane, pile, self._side)
        outlines = [Outline(top.from_picture(each.outline.corners)) for each in self.landings.values()]
        card = float(np.median([each.width for each in outlines]))
        offsets = np.array([each.centre for each in outlines]) - pile
        offsets *= _in_a_row(offsets, card)  # a pile's zone is not widened for a stray
        x, y = (max(ZONE_WIDTH / 2 * card, np.abs(part).max() + MARGIN * card) for part in (offsets.real, offsets.imag))
        table = seating.with_zone(Table(MIDDLE, ()), zone_of(Box(-x, -y, x, y), pile, top, width, height))
        return replace(with_plane(table, top.plane), card_width=round(card / width, 4))


class PileSearch:
    def __init__(self, networks: Networks) -> None:
        self._reader, self._guesses = FaceReader(None, networks), cycle(GUESSES)
        self._heaps: list[Heap] = []
        self._looked = -math.inf

    @property
    def pile(self) -> Heap | None:
        """The heap with the most cards. Of lone cards it is the latest, since the others may have been put aside."""
        most = max(self._heaps, key=lambda heap: len(heap.landings), default=None)
        return self._heaps[-1] if most and not most.proven else most

    def forget(self) -> None:
        self._heaps = []

    def see(self, frame: Frame) -> None:
        if 0 <= frame.t - self._looked < LOOK_SECONDS:
            return
        self._looked, picture, pile = frame.t, frame.picture, self.pile
        whole, side = Box(0, 0, *picture.shape[1::-1]), max(picture.shape[:2])
        found: list[tuple[Card, Outline]] = []
        if pile:
            so_far, width = Outline(np.array([each.centre for each in pile.outlines])).box, pile.card_width
            found += self._cards(picture, so_far.grown(NEARBY * width), width, pile.top)
        for share, slant in islice(self._guesses, 2 if not pile or self._has_only_plain_cards else not pile.proven):
            top = top_view(Plane.seen_at(slant), whole.centre, side)
            rough = self._outlines(picture, _in_view(whole, top), share * side, top)
            found += [card for outline in rough for card in self._looked_at_closely(picture, outline, side)]
        for card, outline in found:
            self._note(Landing(frame.t, card, outline), (picture.shape[1], picture.shape[0]))

    def _note(self, landing: Landing, size: tuple[int, int]) -> None:
        """A card that has lain elsewhere was not flipped here: a won pile is being carried off face up."""
        if any(each.card == landing.card for heap in self._heaps for each in heap.landings.values()):
            return
        if heap := next((heap for heap in self._heaps if heap.takes(landing.outline)), None):
            heap.add(landing)
            if not heap.proven:  # Another card of the same rank proves nothing, but it makes this heap the latest.
                self._heaps.remove(heap)
                self._heaps.append(heap)
        else:
            self._heaps.append(Heap(landing, size))

    def _outlines(self, picture: Image, region: Box, width: float, top: TopView) -> list[Outline]:
        faces = self._reader.find(picture, region, width, (), top)
        return [Outline(top.to_picture(face.outline.corners)) for face in faces if face.back < 0.5 < face.fits]

    def _looked_at_closely(self, picture: Image, rough: Outline, side: float) -> list[tuple[Card, Outline]]:
        """An outline from a guessed view is a poor one, but it gives the view in which to find a good one."""
        fit = PlaneFit(rough.centre, side)
        fit.add(rough.corners)
        top = top_view(fit.plane, rough.centre, side)
        return self._cards(picture, around(rough.centre, 1.5 * rough.width), rough.width, top)

    def _counts(self, face: Face, outline: Outline) -> bool:
        """Other things can pass for a face that no index bears out, and for any ace or joker.

        Such a face counts on a pile that is proven, or a row of cards would end at it. A joker beside the pile was put
        aside. Before that it counts only as an ace or a joker, with which a game may begin.
        """
        if is_sure(face):
            return True
        if not lies_clear(face) or face.reading.confidence * (1 - face.back) <= PLAINLY:
            return False
        if (pile := self.pile) and pile.proven:
            return face.reading.card != JOKER and pile.takes(outline)
        return face.reading.card.rank in PLAIN_RANKS and self._has_only_plain_cards

    @property
    def _has_only_plain_cards(self) -> bool:
        return all(rank in PLAIN_RANKS for heap in self._heaps for rank in heap.landings)

    def _cards(self, picture: Image, region: Box, width: float, top: TopView) -> list[tuple[Card, Outline]]:
        faces = self._reader.find(picture, region, width, (), top)
        found = ((face, Outline(top.to_picture(face.outline.corners))) for face in faces)
        return [(face.reading.card, outline) for face, outline in found if self._counts(face, outline)]


def _middle(places: np.ndarray, card_width: float) -> complex:
    """The median of a pile, which a stray card does not move, and the middle of a row."""
    return Outline(places).box.centre if _in_a_row(places, card_width) else _median(places)


def _in_a_row(places: np.ndarray, card_width: float) -> bool:
    return _strays(places, card_width) > max(1, len(places) / 5)


def _strays(places: np.ndarray, card_width: float) -> int:
    """How many lie beside the others, and not on them."""
    return int(np.count_nonzero(np.abs(places - _median(places)) > OFF_THE_PILE * card_width))


def _median(places: np.ndarray) -> complex:
    return complex(np.median(places.real), np.median(places.imag))


def _in_view(whole: Box, top: TopView) -> Box:
    """The part of the top view that is searched. The far end of a slanted table is too small to read."""
    return whole if top.matrix is None else around(whole.centre, max(whole.width, whole.height) / 2)
