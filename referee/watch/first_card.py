"""What lies where the pile goes, for telling a game's first card from its deal."""

import numpy as np

from referee.sight.labels import Surface
from referee.sight.sighting import CARD_ASPECT
from referee.watch.scene import Scene

AROUND, MIDDLE = 1.8, 1.0
"""Card widths from the pile's place within which its cards lie, and within which no player keeps their own."""
SPECKS, PALE_PATCH = 0.3, 1.0
"""A card's rim can look like the first area of loose face, in cards, and glare or a pale cloth like the second."""
AT_REST = 0.25
"""A card that shows during a shuffle is never left alone for this many seconds."""


def is_bare(scene: Scene) -> bool:
    """Whether no card lies face up, and no hand could be hiding one."""
    return shows_no_card(scene) and loose_faces(scene) < PALE_PATCH


def shows_no_card(scene: Scene) -> bool:
    """The same, but by the cards that are outlined alone."""
    near = (face for face in scene.sighting.faces if abs(face.outline.centre - scene.pile.home) < AROUND * scene.width)
    return scene.arms.handled < scene.t and all(face.back > 0.5 for face in near)


def shows_a_back(scene: Scene) -> bool:
    return _cards(scene, _cells(scene, Surface.BACK, MIDDLE)) > SPECKS


def pile_lies_alone(scene: Scene, before: float) -> bool:
    """Whether the flipped cards are at rest with no hand on them. `before` is `loose_faces` of the bare table."""
    top = scene.pile.top
    if not top or top.seen < scene.t or scene.t - max(top.track.still_since, scene.arms.handled) < AT_REST:
        return False
    return loose_faces(scene) < before + SPECKS


def loose_faces(scene: Scene) -> float:
    """The area, in cards, of what looks face up and was not flipped."""
    others, places = _cells(scene, Surface.FACE, AROUND), scene.sighting.segmentation.places()
    for card in scene.pile.cards:
        others &= ~card.outline.holds(places)
    return _cards(scene, others)


def _cells(scene: Scene, surface: Surface, reach: float) -> np.ndarray:
    segmentation = scene.sighting.segmentation
    near = np.abs(segmentation.places() - scene.pile.home) < reach * scene.width
    return np.asarray(near & (segmentation.surfaces == surface))


def _cards(scene: Scene, cells: np.ndarray) -> float:
    return float(np.count_nonzero(cells)) * (scene.sighting.segmentation.cell / scene.width) ** 2 / CARD_ASPECT
