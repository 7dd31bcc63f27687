"""The features of the questions about a hand's visit: its purpose, its place in a scramble, and its fine."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from referee.sight.labels import Surface
from referee.sight.sighting import Hand
from referee.watch.arms import Step, cells_of, fingers
from referee.watch.background import mean_over
from referee.watch.model import Features, lapse, logit
from referee.watch.scene import Scene
from referee.watch.seats import way_of
from referee.watch.visits import STILL, Visit

STACKING = 0.3
"""Seconds after the later hand landed in which the stack is looked at."""
NO_TIME_FOR_A_CARD = 0.2
"""Seconds before a slap, too few for a card to come over the top one and land."""
DEPTH = 4
"""Cards from the top on which most combinations hang."""


def purpose_features(scene: Scene, visit: Visit, others: Sequence[Visit]) -> Features:
    """`others` are the visits that are open beside it."""
    rivals = [other for other in others if other.arm.player != visit.arm.player]
    nearest = min(rivals, key=lambda other: abs(other.t - visit.t), default=None)
    own = [other.t for other in others if other.arm.player == visit.arm.player and other is not visit]
    player = visit.arm.player
    return {
        **_approach(scene, visit),
        **_afterwards(scene, visit),
        **_cards(scene, visit),
        **_arm(scene, visit),
        "another hand: apart": lapse(abs(nearest.t - visit.t) if nearest else math.inf),
        "another hand: came first": nearest is not None and nearest.t < visit.t,
        "another hand: speed": math.log1p(nearest.speed) if nearest else 0,
        "another hand: from the pile": nearest.stay[0].gap if nearest else 3,
        "own earlier visit": lapse(visit.t - max((t for t in own if t < visit.t), default=visit.arm.judged)),
        "own later visit": lapse(min((t for t in own if t > visit.t), default=math.inf) - visit.t),
        "their turn": player == scene.hint.turn,
        "pile is owed to them": player == scene.hint.owed_to,
        "they owe": lapse(visit.t - scene.owing.get(player, -math.inf)),
        **scene.game_features(visit.t),
    }


def owner_features(scene: Scene, visit: Visit, purpose: Features) -> Features:
    arm, seats = visit.arm, scene.arms.seats
    at_rest = replace(arm.traits, direction=cmath.phase(way_of(visit.stay[0].hand, scene.sighting)))
    now = seats.ownership(at_rest.direction, *seats.evidence(at_rest))
    rival = min((now.misses(name) for name in now.odds if name != arm.player), default=math.pi)
    return {name: value for name, value in purpose.items() if name.startswith(("arm", "hand's"))} | {
        "lead over the next seat": math.log(0.01 + purpose["arm fits no other seat"]),
        "lead at the pile": max(-1, min(1, rival - now.misses(arm.player))),
        "players": len(scene.hint.players),
    }


def _approach(scene: Scene, visit: Visit) -> Features:
    path, rest = visit.approach, visit.stay[0]
    speeds = [abs(b.hand.palm - a.hand.palm) / scene.width / (b.t - a.t) for a, b in pairwise(path)]
    back = [_place(path, visit.t - seconds) for seconds in (0.06, 0.12, 0.25, 0.5)]
    way = [abs(place - rest.hand.palm) / scene.width for place in back]
    farthest, flips = max(step.gap for step in path), [card.t for card in scene.pile.cards[-3:]]
    set_off = max(step.t for step in path if step.gap > farthest - STILL)
    then = scene.background.segmentation_at(visit.t - 0.06)
    held = np.abs(then.places() - (back[1] + fingers(rest.hand) - rest.hand.palm)) < 0.8 * scene.width
    return {
        "speed": math.log1p(visit.speed),
        "top speed": math.log1p(max(speeds)),
        "last speed": math.log1p(speeds[-1]),
        **{f"way in the last {seconds} s": each for seconds, each in zip((0.06, 0.12, 0.25, 0.5), way, strict=True)},
        **{f"share of the way in the last {n} of those": each / (way[-1] + 0.2) for n, each in enumerate(way[:-1], 1)},
        "approach took": lapse(visit.t - set_off),
        "set off after the card": lapse(set_off - max((t for t in flips if t <= visit.t), default=-math.inf)),
        "came from": farthest,
        "from the pile": rest.gap,
        "nearest to the pile": min(step.gap for step in visit.stay[:8]),
        "fingers from the pile": scene.pile.gap(fingers(rest.hand)) / scene.width,
        "past the pile": ((scene.pile.home - rest.hand.palm) / rest.hand.bearing).real / scene.width,
        "came down": math.log(max(step.hand.length for step in path[-6:]) / rest.hand.length),
        "backs at the fingers": mean_over(then.surfaces == Surface.BACK, held),
        "timing": math.log(visit.uncertainty),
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
    then, later = (scene.background.segmentation_at(visit.t + seconds) for seconds in (-0.3, 0.25))
    at_pile = np.abs(then.places() - pile.home) < 1.3 * scene.width
    on_top = np.abs(then.places() - pile.home) < 0.6 * scene.width
    faces = [mean_over(each.surfaces == Surface.FACE, at_pile) for each in (then, later, scene.sighting.segmentation)]
    return {
        "since the card": lapse(visit.t - before),
        "until the next card": lapse(min((t for t in flips if t > visit.t), default=math.inf) - visit.t),
        "flipped the top card": top is not None and top.player == visit.arm.player,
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


def _arm(scene: Scene, visit: Visit) -> Features:
    """Whether it is an arm at all, and whose."""
    arm, rest = visit.arm, visit.stay[0].hand
    then, before = (scene.background.segmentation_at(visit.t + seconds) for seconds in (0.15, -0.6))
    misses = sorted(arm.misses(name) for name in arm.odds)
    return {
        "arm's age": lapse(visit.t - arm.born),
        "arm's sightings": math.log(len(arm.between(visit.t - 0.2, visit.t + 0.4)) * scene.frame_gap + 0.02),
        "arm's area": math.log(len(rest.cells) * then.cell**2 / scene.width**2),
        "arm's length": float(np.abs(rest.cells - rest.palm).max()) / scene.width,
        "hand's length": rest.length / scene.width,
        "hand's spread": rest.spread / scene.width,
        "arm differs from the table": math.log(0.01 + scene.background.contrast(then)[cells_of(rest, then)].mean()),
        "arm's place was an arm": float((before.surfaces[cells_of(rest, before)] == Surface.ARM).mean()),
        "arm misses its seat": misses[0],
        "arm fits no other seat": min(1, misses[1] - misses[0]) if len(misses) > 1 else 1,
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


def order_features(scene: Scene, a: Visit, b: Visit, hands: Sequence[Visit]) -> Features:
    """Those that begin with "lead" change their sign when the two are swapped, and the rest stay."""
    third = min((other.t for other in hands if other is not a and other is not b), default=math.inf)
    down, uncertainty = max(a.t, b.t), math.hypot(a.uncertainty, b.uncertainty)
    until = min(down + STACKING, max(down + 0.04 + scene.frame_gap, min(a.left, b.left)))
    others = {step.t: step.hand for step in b.arm.between(down - 0.025, until)}
    frames = [(step.hand, others[step.t], step.t < third - 0.02) for step in a.arm.path if step.t in others]
    weights = [1 if alone else 0.1 for *_, alone in frames]

    def mean(values: list[float]) -> float:
        return float(np.average(values, weights=weights)) if values else 0

    a_on_top = mean([_cells_over(one, other) for one, other, _ in frames])
    b_on_top = mean([_cells_over(other, one) for one, other, _ in frames])
    return {
        "lead in time": lapse(3 * (b.t - a.t)),
        "lead in deviations": max(-5, min(5, (b.t - a.t) / uncertainty)),
        "lead in lying under": (b_on_top - a_on_top) / (b_on_top + a_on_top + 3),
        "lead in being covered": mean([one.covered - other.covered for one, other, _ in frames]),
        "lead in being hidden": mean([math.log(one.spread / other.spread) for one, other, _ in frames]),
        "lead in speed": math.log((a.speed + 1) / (b.speed + 1)),
        "lead in reach": b.stay[0].gap - a.stay[0].gap,
        "lead in first rest": lapse(3 * (b.stay[0].t - a.stay[0].t)),
        "timing": math.log(uncertainty),
        "frames of the stack": math.log1p(sum(weights)),
        "hands": len(hands),
    }


def _cells_over(upper: Hand, lower: Hand) -> float:
    """How many cells of one arm lie where the other's hand or wrist must be."""
    along = (upper.cells - lower.palm) / lower.bearing / lower.length
    return int(np.count_nonzero((np.abs(along.imag) < 0.15) & (along.real > -0.3) & (along.real < 0.9)))


def pile_features(scene: Scene, t: float, purpose: Features, hands: float) -> Features:
    """Whether the referee can vouch for the cards under a slap at `t`. `purpose` is that of its first hand."""
    cards = scene.pile.cards
    deciding, bottom = cards[-DEPTH:], cards[:-DEPTH][:1]
    since, top = (deciding[0].t, cards[-1]) if cards else (scene.pile.opened, None)
    return {
        "hands": min(2.5, hands),
        "since the card": purpose["since the card"],
        "an unknown card came": purpose["an unknown card came"],
        "top is vouched for since": top is not None and top.vouched > t,
        "top is vouched for until the hand": top is not None and top.vouched > t - NO_TIME_FOR_A_CARD,
        "top was seen since": top is not None and top.seen > t + 0.2,
        "top was out of view before it": lapse(max(0, t - top.vouched) if top else math.inf),
        "top card is sure": logit(top.sure) if top else 0,
        "deciding cards are sure": logit(math.prod(card.sure for card in (*deciding, *bottom))),
        "top card was in turn": top is not None and top.in_turn,
        "cards out of turn": sum(not card.in_turn for card in deciding),
        "first card was in turn": bool(cards) and cards[0].in_turn,
        "the game has other cards": len(scene.hint.pile) != len(cards),
        "a hand flipped no card": scene.flip_visit_since(since),
        "a hand flipped no card on top": scene.flip_visit_since(top.t if top else since),
        **scene.sight_features(),
        "blind for": lapse(sum(seconds for then, seconds in scene.blind if then > since and then - seconds < t)),
    }
