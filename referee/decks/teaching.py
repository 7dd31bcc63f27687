"""Which card to ask for next, and what has been learned."""

from collections.abc import Sequence

from referee.decks.laying import Laid
from referee.rules.cards import DECK, JOKER, RANKS, Card
from referee.sight.index_classifier import IndexClassifier
from referee.sight.taught import Lesson
from referee.video.frame import Image

NUMBERS = RANKS[1:10]
"""Digits are the same in every country, so a sure reading of one outranks the order that was asked for."""
SURE = 0.97
SAME_INDEX, SAME_FACE = 0.93, 0.8
"""Cosine likenesses above which a card is the last one again, nudged."""
MOST_JOKERS = 2
CROPS_A_CARD = 2


class Teaching:
    """A place is one in `order`, since two jokers have one name."""

    def __init__(self, index_classifier: IndexClassifier, jokers: int = 0, known: Sequence[Lesson] = ()) -> None:
        """The `known` cards are not asked for."""
        self._index_classifier = index_classifier
        of_jokers = [lesson.crop for lesson in known if lesson.card == JOKER]
        by_joker = [crops for crops in (of_jokers[:CROPS_A_CARD], of_jokers[CROPS_A_CARD:]) if crops]
        self.order = (*DECK, *[JOKER] * max(min(jokers, MOST_JOKERS), len(by_joker)))
        by_card = [[lesson.crop for lesson in known if lesson.card == card] for card in DECK]
        self.crops: dict[int, list[Image]] = {place: crops for place, crops in enumerate(by_card + by_joker) if crops}
        self._next = 0
        self._again: int | None = None
        self._last: tuple[int, Laid] | None = None

    @property
    def asked(self) -> int | None:
        return next(iter(self._places()), None)

    @property
    def missing(self) -> list[Card]:
        """In the order in which they will be asked for."""
        return [self.order[place] for place in self._places()]

    @property
    def lessons(self) -> list[Lesson]:
        return [Lesson(self.order[place], crop) for place, crops in sorted(self.crops.items()) for crop in crops]

    def ask_for(self, place: int) -> None:
        """A card that is known stays so until it has been shown again, and then the order goes on where it was."""
        if place in self.crops:
            self._again = place
        else:
            self._again, self._next = None, place

    def skip(self) -> None:
        if self._again is not None:
            self._again = None
        elif (asked := self.asked) is not None:
            self._next = asked + 1

    def show(self, laid: Laid) -> int | None:
        """The place that this was taken for, or None if it had been shown already."""
        if not (places := self._places()):
            return None
        asked = self.order[places[0]]
        read = _sure_card(laid, NUMBERS if asked.rank not in NUMBERS else RANKS)
        # The suit is what an odd deck gets misread in, so the rank alone says whether this is the card asked for.
        if read and read.rank != asked.rank:
            places = [place for place in places if self.order[place] == read]
        if not places or (not read and self._repeats(laid, places[0])):
            return None
        place = places[0]
        self.crops[place], self._last = laid.crops, (place, laid)
        if place == self._again:
            self._again = None
        else:
            self._next = place + 1
        return place

    def _places(self) -> list[int]:
        left = sorted(set(range(len(self.order))) - set(self.crops), key=lambda place: (place < self._next, place))
        return left if self._again is None else [self._again, *left]

    def _repeats(self, laid: Laid, place: int) -> bool:
        """The card that the table has asked to show again is taken at its word."""
        if not self._last or place == self._again or self.order[place] == JOKER == self.order[self._last[0]]:
            return False
        last = self._last[1]
        if laid.pattern is not None and last.pattern is not None and laid.pattern @ last.pattern < SAME_FACE:
            return False
        (now, _), (then, _) = (self._index_classifier.examine(each.crops) for each in (laid, last))
        return float((now @ then.T).max()) > SAME_INDEX


def _sure_card(laid: Laid, ranks: Sequence[str]) -> Card | None:
    """What it shows beyond doubt, if that is one of those ranks."""
    card = laid.indices[0].card
    agreed = all(index.card == card and min(index.confidence, index.suits.max()) > SURE for index in laid.indices)
    return card if agreed and card.rank in ranks else None
