"""Which card to ask for next, and what has been learned."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.decks.laying import Laid
from referee.rules.cards import DECK, JOKER, RANKS, Card
from referee.sight.index_classifier import IndexClassifier
from referee.sight.lesson_check import LessonCheck
from referee.sight.taught import Lesson

NUMBERS = RANKS[1:10]
"""Digits are the same in every country, so a sure reading of one outranks the order that was asked for."""
SURE = 0.97
SAME_INDEX, SAME_FACE = 0.93, 0.8
"""Cosine likenesses above which a card is the last one again, nudged."""
MOST_JOKERS = 2
CROPS_A_CARD = 2
LONGEST_GAP = 3
"""A card that comes more places early than this has strayed, and the order does not go on from it."""


@dataclass(frozen=True)
class Question:
    """Whether a card is the one that was asked for, though it clearly looks like another."""

    place: int
    looks_like: Card
    laid: Laid


class Teaching:
    """A place is one in `order`, since two jokers have one name."""

    def __init__(
        self, untaught: IndexClassifier, jokers: int = 0, known: Sequence[Lesson] = (), beside: Sequence[Lesson] = ()
    ) -> None:
        """The `known` cards are not asked for, unless others contradict them. Those `beside` are kept and asked for."""
        self._index_classifier, self._check, self._beside = untaught, LessonCheck(untaught), beside
        of_jokers = [lesson for lesson in known if lesson.card == JOKER]
        by_joker = [lessons for lessons in (of_jokers[:CROPS_A_CARD], of_jokers[CROPS_A_CARD:]) if lessons]
        self.order = (*DECK, *[JOKER] * max(min(jokers, MOST_JOKERS), len(by_joker)))
        by_card = [[lesson for lesson in known if lesson.card == card] for card in DECK]
        self._filed = {place: lessons for place, lessons in enumerate(by_card + by_joker) if lessons}
        self.known: dict[int, list[Lesson]] = {}
        """The lessons of each place that pass the check."""
        self._sound: list[Lesson] = []
        self.question: Question | None = None
        self._unanswered: dict[int, Question] = {}
        self._sorted = True
        """Whether no card has come after its turn."""
        self._next = 0
        self._again: int | None = None
        self._last: tuple[int, Laid] | None = None
        self._review()

    @property
    def asked(self) -> int | None:
        return self.question.place if self.question else next(iter(self._places()), None)

    @property
    def missing(self) -> list[Card]:
        """In the order in which they will be asked for."""
        return [self.order[place] for place in self._places()]

    @property
    def lessons(self) -> list[Lesson]:
        """All that is to be kept. The check is made again whenever the deck is used."""
        return [*self._beside, *(lesson for _, lessons in sorted(self._filed.items()) for lesson in lessons)]

    def ask_for(self, place: int) -> None:
        """A card that is known stays so until it has been shown again, and then the order goes on where it was."""
        self.question = None
        if place in self.known:
            self._again = place
        else:
            self._again, self._next = None, place

    def skip(self) -> None:
        self.question = None
        if (asked := self.asked) is not None:
            self._go_on_after(asked)

    def show(self, laid: Laid) -> int | Question | None:
        """The place that this was taken for, or a question about it, or None if it had been shown already."""
        if not (places := self._places()):
            return None
        asked = self.order[places[0]]
        read = _sure_card(laid, NUMBERS if asked.rank not in NUMBERS else RANKS)
        # The suit is what an odd deck gets misread in, so the rank alone says whether the order goes on elsewhere.
        if read and read.rank != asked.rank:
            self._sorted &= self.order.index(read) >= self._next - 1
            places = [place for place in places if self.order[place] == read]
        if not places or (not read and self._repeats(laid, places[0])):
            return None
        place, self.question = places[0], None
        others = [lesson for lesson in self._sound if lesson not in self.known.get(place, ())]
        if card := self._check.other_card(self._as_lessons(place, laid), others):
            self.question = Question(place, card, laid)
            return self.question
        self._file(place, laid)
        self._go_on_after(place)
        return place

    def answer(self, card: Card | None) -> int | None:
        """Takes the card in question for that one. Gives its place, unless it is neither or is known already."""
        question, self.question = self.question, None
        if not question:
            return None
        as_asked = card == self.order[question.place]
        lacking = (place for place in self._places() if self.order[place] == card == question.looks_like)
        if (place := question.place if as_asked else next(lacking, None)) is not None:
            self._file(place, question.laid, confirmed=as_asked)
            if as_asked or (self._again is None and 0 < place - question.place <= LONGEST_GAP):
                self._go_on_after(place)
        return place

    def leave_unanswered(self) -> None:
        """The order goes on, and the card waits for `settle`."""
        if question := self.question:
            self._unanswered[question.place], self.question = question, None
            self._last = question.place, question.laid
            self._go_on_after(question.place)

    def settle(self) -> list[Question]:
        """Files the unanswered cards that the rest of the lesson bears out, and returns the others."""
        questions, self._unanswered = list(self._unanswered.values()), {}
        if self._sorted:
            doubted = {question.place: self._as_lessons(question.place, question.laid) for question in questions}
            sound = self._check.sound(self.lessons, [lesson for lessons in doubted.values() for lesson in lessons])
            self._filed |= _among(sound, doubted)
            self._review()
        return [question for question in questions if question.place not in self.known]

    def _as_lessons(self, place: int, laid: Laid, confirmed: bool = False) -> list[Lesson]:
        return [Lesson(self.order[place], crop, confirmed) for crop in laid.crops]

    def _file(self, place: int, laid: Laid, confirmed: bool = False) -> None:
        self._filed[place], self._last = self._as_lessons(place, laid, confirmed), (place, laid)
        self._review()

    def _review(self) -> None:
        self._sound = self._check.sound(self.lessons)
        self.known = _among(self._sound, self._filed)

    def _go_on_after(self, place: int) -> None:
        if place == self._again:
            self._again = None
        else:
            self._next = place + 1

    def _places(self) -> list[int]:
        left = set(range(len(self.order))) - set(self.known) - set(self._unanswered)
        in_turn = sorted(left, key=lambda place: (place < self._next, place))
        return in_turn if self._again is None else [self._again, *in_turn]

    def _repeats(self, laid: Laid, place: int) -> bool:
        """The card that the table has asked to show again is taken at its word."""
        if not self._last or place == self._again or self.order[place] == JOKER == self.order[self._last[0]]:
            return False
        last = self._last[1]
        if laid.pattern is not None and last.pattern is not None and laid.pattern @ last.pattern < SAME_FACE:
            return False
        (now, _), (then, _) = (self._index_classifier.examine(each.crops) for each in (laid, last))
        return float((now @ then.T).max()) > SAME_INDEX


def _among(sound: Sequence[Lesson], by_place: dict[int, list[Lesson]]) -> dict[int, list[Lesson]]:
    kept = {place: [lesson for lesson in lessons if lesson in sound] for place, lessons in by_place.items()}
    return {place: lessons for place, lessons in kept.items() if lessons}


def _sure_card(laid: Laid, ranks: Sequence[str]) -> Card | None:
    """What it shows beyond doubt, if that is one of those ranks."""
    card = laid.indices[0].card
    agreed = all(index.card == card and min(index.confidence, index.suits.max()) > SURE for index in laid.indices)
    return card if agreed and card.rank in ranks else None
