"""Notices that the cards are being dealt again, in a game that is still waiting for somebody to play on.

Backs that merely show prove nothing: a player may park, square or push about their own cards in a break. Only a deal
sends one face-down card after another across the table, with none coming back.
"""

import cmath
import math
from collections import Counter, deque
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from referee.rules.plays import Flip, Report
from referee.sight.labels import Surface
from referee.sight.sighting import CARD_ASPECT, Segmentation
from referee.watch.matching import matched
from referee.watch.scene import Scene
from referee.watch.shoulders import apart

DEAL_CARDS, DEAL_SECONDS = 5, 8.0
"""So many face-down cards that leave the middle for good within so long are a deal."""
STREAM = 2
"""So many cards must go to or come from each of two seats, since one player may be counting theirs."""
EVERY = 0.045
"""Seconds between two looks, in which a dealt card moves by a good part of its width at any frame rate."""
LEAST_AREA = 0.12
"""A patch of back that is smaller than this share of a card is not followed."""
LONGEST_STEP = 1.5
"""Card widths that a dealt card may fly between two looks."""
TRAVEL = 0.7
"""Card widths that a back must move, away from the middle or towards it, to have been sent or fetched."""


class Lull(NamedTuple):
    """The time since the last flip."""

    began: float = 0.0
    dealt: bool = False


@dataclass(eq=False)
class _Track:
    at: complex  # in card widths from the middle
    turned_at: float  # the distance from the middle from which its travel is measured
    way: int = 0  # 1 once it has travelled outwards, and -1 inwards


class _Passage(NamedTuple):
    t: float
    seat: str
    way: int


class NewDeal:
    def __init__(self) -> None:
        self.lull = Lull()
        self._looked: tuple[float, Segmentation] | None = None
        self._tracks: list[_Track] = []
        self._passages: deque[_Passage] = deque()

    def note(self, report: Report) -> None:
        if isinstance(report, Flip):
            self.lull = Lull(report.t or 0)
            self._passages.clear()

    def see(self, scene: Scene | None) -> bool:
        """Says whether the cards are being dealt in this frame."""
        if not scene or not scene.arms.seats.directions or (self._looked and scene.t < self._looked[0] + EVERY):
            return False
        before, self._looked = self._looked, (scene.t, scene.sighting.segmentation)
        while self._passages and self._passages[0].t < scene.t - DEAL_SECONDS:
            self._passages.popleft()
        bare = not scene.pile.cards  # past a pile, such cards are a penalty that is paid to each player
        passages = self._follow(scene, _moving_backs(scene, before[1]) if before and bare else [])
        self._passages += passages
        if dealing := bool(passages) and self._is_a_deal():
            self.lull = self.lull._replace(dealt=True)
        return dealing

    def _follow(self, scene: Scene, backs: list[complex]) -> list[_Passage]:
        seats, passages = scene.arms.seats.directions, []
        pairs = [(track or _Track(at, abs(at)), at) for track, at in matched(self._tracks, backs, _step)]
        self._tracks = [track for track, _ in pairs]
        for track, at in pairs:
            track.at, travel = at, abs(at) - track.turned_at
            if travel * track.way > 0:
                track.turned_at = abs(at)
            elif abs(travel) > TRAVEL:
                track.turned_at, track.way = abs(at), 1 if travel > 0 else -1
                seat = min(seats, key=lambda name: apart(seats[name], cmath.phase(at)))
                passages.append(_Passage(scene.t, seat, track.way))
        return passages

    def _is_a_deal(self) -> bool:
        received = Counter[str]()
        for passage in self._passages:
            received[passage.seat] += passage.way
        return (+received).total() >= DEAL_CARDS and sum(abs(cards) >= STREAM for cards in received.values()) > 1


def _step(track: _Track, at: complex) -> float:
    step = abs(at - track.at)
    return step if step < LONGEST_STEP else math.inf


def _moving_backs(scene: Scene, earlier: Segmentation) -> list[complex]:
    """Where backs have come to cover the table, in card widths from the middle. Stacks at rest don't show in this."""
    now = scene.sighting.segmentation
    covered = (now.surfaces == Surface.BACK) & (earlier.surfaces == Surface.TABLE)
    least = LEAST_AREA * CARD_ASPECT * (scene.width / now.cell) ** 2
    if earlier.view != now.view or np.count_nonzero(covered) < least:
        return []
    count, patches = cv2.connectedComponents(covered.astype(np.uint8))
    places = (now.places() - scene.sighting.zone.centre) / scene.width
    return [complex(patch.mean()) for number in range(1, count) if len(patch := places[patches == number]) >= least]
