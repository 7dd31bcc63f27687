"""The features of the questions about a hand's visit: what it was for, and whose it is."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from referee.rules.names import FEWEST_PLAYERS
from referee.sight.labels import HEIGHT_OFFSET, JUST_LANDED, Surface
from referee.sight.sighting import Touch
from referee.watch.arms import Step, fingers
from referee.watch.background import mean_over
from referee.watch.clues import cells_of
from referee.watch.model import Features, lapse, logit, mean
from referee.watch.scene import SAME_FLIP, Scene
from referee.watch.shoulders import apart
from referee.watch.visits import ONE_LANDING, STILL, Visit


def purpose_features(scene: Scene, visit: Visit, others: Sequence[Visit]) -> Features:
    """`others` are the visits that are open beside it."""
    rivals = [other for other in others if other.arm.player != visit.arm.player]
    nearest = min(rivals, key=lambda other: abs(other.t - visit.t), default=None)
    own = [other.t for other in others if other.arm.player == visit.arm.player and other is not visit]
    player = visit.arm.player
    return {
        **_touch(scene, visit),
        **_approach(scene, visit),
        **_afterwards(scene, visit),
        **_cards(scene, visit),
        **_shove(scene, visit),
        **_arm(scene, visit),
        "another hand: apart": lapse(abs(nearest.t - visit.t) if nearest else math.inf),
        "another hand: came first": nearest is not None and nearest.t < visit.t,
        "another hand: struck": logit(_struck(nearest) if nearest else 0),
        "another hand: from the pile": nearest.stay[0].gap if nearest else 3,
        "another hand: landed on it": max((_borne(other) for other in rivals if other.t > visit.t), default=0),
        "own earlier visit": lapse(visit.t - max((t for t in own if t < visit.t), default=visit.arm.judged)),
        "own later visit": lapse(min((t for t in own if t > visit.t), default=math.inf) - visit.t),
        "their turn": player == scene.hint.turn,
        "pile is owed to them": player == scene.hint.owed_to,
        "they owe": lapse(visit.t - scene.owing.get(player, -math.inf)),
        **scene.game_features(visit.t),
    }


def owner_features(scene: Scene, visit: Visit, purpose: Features, others: Sequence[Visit]) -> Features:
    owner, traits = visit.arm.ownership, visit.arm.traits
    beside = (other.arm for other in others if other.arm is not visit.arm and abs(other.t - visit.t) < ONE_LANDING)
    return {name: value for name, value in purpose.items() if name.startswith(("arm", "hand's"))} | {
        "is theirs": logit(owner.odds[owner.player]),
        "is nobody's": logit(owner.nobody),
        "lead by place": max(-6, min(6, owner.place)),
        "lead by look": max(-6, min(6, owner.look)),
        "which hand is clear": abs(logit(traits.left)),
        "another arm lands from there": min(
            (apart(arm.traits.direction, traits.direction) for arm in beside), default=1
        ),
        "their hand flipped": purpose["flipped the top card"],
        "players": len(scene.hint.players) or FEWEST_PLAYERS,  # the fit saw no game without players
    }


def _struck(visit: Visit) -> float:
    return max((touch.struck for touch in visit.votes), default=0)


def _borne(visit: Visit) -> float:
    """How surely the hand came to rest on another hand, which then can't have been in the air."""
    return max((touch.touches * min(1, touch.below) for touch in visit.touches(0, JUST_LANDED)), default=0)


def _touch(scene: Scene, visit: Visit) -> Features:
    """What the touch network saw before the visit, while it could tell a landing, and afterwards."""
    before, during, later = visit.touches(-0.15, 0), visit.touches(0, JUST_LANDED), visit.touches(JUST_LANDED, 0.45)
    staying = [touch for touch in (*during, *later) if touch.t <= visit.left]
    return {
        "is in the air": not visit.votes,
        "struck, at most": logit(_struck(visit)),
        "struck": _mean_logit([touch.struck for touch in during]),
        "landed, at most": logit(max((touch.landed for touch in visit.votes), default=0)),
        "landed": _mean_logit([touch.landed for touch in during]),
        "frames of the landing": min(5, len(during)),
        "votes for it": min(5, len(visit.votes)),
        "touched, at most": logit(max((touch.touches for touch in during), default=0)),
        "touched while it stayed": _mean_logit([touch.touches for touch in staying]),
        "touched before": _mean_logit([touch.touches for touch in before]),
        "lowest": math.log(0.05 + min((touch.height for touch in (*during, *before[-1:])), default=1)),
        "height": _mean_height(during),
        "height while it stayed": _mean_height(staying),
        "came down from": math.log(0.05 + max((touch.height for touch in before), default=1)),
        "held a card before": _mean_logit([touch.holds for touch in before]),
        "held a card": _mean_logit([touch.holds for touch in during]),
        "held a card later": _mean_logit([touch.holds for touch in later]),
        "hands under it": max((touch.below for touch in during), default=0),
        "timing": math.log(visit.uncertainty),
        "slant": abs(scene.sighting.top.plane.lean),
    }


def _mean_logit(probabilities: list[float]) -> float:
    return mean([*map(logit, probabilities)])


def _mean_height(touches: list[Touch]) -> float:
    """The mean height on the network's log scale, on which its errors are of even size."""
    return mean([math.log(HEIGHT_OFFSET + touch.height) for touch in touches])


def _approach(scene: Scene, visit: Visit) -> Features:
    path, rest, lean = visit.approach, visit.stay[0], scene.sighting.top.plane.lean
    speeds = [abs(b.hand.palm - a.hand.palm) / scene.width / (b.t - a.t) for a, b in pairwise(path)]
    back = [_place(path, visit.t - seconds) for seconds in (0.06, 0.12, 0.25, 0.5)]
    way = [abs(place - rest.hand.palm) / scene.width for place in back]
    farthest, flips = max(step.gap for step in path), [card.t for card in scene.pile.cards[-3:]]
    set_off = max(step.t for step in path if step.gap > farthest - STILL)
    then = scene.background.segmentation_at(visit.t - 0.06)
    held = np.abs(then.places() - (back[1] + fingers(rest.hand) - rest.hand.palm)) < 0.8 * scene.width
    return {
        "top speed": math.log1p(max(speeds, default=0)),
        "seen coming for": lapse(visit.t - path[0].t),
        **{f"way in the last {seconds} s": each for seconds, each in zip((0.06, 0.12, 0.25, 0.5), way, strict=True)},
        **{f"share of the way in the last {n} of those": each / (way[-1] + 0.2) for n, each in enumerate(way[:-1], 1)},
        "approach took": lapse(visit.t - set_off),
        "set off after the card": lapse(set_off - max((t for t in flips if t <= visit.t), default=-math.inf)),
        "came from": farthest,
        "from the pile": rest.gap,
        "nearest to the pile": min(step.gap for step in visit.stay[:8]),
        "fingers from the pile": scene.pile.gap(fingers(rest.hand)) / scene.width,
        "past the pile": ((scene.pile.home - rest.hand.palm) / rest.hand.bearing).real / scene.width,
        "beyond the pile, for the camera": ((rest.hand.palm - scene.pile.home) * lean.conjugate()).real / scene.width,
        "comes towards the camera": (rest.hand.bearing * lean.conjugate()).real,
        "came down": math.log(max(step.hand.length for step in path[-6:]) / rest.hand.length),
        "backs at the fingers": mean_over(then.surfaces == Surface.BACK, held),
    }


def _afterwards(scene: Scene, visit: Visit) -> Features:
    rest, path = visit.stay[0].hand, visit.stay + visit.after
    anchor = _place(path, visit.t + 0.1)
    moves = {s: (_place(path, visit.t + s) - anchor) / rest.bearing / scene.width for s in (0.2, 0.35, 0.55, 1.0)}
    settled = [step for step in visit.stay if visit.t + 0.1 < step.t < visit.t + 0.9]
    steps = [abs(b.hand.palm - a.hand.palm) / scene.width for a, b in pairwise(settled)]
    spread = [abs(step.hand.palm - anchor) / scene.width for step in settled]
    return {
        "watched for": lapse(scene.t - visit.t),
        "stayed": lapse(visit.left - visit.t),
        "has left": bool(visit.after),
        "out of sight for": lapse(scene.t - visit.arm.seen),
        "skidded": abs(anchor - rest.palm) / scene.width,
        **{f"back after {s} s": move.real for s, move in moves.items()},
        **{f"aside after {s} s": abs(move.imag) for s, move in moves.items()},
        "fidgeted": math.log(0.05 + (float(np.median(steps)) / scene.frame_gap if steps else 0)),
        "wandered": math.log(0.02 + (float(np.median(spread)) if spread else 0)),
        "strayed at most": math.log(0.02 + max(spread, default=0)),
        "was covered": max(step.hand.covered for step in path[:15]),
    }


def _cards(scene: Scene, visit: Visit) -> Features:
    pile, top = scene.pile, scene.pile.top
    flips = [card.t for card in pile.cards[-3:]]
    before = max((t for t in flips if t <= visit.t), default=-math.inf)
    laid = (*scene.flip_visits, *scene.open_flip_visits)
    then, later = (scene.background.segmentation_at(visit.t + seconds) for seconds in (-0.3, 0.25))
    at_pile = np.abs(then.places() - pile.home) < 1.3 * scene.width
    on_top = np.abs(then.places() - pile.home) < 0.6 * scene.width
    faces = [mean_over(each.surfaces == Surface.FACE, at_pile) for each in (then, later, scene.sighting.segmentation)]
    return {
        "since the card": lapse(visit.t - before),
        "until the next card": lapse(min((t for t in flips if t > visit.t), default=math.inf) - visit.t),
        "flipped the top card": top is not None and top.player == visit.arm.player,
        "another visit laid the card": max(
            (p for t, p in laid if abs(t - before) < SAME_FLIP and abs(t - visit.t) > ONE_LANDING / 2), default=0
        ),
        "top was slapped before": scene.scrambled > before,
        "an unknown card came": logit(_stranger(scene, visit.t - 0.3)),
        "top seen since": lapse(top.seen - visit.t) if top else 0,
        "pile moved since": lapse(max(-1, pile.moved - visit.t)),
        "top has strayed": abs(top.outline.centre - pile.home) / scene.width if top else 0,
        "covers the pile": mean_over(later.surfaces == Surface.ARM, on_top),
        "faces before": faces[0],
        "faces under the hand": faces[1],
        "faces now": faces[2],
        "faces gained": math.log((faces[2] + 0.05) / (faces[0] + 0.05)),
        "backs gained": mean_over(later.surfaces == Surface.BACK, at_pile)
        - mean_over(then.surfaces == Surface.BACK, at_pile),
    }


def _shove(scene: Scene, visit: Visit) -> Features:
    """A hand in the air leaves the top card exactly where it was, and a slap seldom does."""
    looks = scene.pile.top.around(visit.t - 0.03, visit.t + 0.1) if scene.pile.top else None
    before, after = looks or (None, None)
    shove = before.outline.apart(after.outline) / scene.width if before and after else 0.03
    hidden = max(before.hidden, after.hidden) if before and after else 1
    return {
        "top was shoved": math.log(0.01 + min(0.3, shove)),
        "top was shoved, in clear view": math.log((0.01 + min(0.3, shove)) / 0.04) * (1 - hidden) ** 4,
        "top was hidden before or after": hidden,
    }


def _arm(scene: Scene, visit: Visit) -> Features:
    """The features that say whether this is an arm at all."""
    arm, rest = visit.arm, visit.stay[0].hand
    then, before = (scene.background.segmentation_at(visit.t + seconds) for seconds in (0.15, -0.6))
    return {
        "arm's age": lapse(visit.t - arm.born),
        "arm's sightings": math.log(len(arm.between(visit.t - 0.2, visit.t + 0.4)) * scene.frame_gap + 0.02),
        "arm's area": math.log(len(rest.cells) * then.cell**2 / scene.width**2),
        "arm's length": float(np.abs(rest.cells - rest.palm).max()) / scene.width,
        "hand's length": rest.length / scene.width,
        "hand's spread": rest.spread / scene.width,
        "arm differs from the table": math.log(0.01 + scene.background.contrast(then)[cells_of(rest, then)].mean()),
        "arm's place was an arm": float((before.surfaces[cells_of(rest, before)] == Surface.ARM).mean()),
        "arm misses its seat": arm.ownership.miss,
    }


def _stranger(scene: Scene, since: float) -> float:
    """The highest probability that a face seen since then is a card that is not on the pile yet."""
    return max((track.arriving for track in scene.tracks if track.seen > since), default=0)


def _place(path: Sequence[Step], t: float) -> complex:
    """Where the palm was then, or at the path's nearer end."""
    for a, b in pairwise(path):
        if t <= b.t:
            return a.hand.palm + (b.hand.palm - a.hand.palm) * max(0, t - a.t) / (b.t - a.t)
    return path[-1].hand.palm
