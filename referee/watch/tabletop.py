"""Remembers the table under the arms: where cards lie, and what has changed since the last flip."""

from collections import deque

import cv2
import numpy as np

from referee.sight.labels import Surface
from referee.sight.sighting import Box, Sighting, Survey
from referee.video.frame import Picture

CHANGED = 0.09
"""A pixel has changed when its brightness against its surroundings moved by this share. Shadows move it less."""
SETTLING = 0.1
"""Seconds after a flip in which the card may still creep."""
BESIDE = 1.1
"""Card widths from a card's middle beyond which a short push doesn't bring it."""
PILE_REACH = 1.9
"""Card widths from the newest card within which face-up cards are the pile."""


class Tabletop:
    def __init__(self, t: float, sighting: Sighting, keep_pile: bool) -> None:
        """With `keep_pile` the faces in the zone are the game's pile, and else they are clutter."""
        survey = sighting.survey
        self._sighting, self.settled = sighting, t
        self._under = np.where(survey.surfaces == Surface.ARM, Surface.TABLE, survey.surfaces).astype(np.uint8)
        self._clutter = (self._under == Surface.FACE) & (not keep_pile)
        pile = survey.places()[(self._under == Surface.FACE) & survey.inside(sighting.zone)]
        middle = complex(pile.mean()) if keep_pile and len(pile) else sighting.zone.centre
        self._before = _detail(survey.grey)
        self._known = np.zeros_like(self._before, np.uint8)
        self._clear, self._lenient_until = self._known > 0, t
        self._changed = np.zeros_like(self._clutter)
        self._middles: deque[tuple[float, complex]] = deque([(t, middle)], maxlen=300)
        self._last_detail, self.still_since = self._before.copy(), t
        """Since when no face-up card in the zone has moved."""
        self.card_brought = t
        """When a card was last seen too far from the top card to be that card, pushed."""

    def see(self, t: float, sighting: Sighting, top_card: complex | None) -> None:
        survey, earlier = sighting.survey, self._sighting.survey
        if survey.view != earlier.view:
            self._move_view(earlier, survey)
        self._sighting = sighting
        if survey is earlier and self._known.any():
            return
        arms = survey.surfaces == Surface.ARM
        self._under[~arms] = survey.surfaces[~arms]
        self._clutter &= self._under == Surface.FACE
        clear = cv2.dilate(arms.astype(np.uint8), np.ones((3, 3), np.uint8)) == 0
        detail = _detail(survey.grey)
        if t <= self._lenient_until:
            self._known[:] = 0
        self._clear = _enlarged(clear, detail)
        unknown = self._clear & (self._known == 0)
        self._before[unknown], self._known[unknown] = detail[unknown], 1
        self._changed = _differing(detail, self._before, clear)
        faces = (survey.surfaces == Surface.FACE) & survey.inside(sighting.zone)
        if self._area(_differing(detail, self._last_detail, clear) & faces) > 0.15:
            self.still_since = t
        self._last_detail = detail
        if top_card is not None:
            places = survey.places()
            away = np.abs(places - top_card) > BESIDE * sighting.card_width
            if self._area(self._changed & (survey.surfaces != Surface.TABLE) & away) > 0.12:
                self.card_brought = t
            pile = places[
                (self._under == Surface.FACE) & (np.abs(places - top_card) < PILE_REACH * sighting.card_width)
            ]
            self._middles.append((t, complex(pile.mean()) if len(pile) > 8 else top_card))

    def settle(self, t: float, sliding: bool = False) -> None:
        """What lies there now is accounted for. `sliding`: so is the last of a card's motion."""
        self.settled, self._lenient_until = t, t + SETTLING * sliding
        self._before[self._clear], self._known = self._last_detail[self._clear], self._clear.astype(np.uint8)
        self._changed[:] = False

    def middle(self, t: float) -> complex:
        """Where the pile lay at that time."""
        return next((at for when, at in reversed(self._middles) if when <= t), self._middles[0][1])

    def changed_near(self, at: complex, reach: float) -> float:
        """Square card widths that have changed within `reach` card widths of that place."""
        near = np.abs(self._sighting.survey.places() - at) < reach * self._sighting.card_width
        return self._area(self._changed & near)

    def new_face(self, margin: float = 0) -> tuple[float, complex]:
        """Square card widths of changed, face-up card in the zone and that margin, and their middle."""
        survey = self._sighting.survey
        region = survey.inside(self._sighting.zone.grown(margin * self._sighting.card_width))
        cells = self._changed & (survey.surfaces == Surface.FACE) & region
        return self._area(cells), complex(survey.places()[cells].mean()) if cells.any() else 0j

    def replaced_face(self) -> float:
        """As the area of `new_face`, less what a nudge of the pile explains."""
        survey = self._sighting.survey
        cells = self._changed & (survey.surfaces == Surface.FACE) & survey.inside(self._sighting.zone)
        return self._area(_replaced(self._last_detail, self._before, cells))

    def faces(self) -> float:
        """Square card widths of face-up card in the zone, less what has lain there from the start."""
        return self._area(
            (self._under == Surface.FACE) & ~self._clutter & self._sighting.survey.inside(self._sighting.zone)
        )

    def bare_at(self, at: complex, reach: float = 0.3) -> bool:
        """Whether no face lies within `reach` card widths of that place."""
        survey = self._sighting.survey
        near = survey.inside(Box(at.real, at.imag, at.real, at.imag).grown(reach * self._sighting.card_width))
        return not (self._under[near] == Surface.FACE).any()

    def _area(self, cells: Picture) -> float:
        return int(np.count_nonzero(cells)) * (self._sighting.survey.cell / self._sighting.card_width) ** 2

    def _move_view(self, earlier: Survey, survey: Survey) -> None:
        def moved(layer: Picture, smooth: int = cv2.INTER_NEAREST) -> Picture:
            middle = (len(layer) - 1) / 2
            zoom = cv2.getRotationMatrix2D((middle, middle), 0, earlier.view.width / survey.view.width)
            return cv2.warpAffine(layer, zoom, layer.shape, flags=smooth)

        quiet = self.new_face(1)[0] < 0.1
        self._before, self._known = moved(self._before, cv2.INTER_LINEAR), moved(self._known) * (not quiet)
        self._last_detail = moved(self._last_detail, cv2.INTER_LINEAR)
        self._under, self._clutter = moved(self._under), moved(self._clutter.astype(np.uint8)) > 0


def _detail(grey: Picture) -> Picture:
    soft = cv2.GaussianBlur(grey, (3, 3), 0)
    return np.asarray((soft + 0.1) / (cv2.blur(soft, (7, 7)) + 0.1))


def _differing(now: Picture, then: Picture, clear: Picture) -> Picture:
    return _cells(cv2.absdiff(now, then) > CHANGED, clear)


def _replaced(now: Picture, then: Picture, clear: Picture) -> Picture:
    """The cells that differ by more than a nudge of one pixel explains."""
    near = np.ones((2, 2), np.uint8)
    darker, lighter = cv2.erode(then, near) - cv2.dilate(now, near), cv2.erode(now, near) - cv2.dilate(then, near)
    return _cells(np.maximum(darker, lighter) > CHANGED * 0.6, clear)


def _cells(pixels: Picture, clear: Picture) -> Picture:
    shares = cv2.resize(pixels.astype(np.float32), clear.shape, interpolation=cv2.INTER_AREA)
    return np.asarray((shares > 0.1) & clear)


def _enlarged(cells: Picture, like: Picture) -> Picture:
    return np.asarray(cv2.resize(cells.astype(np.uint8), like.shape, interpolation=cv2.INTER_NEAREST) > 0)
