"""What a drill teaches the watch. An answer that is at odds with its prompt teaches nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from referee.warm_up.answers import NOT_THEIRS, Answer, Outcome
from referee.warm_up.steps import Act
from referee.warm_up.verdict import Skill, Verdict
from referee.watch.adaptation import Example
from referee.watch.model import logit, mean

MOST_TOUCH = 1.5
"""The furthest that a drill can shift the log odds of a slap."""
TOUCH_SPREAD = 1.0
"""The prior of that shift, as a standard deviation."""
MISDONE = 0.1
"""The share of slaps and fakes that are done as the other, which bounds what any one of them can teach."""
IN_EARNEST = 0.6
"""A drill was a joke if its arms were, on average, less likely than this to be those that were asked for."""


@dataclass(frozen=True)
class Learned:
    arms: Mapping[str, tuple[Example, ...]]
    touch: float


def learned_from(answers: Sequence[Answer], verdict: Verdict) -> Learned:
    """Where cards or slaps were missed, either the picture or the drill is too poor to learn from."""
    theirs = mean([reach.odds.get(each.asked.step.player, 1) for each in answers for reach in each.reaches])
    if theirs < IN_EARNEST or {Skill.CARDS, Skill.SLAPS} & set(verdict.failed):
        return Learned({}, 0)
    done = [each for each in answers if each.done]
    return Learned(_arms(done), _touch(done))


def _arms(done: Sequence[Answer]) -> dict[str, tuple[Example, ...]]:
    arms: dict[str, tuple[Example, ...]] = {}
    for answer in (each for each in done if each.outcome is Outcome.RIGHT):
        name = answer.asked.step.player
        own = (each.examples[name] for each in answer.reaches if name in each.examples and each.odds[name] > NOT_THEIRS)
        arms[name] = (*arms.get(name, ()), *own)
    return {name: examples for name, examples in arms.items() if examples}


def _touch(done: Sequence[Answer]) -> float:
    """The likeliest shift of the odds. There is none unless every slap looked more like one than any fake did."""
    slaps, fakes = (
        np.array([logit(each.dash.on_combination) for each in done if each.dash and each.asked.step.act is act])
        for act in (Act.SLAP, Act.FAKE)
    )
    if not len(slaps) or not len(fakes) or slaps.min() <= fakes.max():
        return 0
    shifts = np.linspace(-MOST_TOUCH, MOST_TOUCH, 31)[:, None]
    as_asked = 1 / (1 + np.exp(-np.hstack([slaps + shifts, -fakes - shifts])))
    fits = np.log(MISDONE + (1 - 2 * MISDONE) * as_asked).sum(axis=1) - (shifts[:, 0] / TOUCH_SPREAD) ** 2 / 2
    return round(float(shifts[fits.argmax(), 0]), 1)
