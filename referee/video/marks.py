"""What the referee saw in a frame, reduced to what a replay draws."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Mark:
    kind: Literal["hand", "card"]
    label: str
    """A player's name, or a card such as `10H`."""
    x: float
    y: float
    """Fractions of the frame, from its top left."""
