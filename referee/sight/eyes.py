"""Looks at one table frame after frame: finds its scale, and looks again only at what has changed."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from referee.sight.crops import likeness
from referee.sight.finder import BEST_STEP, Finder
from referee.sight.labels import SURVEY_SIZE, SURVEY_STRIDE, Surface
from referee.sight.reader import Reader
from referee.sight.scale import Scale
from referee.sight.sighting import Box, Index, Sighting, Spot, Survey
from referee.sight.surveyor import Surveyor, view_of
from referee.sight.taught import Lesson
from referee.video.frame import Picture

VIEW_WIDTH = 6.0
"""Card widths across the surveyor's view: the pile, and room to see a hand come."""
LEAST_VIEW = 32
"""Pixels, so that even a zone too small for any card has a picture."""
USUAL_ZONE = 3.3
"""Card widths across a zone, for as long as no card has been seen."""
ZONE_SLACK = 0.9
"""Card widths beyond the zone in which indices are read: a card may land half outside."""
STIR = 0.045
"""A cell has changed when its brightness moved by this share of the brightest part's."""
MOST_INDICES = 20
SWEEP_EVERY = 20
"""Looks at a changing table between two readings of the whole zone, which find the cards that the surveyor missed."""
MIRROR_EVIDENCE = 4.0
"""So many clear readings more one way round than the other settle whether the picture is mirrored."""


class Eyes:
    def __init__(
        self,
        zone: Box,
        card_width: float | None = None,
        mirrored: bool | None = None,
        models: Path | None = None,
        lessons: Sequence[Lesson] = (),
    ) -> None:
        """The zone and the card's width are fractions of the frame."""
        self._surveyor, self._finder, self._reader = Surveyor(models), Finder(models), Reader(models, lessons)
        self._zone_shares, self._card_share = zone, card_width
        self._mirroring = 0.0 if mirrored is None else MIRROR_EVIDENCE * (1 if mirrored else -1)
        self._shape: tuple[int, ...] = ()
        self._last: Sighting | None = None
        self._surveyed: Picture
        self._swept: bool

    @property
    def mirrored(self) -> bool:
        return self._mirroring > MIRROR_EVIDENCE / 8

    def look(self, picture: Picture) -> Sighting:
        if picture.shape != self._shape:
            self._start(picture)
        view = self._view()
        small = view_of(picture, view)
        coarse = cv2.resize(small, None, fx=1 / SURVEY_STRIDE, fy=1 / SURVEY_STRIDE, interpolation=cv2.INTER_AREA)
        if self._last and self._last.survey.view == view and not _stirred(coarse, self._surveyed).any():
            if self._swept:
                return self._last
            survey, self._since_sweep = self._last.survey, SWEEP_EVERY
        else:
            survey, self._surveyed, self._swept = self._surveyor.survey(small, view), coarse, False
        self._last = Sighting(survey, self._indices(picture, survey, coarse), self._zone, self._scale.card_width)
        self._scale.measure(survey, self._last.indices)
        return self._last

    def _start(self, picture: Picture) -> None:
        height, width = picture.shape[:2]
        shares = self._zone_shares
        self._shape = picture.shape
        self._zone = Box(shares.left * width, shares.top * height, shares.right * width, shares.bottom * height)
        usual = (self._zone.width + self._zone.height) / 2 / USUAL_ZONE
        self._scale = Scale(self._card_share * width if self._card_share else usual)
        self._last = None
        self._surveyed = self._read = np.zeros((SURVEY_SIZE // SURVEY_STRIDE,) * 2 + (3,), np.uint8)
        self._known: list[tuple[Index, Picture]] = []
        self._since_sweep, self._swept = SWEEP_EVERY, False

    def _view(self) -> Box:
        side = max(VIEW_WIDTH * self._scale.card_width, 1.1 * max(self._zone.width, self._zone.height), LEAST_VIEW)
        x, y = round(self._zone.centre.real), round(self._zone.centre.imag)
        return Box(x, y, x, y).grown(round(side / 2))

    def _indices(self, picture: Picture, survey: Survey, coarse: Picture) -> tuple[Index, ...]:
        reach = self._zone.grown(ZONE_SLACK * self._scale.card_width)
        self._since_sweep += 1
        if self._since_sweep > SWEEP_EVERY:
            region, self._since_sweep, self._swept = reach, 0, not self._last or self._last.survey is survey
        else:
            faces = cv2.dilate((survey.surfaces == Surface.FACE).astype(np.uint8), np.ones((3, 3), np.uint8))
            places = survey.places()[_stirred(coarse, self._read) & (faces > 0) & survey.inside(reach)]
            if not len(places):
                self._known = [known for known in self._known if _unchanged(picture, *known)]
                return tuple(index for index, _ in self._known)
            region = Box(places.real.min(), places.imag.min(), places.real.max(), places.imag.max())
            region = region.grown(0.3 * self._scale.card_width)
        self._read = coarse
        kept = [known for known in self._known if _unchanged(picture, *known)]
        spots = [
            (spot, score)
            for spot, score in self._finder.find(picture, region, min(2, BEST_STEP / self._scale.step), MOST_INDICES)
            if all(index.spot.apart(spot) > 0.6 for index, _ in kept)
        ]
        fresh = _distinct(self._named(picture, spots), [index for index, _ in kept])
        self._known = kept + [(index, likeness(picture, index.spot)) for index in fresh]
        return tuple(index for index, _ in self._known)

    def _named(self, picture: Picture, spots: list[tuple[Spot, float]]) -> list[Index]:
        if abs(self._mirroring) >= MIRROR_EVIDENCE:
            return self._reader.read(picture, spots, self.mirrored)
        plain, flipped = (self._reader.read(picture, spots, mirrored) for mirrored in (False, True))
        for one_way, other_way in zip(plain, flipped, strict=True):
            self._mirroring += one_way.found * float(other_way.ranks[:-1].max() ** 4 - one_way.ranks[:-1].max() ** 4)
        return flipped if self.mirrored else plain


def _stirred(now: Picture, then: Picture) -> Picture:
    return np.asarray(cv2.absdiff(now, then).max(axis=2) > max(3, STIR * float(now.max())))


def _distinct(fresh: list[Index], kept: list[Index]) -> list[Index]:
    """The fresh readings that are indices at all, one for each place."""
    taken: list[Index] = []
    for index in sorted(fresh, key=lambda index: -index.confidence * index.found):
        others = (other for other in kept + taken if other.confidence > index.confidence - 0.2)
        alone = all(abs(other.spot.rank_at - index.spot.rank_at) > 0.5 * other.spot.step for other in others)
        if alone and index.ranks.sum() > 0.3:
            taken.append(index)
    return taken


def _unchanged(picture: Picture, index: Index, earlier: Picture) -> bool:
    return float(likeness(picture, index.spot) @ earlier) > 0.975
