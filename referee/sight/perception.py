"""Looks at one table frame after frame: finds its scale, and looks again only at what has changed."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from referee.sight.faces import FaceReader
from referee.sight.labels import JUST_LANDED, VIEW_GROWTH, VIEW_HEIGHT, VIEW_WIDTH, Surface
from referee.sight.networks import Networks
from referee.sight.rectifier import Rectifier
from referee.sight.scale import Scale
from referee.sight.segmenter import cell_colours, view_of
from referee.sight.sighting import Box, Face, Hand, Outline, Segmentation, Sighting
from referee.sight.touch import TouchSense
from referee.sight.view_search import ViewSearch
from referee.video.frame import Image

LEAST_VIEW = 32
"""The view has at least this many pixels, so that even a zone too small for any card has a picture."""
USUAL_ZONE = 3.3
"""Card widths across a zone, for as long as no card has been seen."""
ZONE_SLACK = 0.5
"""Card widths beyond the zone in which cards are sought: one may land half outside."""
MARGIN = 0.45
"""Card widths around the cards that the card detector is shown."""
LARGEST_REGION = 10
"""The card detector's region is at most this many card widths across, which bounds its work on tiny cards."""
NEAR = 2.3
"""Card widths from the zone's middle within which a hand is in play, and the top view had better stay as it is."""
REACH = 0.8
"""Card widths outside the zone from which a palm can touch the pile, so that the touch network must look."""
STIR = 0.045
"""A cell has changed when its brightness moved by this share of the brightest part's."""
AFAR_SECONDS = 0.06
"""The least time between two looks while all that stirs is far from the pile."""
SWEEP_EVERY = 15
"""While no card is found, the whole zone is searched once in this many looks, for what the segmenter missed."""


class Perception:
    def __init__(
        self,
        rectifier_for: Callable[[int, int], Rectifier],
        card_width: float | None,
        mirrored: bool | None,
        networks: Networks,
    ) -> None:
        """`rectifier_for` is given each new width and height of picture. `card_width` is a fraction of the width."""
        self._segmenter, self._faces = networks.segmenter, FaceReader(mirrored, networks)
        self._touch, self._stirred = TouchSense(networks.touch), 0.0
        self._outlined: Segmentation | None = None
        self._rectifier_for, self._card_share = rectifier_for, card_width
        self._shape: tuple[int, ...] = ()
        self._last: Sighting | None = None
        self._settled = False

    @property
    def mirrored(self) -> bool:
        return self._faces.mirrored

    def look(self, picture: Image, t: float) -> Sighting:
        """What the picture shows. If nothing has changed for a moment, it is the same object as the last time."""
        if picture.shape != self._shape:
            self._start(picture)
        top, last = self._rectifier.top, self._last
        if last and last.top is not top:
            self._zone, self._outlined = self._rectifier.zone(self._scale.card_width), None
            last = replace(last, faces=()) if last.top.plane != top.plane else last
        view = self._view()
        small = view_of(picture, view, top)
        self._touch.remember(t, small)
        still = False
        if last and last.top is top and last.segmentation.view == view:
            stirred = _stirred(cell_colours(small), last.segmentation.colours)
            still = not stirred.any()
            if not still and 0 <= t - self._stirred < AFAR_SECONDS and self._all_afar(stirred, last.segmentation):
                return last
        if not still:
            self._segmented, self._stirred = self._segmenter.segment(small, view, top), t
        segmentation = self._segmented
        # That a hand has stopped dead shows only in the frames after it, in which nothing stirs.
        hands = [*filter(self._in_play, segmentation.hands)] if 0 <= t - self._stirred < JUST_LANDED else []
        felt = self._touch.felt(segmentation, hands, self._scale.card_width) if hands else segmentation
        if last and still and self._settled:
            self._last = replace(last, segmentation=felt) if hands else last
            return self._last
        earlier = last.faces if last else ()
        # The first still frame is read once more, since it is the first that is sharp.
        faces, self._settled = self._look_for_faces(picture, segmentation, earlier, still), still
        self._last = Sighting(felt, faces, self._zone, self._scale.card_width)
        cards = self._search.credible(faces, self._scale.card_width)
        self._scale.measure(segmentation, [face for face in cards if face not in earlier])
        self._rectifier.measure([face for face in cards if face in earlier], quiet=not self._hand_near(segmentation))
        if outline := self._search.other_card(picture, faces, still):
            self._rectifier.begin_with(outline.corners)
            self._scale.begin_with(Outline(self._rectifier.top.from_picture(outline.corners)).width)
        return self._last

    def look_around(self, picture: Image, earlier: tuple[Face, ...]) -> tuple[Face, ...]:
        """The cards far beyond the zone too, at ten times the cost. `look` must have seen a picture of this size."""
        width, middle = self._scale.card_width, self._zone.centre
        region = Box(middle.real, middle.imag, middle.real, middle.imag).grown(LARGEST_REGION * width / 2)
        return self._faces.find(picture, region, width, earlier, self._rectifier.top)

    def _start(self, picture: Image) -> None:
        height, width = picture.shape[:2]
        self._shape, self._rectifier = picture.shape, self._rectifier_for(width, height)
        zone = self._rectifier.pictured_zone
        usual = (zone.width + zone.height) / 2 / USUAL_ZONE
        self._scale = Scale(self._card_share * width if self._card_share else usual)
        self._search = ViewSearch(self._faces, zone, self._scale.card_width, max(width, height))
        self._zone = self._rectifier.zone(self._scale.card_width)
        self._last, self._settled, self._misses = None, False, 0
        self._outlined = None

    def _hand_near(self, segmentation: Segmentation) -> bool:
        return any(abs(hand.palm - self._zone.centre) < NEAR * self._scale.card_width for hand in segmentation.hands)

    def _all_afar(self, stirred: np.ndarray, segmentation: Segmentation) -> bool:
        """Whether neither a hand nor any of those cells is near the pile."""
        if self._hand_near(segmentation) or any(map(self._in_play, segmentation.hands)):
            return False
        return bool(np.abs(segmentation.places()[stirred] - self._zone.centre).min() >= NEAR * self._scale.card_width)

    def _in_play(self, hand: Hand) -> bool:
        """Whether the hand's palm may be over the zone's cards, at any height at which it can matter."""
        width, lean = self._scale.card_width, self._rectifier.top.plane.lean
        return any(self._zone.grown(REACH * width).holds(hand.palm - lean * height * width) for height in (0, 1))

    def _view(self) -> Box:
        width, lean = self._scale.card_width, self._rectifier.top.plane.lean
        side = max(VIEW_WIDTH * width, 1.1 * max(self._zone.width, self._zone.height), LEAST_VIEW)
        side, middle = side + VIEW_GROWTH * abs(lean) * width, self._zone.centre + VIEW_HEIGHT * lean * width
        x, y = round(middle.real), round(middle.imag)
        return Box(x, y, x, y).grown(round(side / 2))

    def _look_for_faces(
        self, picture: Image, segmentation: Segmentation, earlier: tuple[Face, ...], still: bool
    ) -> tuple[Face, ...]:
        self._misses = 0 if earlier else self._misses + 1
        sweep = still or self._misses % SWEEP_EVERY == SWEEP_EVERY - 1
        width = self._scale.width_to_seek(segmentation, doubted=sweep and not earlier)
        reach, places = self._zone.grown(ZONE_SLACK * width), segmentation.places()
        cards = (segmentation.surfaces == Surface.FACE) & segmentation.inside(reach)
        cards |= (segmentation.surfaces == Surface.BACK) & segmentation.inside(self._zone.grown(-self._zone.width / 4))
        for face in earlier:
            cards |= face.outline.holds(places)
        region = reach
        if not sweep:
            then, at = self._outlined, places[cards]
            fresh = not then or then.view != segmentation.view
            if not len(at) or not (fresh or (then and _stirred(segmentation.colours, then.colours)[cards].any())):
                return earlier if len(at) else ()
            region = Box(at.real.min(), at.imag.min(), at.real.max(), at.imag.max()).grown(MARGIN * width)
        self._outlined = segmentation
        width = max(width, max(region.width, region.height) / LARGEST_REGION)
        faces = self._faces.find(picture, region, width, earlier, self._rectifier.top)
        return tuple(face for face in faces if reach.grown(MARGIN * width).holds(face.outline.centre))


def _stirred(now: Image, then: Image) -> np.ndarray:
    blue, green, red = cv2.split(cv2.absdiff(now, then))
    return np.asarray(cv2.max(cv2.max(blue, green), red) > max(3, STIR * float(now.max())))
