"""Fits the weights of sums, where the right answer is to be the cheapest of several sums."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize


class Sum(float):
    """A number that remembers how many times it holds each weight."""

    __slots__ = ("terms",)
    terms: np.ndarray

    @classmethod
    def of(cls, value: float, terms: np.ndarray) -> "Sum":
        made = cls(value)
        made.terms = terms
        return made

    def __add__(self, other: float) -> "Sum":
        terms = self.terms + other.terms if isinstance(other, Sum) else self.terms
        return Sum.of(float(self) + float(other), terms)

    def __mul__(self, times: float) -> "Sum":
        if isinstance(times, Sum):
            raise TypeError("a product of two weights is no weighted sum")
        return Sum.of(float(self) * times, self.terms * times)

    __radd__, __rmul__ = __add__, __mul__


@dataclass(frozen=True)
class Choice:
    """Rival sums, each as `terms @ weights + rest`."""

    terms: np.ndarray
    rest: np.ndarray
    right: np.ndarray  # of booleans; several may be

    @classmethod
    def between(cls, sums: Sequence[float], right: Sequence[bool], weights: np.ndarray) -> "Choice":
        """`weights` are those that the sums were made with."""
        terms = np.array([each.terms if isinstance(each, Sum) else 0 * weights for each in sums])
        terms, values = terms - terms[0], np.array(sums) - float(sums[0])
        return cls(terms.astype(np.float32), values - terms @ weights, np.array(right))


class Likelihood:
    """Of the right answers, if the odds of each sum are e to the minus that sum."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        self._terms = np.vstack([choice.terms for choice in choices])
        self._rest = np.hstack([choice.rest for choice in choices])
        self._right = np.hstack([choice.right for choice in choices])
        self._choice = np.repeat(np.arange(len(choices)), [len(choice.right) for choice in choices])

    def loss(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """Minus its log, with the gradient."""
        odds = np.exp(-(self._terms @ weights.astype(np.float32) + self._rest))
        right, every = np.bincount(self._choice, odds * self._right), np.bincount(self._choice, odds)
        shares = odds * (self._right / right[self._choice] - 1 / every[self._choice])
        return float(np.log(every / right).sum()), (shares.astype(np.float32) @ self._terms).astype(float)

    def best(self, start: np.ndarray, bounds: Sequence[tuple[float, float]], stiffness: float) -> np.ndarray:
        """`stiffness` holds the weights near `start`, where the choices say little of them."""

        def held(weights: np.ndarray) -> tuple[float, np.ndarray]:
            (loss, gradient), moved = self.loss(weights), weights - start
            return loss + stiffness / 2 * moved @ moved, gradient + stiffness * moved

        return np.asarray(minimize(held, start, jac=True, bounds=bounds).x)
