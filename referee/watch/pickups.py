"""Asks where the pile is whenever its top card is not lying in view: still there, hidden, or taken."""

import math

import numpy as np

from referee.rules.plays import Pickup
from referee.sight.labels import Surface
from referee.watch import costs
from referee.watch.arms import AT_PILE, AWAY
from referee.watch.background import mean_over
from referee.watch.model import Features, Odds, lapse
from referee.watch.questions import Question, Whereabouts
from referee.watch.scene import Scene

EVERY = 0.06
"""Seconds between two weighings."""
AT_HOME = 0.6
"""Card widths from the pile's place within which a top card in view needs no question."""
LEFT_ALONE = 1.0
"""Seconds at rest after which the pile's place is where it lies now."""


class Pickups:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._weighed = self._faces_seen = scene.t
        self._taken, self._hidden = False, False

    def pile_begins(self) -> None:
        self._taken = False

    def taken(self) -> Odds | None:
        """The odds that show the pile to have just been taken, or None while it has not."""
        scene, top = self._scene, self._scene.pile.top
        if self._taken or not (top or scene.hint.pile):
            return None
        if top and top.seen == scene.t:
            alone = all(arm.path[-1].gap > AWAY for arm in scene.arms.in_view())
            if alone and scene.t - top.track.still_since > LEFT_ALONE and scene.sighting.zone.holds(top.outline.centre):
                scene.pile.settle()
            if abs(top.outline.centre - scene.pile.home) < AT_HOME * scene.width:
                self._weighed = self._faces_seen = scene.t
                self._hidden = False
                return None
        if scene.t < self._weighed + EVERY:
            return None
        odds = scene.estimator.weigh(Question.WHEREABOUTS, self._features(), top)
        scene.pile.gone = max(scene.pile.gone, odds.of[Whereabouts.TAKEN])
        screened = odds.best == Whereabouts.HIDDEN and scene.t > scene.arms.handled + EVERY
        if screened:
            scene.blind.append((scene.t, scene.t - self._weighed))
        if screened and not self._hidden:
            scene.decide("the pile is hidden", odds)
        self._weighed, self._hidden = scene.t, self._hidden or screened
        return odds if odds.of[Whereabouts.TAKEN] > costs.PICKUP else None

    def end_pile(self, odds: Odds) -> Pickup:
        scene, taker = self._scene, self._scene.arms.last_on_pile()
        t = max(scene.arms.handled, scene.t - 1, scene.pile.opened, scene.pile.top.t if scene.pile.top else -math.inf)
        scene.pile.end(scene.t)
        scene.pile.home, self._taken = scene.sighting.zone.centre, True
        scene.decide(f"pickup by {taker.player if taker else 'nobody in sight'}", odds)
        return Pickup(taker.player if taker else None, t, round(odds.of[Whereabouts.TAKEN], 3))

    def _features(self) -> Features:
        scene, pile, top = self._scene, self._scene.pile, self._scene.pile.top
        segmentation, zone = scene.sighting.segmentation, scene.sighting.zone
        reach = np.abs(segmentation.places() - pile.home) / scene.width
        home, around = reach < 0.7, (reach > 1.2) & (reach < 2)
        table, faces, arms = (segmentation.surfaces == each for each in (Surface.TABLE, Surface.FACE, Surface.ARM))
        if mean_over(faces, home) > 0.2:
            self._faces_seen = scene.t
        gaps = [abs(arm.hand.palm - pile.home) / scene.width for arm in scene.arms.in_view()]
        outlines = [abs(face.outline.centre - pile.home) / scene.width for face in scene.sighting.faces]
        return {
            "top unseen for": lapse(scene.t - (top.seen if top else pile.opened)),
            "top has strayed": abs(top.outline.centre - pile.home) / scene.width if top else 0,
            "top is in the zone": top is None or zone.holds(top.outline.centre),
            "top's size": math.log(top.track.face.outline.width / scene.width) if top else 0,
            "top's speed": math.log1p(top.track.speed or 0) if top else 0,
            "since the card": lapse(scene.t - top.t if top else math.inf),
            "nearest outline": min(outlines, default=4),
            "table at its place": mean_over(table, home),
            "faces at its place": mean_over(faces, home),
            "arms at its place": mean_over(arms, home),
            "faces in the zone": float(np.count_nonzero(faces & segmentation.inside(zone)))
            * (segmentation.cell / scene.width) ** 2,
            "since faces lay there": lapse(scene.t - self._faces_seen),
            "its place differs from the table": math.log(0.01 + mean_over(scene.contrast, home)),
            "bare table around it differs": math.log(0.01 + mean_over(scene.contrast, around & table)),
            "nearest palm": min(gaps, default=4),
            "hands at its place": sum(gap < AT_PILE for gap in gaps),
            "since a palm was on it": lapse(scene.t - scene.arms.handled),
            "a palm was on it since it was seen": lapse(max(-5, scene.arms.handled - top.seen)) if top else 0,
            **scene.game_features(scene.t),
        }
