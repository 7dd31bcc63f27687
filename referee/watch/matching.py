"""Pairs what is seen in this frame with what has been followed so far."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

Followed = TypeVar("Followed")
Seen = TypeVar("Seen")


def matched(
    followed: Sequence[Followed], seen: Sequence[Seen], cost: Callable[[Followed, Seen], float]
) -> list[tuple[Followed | None, Seen]]:
    """Pairs each thing seen with what it continues, or None. The cheapest pair goes first; an infinite one never."""
    costs = sorted((cost(old, new), n, m) for n, new in enumerate(seen) for m, old in enumerate(followed))
    partner: dict[int, int] = {}
    for price, n, m in costs:
        if price < math.inf and n not in partner and m not in partner.values():
            partner[n] = m
    return [(followed[partner[n]] if n in partner else None, new) for n, new in enumerate(seen)]
