"""Follows the indices that no known card explains, until they lie still."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from referee.sight.sighting import Index
from referee.watch.lying import Readings, same_card

RESTING = 1.5
"""Card widths a second below which a card has come to lie."""
JITTER = 0.08
"""Index steps by which the reader's place for a still index wanders."""
LOST = 0.3
"""Seconds unseen after which an index nearby is another one."""
MEMORY = 0.9
"""Seconds for which a stranger is remembered, in case a slap covered it."""
CLEAR = 0.45
"""The finder's score below which a stranger may be a mark on another card, so that its time at rest says nothing."""
BLURRED = 0.25
"""What the readings of a card in motion are worth, once there is a later one."""


@dataclass(eq=False)
class Stranger:
    index: Index
    seen: float
    resting_since: float
    readings: Readings = field(default_factory=Readings)


class Strangers:
    def __init__(self) -> None:
        self._strangers: list[Stranger] = []

    def __iter__(self) -> Iterator[Stranger]:
        return iter(self._strangers)

    def remove(self, stranger: Stranger) -> None:
        self._strangers.remove(stranger)

    def resting(self, t: float) -> list[Stranger]:
        return [each for each in self._strangers if each.seen == t > each.resting_since]

    def see(self, t: float, indices: Sequence[Index], card_width: float) -> None:
        self._strangers = [each for each in self._strangers if t - each.seen < MEMORY]
        for index in indices:
            ways = {
                each: abs(each.index.spot.at - index.spot.at)
                for each in self._strangers
                if 0 < t - each.seen < LOST and each.index.rank == index.rank
            }
            stranger = min(ways, key=ways.__getitem__, default=None)
            if stranger is None or ways[stranger] > 0.6 * card_width:
                stranger = Stranger(index, t, t)
                self._strangers.append(stranger)
            elif index is stranger.index:
                stranger.seen = t
                continue
            elif (
                stranger.index.found < CLEAR <= index.found
                or ways[stranger] > RESTING * card_width * min(0.1, t - stranger.seen) + JITTER * index.spot.step
            ):
                stranger.resting_since = t
                stranger.readings.fade(BLURRED)
            stranger.readings.add(index)
            stranger.index, stranger.seen = index, t

    def corners_with(self, stranger: Stranger, card_width: float) -> list[Stranger]:
        """The stranger, and those that are other corners of its card: also a misread one that came with it."""
        spot = stranger.index.spot
        return [stranger] + [
            other
            for other in self._strangers
            if other is not stranger
            and abs(other.seen - stranger.seen) < 0.05
            and same_card(spot, other.index.spot, card_width)
            and (other.index.rank == stranger.index.rank or _came_together(stranger, other))
        ]


def _came_together(one: Stranger, other: Stranger) -> bool:
    doubtful = min(one.readings.confidence, other.readings.confidence) < 0.9
    return (
        doubtful and abs(one.resting_since - other.resting_since) < 0.12 and one.index.spot.opposite(other.index.spot)
    )
