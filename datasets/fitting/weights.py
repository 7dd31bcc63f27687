"""Fits one question's weights to its examples."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from referee.watch.model import Features, Weights
from referee.watch.questions import HYPOTHESES, Question

UNITS = {Question.IDENTITY: 64, Question.PURPOSE: 96, Question.WHEREABOUTS: 24, Question.NO_COMBINATION: 4}
FEW_UNITS = 12
MEMBERS = 4
"""Networks whose log odds are averaged, so that no one's quirk decides."""
BATCH = 256
STEPS = (1500, 12000)
"""The fewest and the most. Between them, each example is seen EPOCHS times."""
EPOCHS = 40
DECAY = 0.25
BOLDNESS = tuple(step / 10 for step in range(6, 17))
"""The factors on the log odds, of which the one that is truest on other games is kept."""
NOISE, MASKED = 0.2, 0.025
"""Features are shaken by so many deviations, and this share is swapped for another example's.

Real tables differ from simulated ones in ways that nobody knows, so no one feature may be trusted too far.
"""
NOISES = {Question.NO_COMBINATION: 0.8}
"""A fine hangs on this question, and few slaps teach it. With less, it is too sure in games that it has not seen."""


@dataclass(frozen=True)
class Rows:
    features: list[str]
    values: np.ndarray
    answers: np.ndarray


def rows_of(question: Question, examples: list[tuple[Features, str]]) -> Rows:
    names = list(examples[0][0])
    values = np.array([list(features.values()) for features, _ in examples], np.float32)
    return Rows(names, values, np.array([HYPOTHESES[question].index(truth) for _, truth in examples]))


def _joined(parts: list[Rows]) -> tuple[np.ndarray, np.ndarray]:
    return np.vstack([part.values for part in parts]), np.hstack([part.answers for part in parts])


def fitted(question: Question, parts: list[Rows], unseen: list[Rows]) -> Weights:
    """It learns from `parts`. Its odds are then scaled to be true of `unseen`, which must be of other games."""
    values, answers = _joined(parts)
    low, high = np.quantile(values, [0.0005, 0.9995], axis=0).astype(np.float32)
    values = values.clip(low, high)
    mean, spread = values.mean(axis=0), values.std(axis=0) + 0.05
    inputs, targets = torch.from_numpy((values - mean) / spread), torch.from_numpy(answers)
    torch.manual_seed(0)
    width, units, classes = len(mean), UNITS.get(question, FEW_UNITS), len(HYPOTHESES[question])
    hidden, output = torch.randn(MEMBERS, width, units) / width**0.5, torch.randn(MEMBERS, units, classes) / units
    hidden_bias, output_bias = torch.zeros(MEMBERS, 1, units), torch.zeros(MEMBERS, 1, classes)
    layers = [layer.requires_grad_() for layer in (hidden, output, hidden_bias, output_bias)]
    groups: list[dict[str, Any]] = [{"params": layers[:2]}, {"params": layers[2:], "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, weight_decay=DECAY, fused=True)
    steps = int(np.clip(EPOCHS * len(inputs) / BATCH, *STEPS))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps, pct_start=0.05)
    noise = torch.randn(8 * BATCH, width) * NOISES.get(question, NOISE)
    masks = torch.rand(8 * BATCH, width) < MASKED
    for _ in range(steps):
        chosen, shaken = torch.randint(len(inputs), (BATCH,)), torch.randint(len(noise), (BATCH,))
        batch = inputs[chosen]
        batch = torch.where(masks[shaken], batch.roll(1, 0), batch) + noise[shaken]
        logits = (batch @ hidden + hidden_bias).relu() @ output + output_bias
        optimiser.zero_grad()
        torch.autograd.backward(functional.cross_entropy(logits.flatten(0, 1), targets[chosen].repeat(MEMBERS)))
        optimiser.step()
        schedule.step()
    values, answers = _joined(unseen)
    inputs, targets = torch.from_numpy((values.clip(low, high) - mean) / spread), torch.from_numpy(answers)
    with torch.no_grad():
        logits = ((inputs @ hidden + hidden_bias).relu() @ output + output_bias).mean(0)
        boldness = min(BOLDNESS, key=lambda scale: float(functional.cross_entropy(logits * scale, targets)))
    first, second, first_bias, second_bias = (layer.detach().numpy() for layer in layers)
    first = np.hstack(list(first)) / spread[:, None]
    return Weights(
        np.array(parts[0].features),
        low,
        high,
        first,
        first_bias.ravel() - mean @ first,
        np.vstack(list(second)) * boldness / MEMBERS,
        second_bias.mean(axis=0)[0] * boldness,
    )


def averaged(new: Weights, old: Weights) -> Weights:
    """Weights that give the mean of their log odds. `new` must take every feature that `old` does."""
    places = [new.features.tolist().index(name) for name in old.features.tolist()]
    hidden = np.zeros((len(new.features), len(old.hidden_bias)), np.float32)
    hidden[places] = old.hidden
    return replace(
        new,
        hidden=np.hstack([new.hidden, hidden]),
        hidden_bias=np.hstack([new.hidden_bias, old.hidden_bias]),
        output=np.vstack([new.output, old.output]) / 2,
        output_bias=(new.output_bias + old.output_bias) / 2,
    )
