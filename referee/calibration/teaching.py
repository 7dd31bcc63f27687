"""Which card to ask for next, and what has been learned."""

from referee.calibration.laying import Laid
from referee.rules.cards import DECK, JOKER, RANKS, Card
from referee.sight.index_classifier import IndexClassifier
from referee.sight.taught import Lesson

NUMBERS = RANKS[1:10]
"""Digits are the same in every country, so a sure reading of one outranks the order that was asked for."""
SURE = 0.97
SAME_CARD = 0.93
"""Cosine likeness above which a card is the last one again, nudged."""


class Teaching:
    def __init__(self, index_classifier: IndexClassifier, jokers: int = 0) -> None:
        self._index_classifier = index_classifier
        self._order = [*DECK, *[JOKER] * jokers]
        self._laid: dict[int, Laid] = {}
        """By place in the order, in the order in which they were shown."""

    @property
    def missing(self) -> list[Card]:
        """In the order in which they will be asked for."""
        return [self._order[place] for place in self._places()]

    @property
    def lessons(self) -> list[Lesson]:
        return [Lesson(self._order[place], crop) for place, laid in self._laid.items() for crop in laid.crops]

    def show(self, laid: Laid) -> Card | None:
        """The card that this was taken for, or None if it had been shown already."""
        places, read = self._places(), _sure_number(laid)
        if not places:
            return None
        asked = self._order[places[0]]
        # The suit is what an odd deck gets misread in, so the rank alone says whether this is the card asked for.
        if read and read.rank != asked.rank:
            places = [place for place in places if self._order[place] == read]
        if not places or (not read and self._repeats(laid)):
            return None
        self._laid[places[0]] = laid
        return self._order[places[0]]

    def _places(self) -> list[int]:
        last = next(reversed(self._laid), -1)
        return sorted(set(range(len(self._order))) - set(self._laid), key=lambda place: (place < last, place))

    def _repeats(self, laid: Laid) -> bool:
        if not self._laid or self.missing[0] == JOKER == self._order[next(reversed(self._laid))]:
            return False
        last = next(reversed(self._laid.values()))
        return (
            float((self._index_classifier.features(laid.crops) @ self._index_classifier.features(last.crops).T).max())
            > SAME_CARD
        )


def _sure_number(laid: Laid) -> Card | None:
    card = laid.indices[0].card
    agreed = all(index.card == card and min(index.confidence, index.suits.max()) > SURE for index in laid.indices)
    return card if agreed and card.rank in NUMBERS else None
