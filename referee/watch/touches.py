"""Notes every hand that comes down at the pile, slap or not, so that anybody can ask about it later."""

import math
from dataclasses import replace

from referee.rules.plays import Scramble
from referee.watch.order import ordered, scramble_of
from referee.watch.scene import Scene
from referee.watch.scrambles import WINDOW
from referee.watch.visits import IN_STEP, Visit, visits

EVERY_S = 0.5
SETTLED_S = 1.0  # After this, no later frame changes what is known of a landing.
TOGETHER_S = 0.25  # A hand that lands this soon after another races it. A flip comes longer before its slap.
FLIPPED = 0.5
STRUCK = 0.5  # From this probability a hand has slapped, and any that lands in its `WINDOW` is too late for it.


class Touches:
    """It only reads the scene, so it changes no ruling."""

    def __init__(self) -> None:
        self._settled: list[Scramble] = []
        self._scene: Scene | None = None
        self._until = self._swept = -math.inf

    def see(self, scene: Scene | None) -> None:
        if scene is not self._scene:
            self._settle(math.inf)
            self._scene = scene
        if scene and scene.t >= self._swept + EVERY_S:
            self._swept = scene.t
            self._settle(scene.t - SETTLED_S)

    def so_far(self) -> list[Scramble]:
        """Hands that landed together are one scramble. Its `sure` is the probability that one of them struck."""
        scene = self._scene
        return self._settled + [_scramble(scene, hands) for hands in self._open(scene)] if scene else self._settled[:]

    def _settle(self, before: float) -> None:
        if scene := self._scene:
            for hands in self._open(scene):
                if hands[-1].t < before:
                    self._settled.append(_scramble(scene, hands))
                    self._until = hands[-1].t

    def _open(self, scene: Scene) -> list[list[Visit]]:
        # A copy of an arm gives also the visits that have had their verdict.
        arms = {replace(arm, judged=self._until): arm for arm in scene.arms if arm.near > self._until}
        landed = (replace(each, arm=arm) for copy, arm in arms.items() for each in visits(copy, scene.width))
        groups: list[list[Visit]] = []
        for visit in sorted((each for each in landed if each.votes), key=lambda each: each.t):
            if not groups or visit.t > _open_until(scene, groups[-1]):
                groups.append([])
            groups[-1].append(visit)
        return groups


def _open_until(scene: Scene, hands: list[Visit]) -> float:
    slap = next((hand.t for hand in hands if _struck(scene, hand) > STRUCK), None)
    return hands[-1].t + TOGETHER_S if slap is None else slap + WINDOW


def _scramble(scene: Scene, hands: list[Visit]) -> Scramble:
    """A flip races nobody. A player counts once, with their first slap, or else with what was most like one."""
    struck = {hand: _struck(scene, hand) for hand in [each for each in hands if not _flipped(scene, each)] or hands[:1]}
    own = {hand.arm.player: hand for hand in sorted(struck, key=lambda hand: (min(struck[hand], STRUCK), -hand.t))}
    return scramble_of(scene, ordered(scene, dict.fromkeys(own.values(), 1.0)), max(struck.values()))


def _struck(scene: Scene, visit: Visit) -> float:
    """A card that is laid briskly looks like a slap in a single frame."""
    return 0 if _flipped(scene, visit) else max(vote.struck for vote in visit.votes)


def _flipped(scene: Scene, visit: Visit) -> bool:
    judged = (*scene.flip_visits, *scene.open_flip_visits)
    return any(abs(t - visit.t) < IN_STEP and flip > FLIPPED for t, flip in judged)
