"""Seeded randomness, in the few forms that drawing needs."""

import math
import random

import cv2
import numpy as np

Colour = tuple[float, float, float]


class Rng(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, low: float, high: float) -> float:
        """A size between the two, with every doubling equally likely."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def colour(self, low: float = 0, high: float = 255) -> Colour:
        """Any colour, more often dull than bright, as things in a home are."""
        grey, saturation = self.uniform(low, high), self.random()
        blue, green, red = (grey + saturation * (self.uniform(low, high) - grey) for _ in range(3))
        return blue, green, red

    def near(self, colour: Colour, spread: float) -> Colour:
        blue, green, red = (min(255, max(0, self.gauss(part, spread))) for part in colour)
        return blue, green, red

    def arrays(self) -> np.random.Generator:
        return np.random.default_rng(self.getrandbits(48))

    def clouds(self, width: int, height: int, across: int, down: int) -> np.ndarray:
        """Smooth noise around 0, with so many blotches across and down."""
        coarse = self.arrays().standard_normal((down + 1, across + 1), dtype=np.float32)
        return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
