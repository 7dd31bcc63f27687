"""What lies where the pile goes, for telling a game's first card from its deal."""

import numpy as np

from referee.sight.labels import Surface
from referee.sight.sighting import CARD_ASPECT
from referee.watch.scene import Scene

AROUND, MIDDLE = 1.8, 1.0
"""Card widths from the pile's place within which its cards lie, and within which no player keeps their own."""
SPECKS = 0.3
"""Cards' worth of cells that a pale cloth or a card's rim can give."""
AT_REST = 0.25
"""Seconds. A card that shows while it is shuffled or gathered is not left alone for so long."""


def is_bare(scene: Scene) -> bool:
    """No card lies face up, and no hand could be hiding one."""
    return scene.arms.handled < scene.t and _cards(scene, _cells(scene, Surface.FACE, AROUND)) < SPECKS


def shows_a_back(scene: Scene) -> bool:
    return _cards(scene, _cells(scene, Surface.BACK, MIDDLE)) > SPECKS


def pile_lies_alone(scene: Scene) -> bool:
    """The flipped cards are at rest with the hands off them, and no other lies face up beside them."""
    top = scene.pile.top
    if not top or top.seen < scene.t or scene.t - max(top.track.still_since, scene.arms.handled) < AT_REST:
        return False
    others, places = _cells(scene, Surface.FACE, AROUND), scene.sighting.segmentation.places()
    for card in scene.pile.cards:
        others &= ~card.outline.holds(places)
    return _cards(scene, others) < SPECKS


def _cells(scene: Scene, surface: Surface, reach: float) -> np.ndarray:
    segmentation = scene.sighting.segmentation
    near = np.abs(segmentation.places() - scene.pile.home) < reach * scene.width
    return np.asarray(near & (segmentation.surfaces == surface))


def _cards(scene: Scene, cells: np.ndarray) -> float:
    return float(np.count_nonzero(cells)) * (scene.sighting.segmentation.cell / scene.width) ** 2 / CARD_ASPECT
