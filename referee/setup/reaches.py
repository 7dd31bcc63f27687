"""Watches play at a table that has no seats yet, and notes where each arm came from."""

import cmath
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.plays import Doubt, Flip, Pickup, Report, Scramble
from referee.rules.seatless import unnamed
from referee.rules.state import deal
from referee.setup import seating
from referee.setup.arms import LEAST_SIGHTINGS, ON_PILE
from referee.setup.card import top_view
from referee.setup.flipper import HIDDEN_WITHIN, flipper, hidden_flipper
from referee.sight.sighting import Box, Outline, Sighting
from referee.sight.top_view import Plane
from referee.table import Zone
from referee.video.frame import Frame
from referee.watch.arms import AT_PILE, Arm, Step
from referee.watch.pipeline import Pipeline
from referee.watch.scrambles import WINDOW
from referee.watch.seats import Traits


class Turn(Enum):
    """Who the rules say makes a flip, given who made the one before."""

    SAME = auto()
    NEXT = auto()
    EITHER = auto()
    """The cards before it are not known, so a challenge may be open."""
    ANY = auto()
    """It is the first card of a pile."""


@dataclass(frozen=True)
class Glimpse:
    """A moment of a film that shows an arm, and the box round that arm, in fractions of the picture."""

    t: float
    box: Zone


@dataclass(frozen=True)
class Reach:
    """An arm that came to the pile."""

    t: float
    arm: Traits | None
    """None for a flip where no arm was seen to lay the card."""
    turn: Turn | None = None
    """None for anything but a flip."""
    glimpse: Glimpse | None = None
    clarity: float = 0
    """How much of the arm the glimpse shows, in cells, divided by the number of arms in view."""


class ReachLog:
    """Referees a game with no players, since its challenges tell when the turn passes."""

    def __init__(self, pipeline: Pipeline, rules: HouseRules) -> None:
        self.pipeline = pipeline
        pipeline.chain.may_begin_midway()
        self.reaches: list[Reach] = []
        self.slaps: list[float] = []
        """When each scramble began."""
        self._game = History(deal((), rules))
        self._scrambled: float | None = None
        self._challenge_known = True
        self.size, self.plane, self.mirrored = 0j, Plane(), False
        """The picture's width and height, the plane of the top view that the directions are in, and its mirroring."""

    @property
    def flips(self) -> list[Reach]:
        return [each for each in self.reaches if each.turn]

    def see(self, frame: Frame) -> None:
        self._note(self.pipeline.see(frame, self._game.state.hint()))
        if sighting := self.pipeline.sighting:
            self.size, self.plane = self.pipeline.chain.size, sighting.top.plane
            self.mirrored = self.pipeline.perception.mirrored
        if self._scrambled is not None and frame.t > self._scrambled + WINDOW:
            self._note_the_scramble()

    def finish(self) -> None:
        while reports := self.pipeline.finish(self._game.state.hint()):
            self._note(reports)
        self._note_the_scramble()

    def place_towards(self, direction: float, zone: Zone) -> tuple[float, float]:
        """Where an arm from that direction enters the picture, on its way to that zone."""
        middle, size = seating.middle_of(zone), self.size
        pile = complex(middle.real * size.real, middle.imag * size.imag)
        top = top_view(self.plane, pile, max(size.real, size.imag))
        way = top.to_picture(pile + cmath.rect(1, direction)) - pile
        x, y = seating.edge_towards(middle, complex(way.real / size.real, way.imag / size.imag))
        return round(x, 3), round(y, 3)

    def _note(self, reports: list[Report]) -> None:
        for report in reports:
            if isinstance(report, Flip) and report.sure != 0:
                self._note_the_flip(report.t or 0)
            elif isinstance(report, Scramble):
                self._scrambled = report.t
                self.slaps.append(report.t or 0)
            elif isinstance(report, Pickup) and len(self.flips) == 1 and self._game.state.pile.cards:
                self._forget_a_lone_card()
            if isinstance(report, Flip | Scramble | Pickup | Doubt):
                self._game.play(unnamed(report))
            state = self._game.state
            if isinstance(report, Doubt) or state.challenge or not state.pile.cards:
                self._challenge_known = not isinstance(report, Doubt)

    def _note_the_flip(self, t: float) -> None:
        """Every name hangs on the first flip, so it is sought under the first card that was read."""
        scene, turn = self.pipeline.scene, self._turn()
        arm = flipper(scene, t) if scene else None
        if scene and not self.reaches and (before := hidden_flipper(scene, t, other_than=arm)):
            self.reaches.append(replace(self._reach(before, t - HIDDEN_WITHIN / 2), turn=turn))
            turn = Turn.NEXT
        self.reaches.append(replace(self._reach(arm, t), turn=turn))

    def _forget_a_lone_card(self) -> None:
        """A card that is taken away with no other on it and no slap was the dealer's slip, and leads no game."""
        if len(self.reaches) == 1 and self._scrambled is None:
            self.reaches.clear()

    def _turn(self) -> Turn:
        hint = self._game.state.hint()
        if not hint.pile or hint.owed:
            return Turn.ANY
        return Turn.SAME if hint.paying else Turn.NEXT if self._challenge_known else Turn.EITHER

    def _note_the_scramble(self) -> None:
        """The watch takes all the hands for one player's, so they are sought here, once the slowest has come."""
        t, scene, self._scrambled = self._scrambled, self.pipeline.scene, None
        if t is None or not scene:
            return
        for arm in scene.arms:
            on_pile = [step for step in arm.between(t - WINDOW / 2, t + WINDOW) if _slaps(step)]
            if on_pile and len(arm.path) >= LEAST_SIGHTINGS:
                self.reaches.append(self._reach(arm, on_pile[0].t))

    def _reach(self, arm: Arm | None, t: float) -> Reach:
        scene = self.pipeline.scene
        if not arm or not scene:
            return Reach(t, None)

        def clarity(step: Step) -> float:
            return len(step.hand.cells) / sum(bool(each.between(step.t, step.t)) for each in scene.arms)

        best = max(arm.between(t - WINDOW, t + WINDOW) or arm.path, key=clarity)
        glimpse = Glimpse(best.t, _box_round(best.hand.cells, scene.sighting, self.pipeline.chain.size))
        return Reach(t, arm.traits, glimpse=glimpse, clarity=clarity(best))


def _slaps(step: Step) -> bool:
    """The palm is on the pile, or the fingers have struck it."""
    touch = step.hand.touch
    return step.gap < ON_PILE or (step.gap < AT_PILE and touch is not None and touch.struck > 0.5)


def _box_round(cells: np.ndarray, sighting: Sighting, size: complex) -> Zone:
    box = Outline(sighting.top.to_picture(cells)).box.grown(sighting.segmentation.cell)
    box = box.within(Box(0, 0, size.real, size.imag))
    shares = box.left / size.real, box.top / size.imag, box.width / size.real, box.height / size.imag
    return Zone(*(round(share, 4) for share in shares))
