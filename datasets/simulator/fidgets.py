"""What players do at the pile that is no play. Each returns when the next card can be fetched."""

import cmath

from datasets.simulator.reaches import any_reach, relaxed
from datasets.simulator.stage import ARM_LAYER, AWAY, Act, Stage
from referee.watch.questions import Purpose


def flinch(stage: Stage, name: str, t: float, short: bool = False) -> float:
    """Dives for the pile, and stops at `t` in the air. One who stops `short` of it may hit the bare table."""
    hand, reach = stage.either_hand(name), any_reach(stage.rng, short and stage.rng.chance(0.15), short)
    stage.dash(name, hand, t, reach)
    return stage.withdraw(name, t + reach.dwell * stage.rng.random(), stage.rng.uniform(0.2, 0.45), hand) - 0.15


def feint(stage: Stage, name: str, t: float) -> float:
    return flinch(stage, name, t + stage.rng.uniform(0.15, 0.28), short=True)


def reach_across(stage: Stage, name: str, t: float) -> float:
    """Over the pile, for something on its far side."""
    rng, sitter = stage.rng, stage.sitters[name]
    there = t + rng.uniform(0.5, 0.9)
    at = stage.middle + sitter.outward * complex(-rng.uniform(1, 2.5), rng.gauss(0, 1.2))
    sitter.hand.go(t, there, at=at, height=rng.uniform(0.6, 2), layer=ARM_LAYER + t, **relaxed(rng))
    stage.acts.append(Act(name, Purpose.PASS, there, sitter.hand))
    return stage.withdraw(name, there + rng.uniform(0, 0.4), 0.6)


def hover(stage: Stage, name: str, t: float, seconds: float) -> float:
    rng, sitter = stage.rng, stage.sitters[name]
    there, at = t + rng.uniform(0.55, 1), stage.middle + sitter.outward * rng.uniform(0.5, 1.3)
    sitter.hand.go(t, there, at=at, height=rng.uniform(0.5, 1.6), flat=rng.uniform(0.6, 1), layer=ARM_LAYER + t)
    sitter.hand.go(there, there + seconds, at=at + stage.jitter(0.15))
    stage.acts.append(Act(name, Purpose.HOVER, there, sitter.hand))
    return stage.withdraw(name, there + seconds)


def square(stage: Stage, name: str, t: float) -> float:
    """Pushes the cards together and back to the middle: with one push, or with pats, and with one hand or two."""
    rng, sitter = stage.rng, stage.sitters[name]
    t = stage.reach(name, t, Purpose.SQUARE, rng.uniform(0, 1.4))
    at, done = sitter.hand.goal.at, t + rng.uniform(0.35, 0.9)
    shift = (stage.jitter(0.15) - stage.middle) * rng.random()
    pats = rng.choice([1, 1, 3, 4, 6])
    sway = cmath.rect(rng.uniform(0.04, 0.2), rng.uniform(0, cmath.tau))
    for pat in range(pats):
        start, end = (t + (done - t) * n / pats for n in (pat, pat + 1))
        sitter.hand.go(start, end, at=at + shift * (pat + 1) / pats + sway * (-1) ** pat)
    if rng.chance(0.25):
        other, home = sitter.other_hand, sitter.other_hand.goal.at
        other.go(t - 0.4, t, at=stage.middle + sitter.outward * (0.8 + 1.1j))
        other.go(done, done + 0.4, at=home)
    stage.gather(t, done, stage.middle + shift)
    return stage.withdraw(name, done + 0.05)


def lean(stage: Stage, name: str, t: float) -> float:
    """A head comes in at the picture's edge, and play goes on."""
    outward = stage.sitters[name].outward
    stage.head.go(t, t + 1e-3, at=outward * AWAY)
    stage.head.go(t + 0.01, t + 1, at=outward * stage.rng.uniform(3.6, 4.6))
    stage.head.go(t + 2.5, t + 3.5, at=outward * AWAY * 2)
    return t


def hide(stage: Stage, name: str, t: float) -> float:
    """A head or a bowl comes between the pile and the camera."""
    rng, outward = stage.rng, stage.sitters[name].outward
    thing, there = rng.choice([stage.head, stage.bowl]), t + rng.uniform(0.35, 0.8)
    leaves = there + rng.uniform(0.4, 1.8)
    thing.go(t, t + 1e-3, at=outward * AWAY)
    thing.go(t + 0.01, there, at=stage.middle + stage.jitter(0.4))
    thing.go(there, leaves, at=thing.goal.at + stage.jitter(0.15))
    thing.go(leaves, leaves + 0.6, at=outward * rng.choice([1, 1, -1]) * AWAY)
    return leaves + 0.4
