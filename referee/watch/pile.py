"""The cards that are known to lie on the table. They move as one thing."""

import cmath
import math
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from referee.rules.cards import SUITS, UNREAD, Card
from referee.sight.sighting import Face, Outline, Reading
from referee.watch.tracks import Readings, Track, clarity

OLD_CARDS = 12
"""This many top cards of finished piles are still known."""
PLACES, HIDDEN_FOR = 60, 0.1
"""A card keeps PLACES looks. After HIDDEN_FOR seconds out of view, even the same pixels count as a new look."""
SECOND_OF_A_NAME = 0.03
"""The odds that a card has a name which the pile seems to hold already, so that one of the two is misread."""
NOT_TAKEN = 0.01
"""The odds that a pile which the game says is won stays on the table, against its being taken."""
STRAY_JOKER = 0.05
"""The odds that a card is a joker, against any other name, where the rules have no joker left."""


@dataclass(eq=False)
class KnownCard:
    t: float
    """When the card was flipped. The game also knows the card by this time."""
    track: Track
    outline: Outline
    clearest: Face
    seen: float
    readings: Readings = field(default_factory=Readings)
    reported: Card | None = None
    """The name that the game was given, or None for a card that lay there from the start."""
    sure: float = 1
    """The probability that the card was flipped, and has the reported rank."""
    player: str | None = None
    in_turn: bool = True
    ended: float = math.inf

    def __post_init__(self) -> None:
        self.first_track = self.track
        self.vouched, self.vouched_outline = self.seen, self.outline
        """When and where it was last clear and beyond doubt. A lookalike that slides over it can't shift these."""
        self.places: deque[tuple[float, Face]] = deque([(self.seen, self.track.face)], maxlen=PLACES)
        """Each new look at the card while it was on top, with its time."""

    @classmethod
    def of(cls, t: float, track: Track) -> "KnownCard":
        card = cls(t, track, track.face.outline, track.clearest, track.seen)
        card.readings.add(track.readings.pooled, track.readings.weight)
        return card

    def around(self, t: float, until: float) -> tuple[Face, Face] | None:
        """The clearest of the last looks before `t`, and the clearest since `until`, if the card has both."""
        before = [face for then, face in self.places if then < t]
        after = [face for then, face in self.places if then > until]
        return (max(before[::-1][:2], key=clarity), max(after, key=clarity)) if before and after else None

    def likeness(self, track: Track) -> float:
        """How like this card a face is. The score only serves to choose among known cards."""
        return self.readings.pooled.agreement(track.readings.pooled) + float(self.clearest.pattern @ track.face.pattern)


class Pile:
    def __init__(self, t: float, middle: complex) -> None:
        self.cards: list[KnownCard] = []
        self.under: list[KnownCard] = []
        """The penalty cards that went under the pile face up."""
        self.old: list[KnownCard] = []
        """The cards of finished piles, and those that lay there from the start."""
        self.home = middle
        """Where the pile lay when it was last left alone."""
        self.opened = self.ended = t
        self.moved = -math.inf
        self.gone = 0.0
        """The highest probability, since the top card was laid, that the pile has been taken."""
        self.fresh = 1.0
        """The probability that the pile began on a bare table, and not on cards that only the game took for won."""

    @property
    def top(self) -> KnownCard | None:
        return self.cards[-1] if self.cards else None

    @property
    def buried(self) -> list[KnownCard]:
        return self.under + self.cards[:-1]

    def gap(self, at: complex) -> float:
        """Pixels from that place to the top card's middle or to the pile's, whichever is nearer."""
        return min(abs(at - self.home), abs(at - self.cards[-1].outline.centre) if self.cards else math.inf)

    def lay(self, card: KnownCard) -> None:
        self.cards.append(card)
        self.gone = 0
        self.settle()

    def settle(self) -> None:
        top = self.cards[-1].outline
        near = [card.outline.centre for card in self.cards[-3:] if abs(card.outline.centre - top.centre) < top.width]
        self.home = sum(near) / len(near)

    def end(self, t: float) -> None:
        if self.cards:
            self.fresh = self.gone / (self.gone + NOT_TAKEN * (1 - self.gone))
        for card in self.under + self.cards:
            card.ended = t
        self.old = sorted(self.old + self.under + self.cards, key=lambda card: card.seen)[-OLD_CARDS:]
        self.cards, self.under, self.ended = [], [], t

    def follow(self, track: Track, beyond_doubt: bool, untouched: bool) -> None:
        """This is the top card. Whatever it lies on has moved with it.

        `untouched`: no hand has come since its flip, so whatever it reads as now, it can be no other card.
        """
        top, now = self.cards[-1], track.face.outline
        was = top.outline
        if was.apart(now) > 0.1 * now.width:
            turn, self.moved = cmath.rect(1, was.turn_to(now)), track.seen
            for card in self.under + self.cards:
                if abs(card.outline.centre - was.centre) < was.width:
                    card.outline = Outline(now.centre + (card.outline.corners - was.centre) * turn)
        agrees = top.readings.pooled.agreement(track.face.reading) > 0.5 or top.readings.pooled.confidence < 0.9
        if beyond_doubt and (track is top.first_track or (track.rested and (agrees or untouched))):
            top.vouched, top.vouched_outline = track.seen, now
        if track.fresh and top.vouched == track.seen:
            top.readings.add(track.face.reading, clarity(track.face), fading=0.97)
            top.clearest = max(track.face, top.clearest, key=clarity)
        if track.face is not top.places[-1][1] or top.seen < track.seen - HIDDEN_FOR:
            top.places.append((track.seen, track.face))
        top.seen, top.track = track.seen, track

    def recognise(self, track: Track) -> None:
        """Takes a face that has turned out to be a buried card or an old one."""
        if card := max(self.buried + self.old, key=lambda card: card.likeness(track), default=None):
            card.outline, card.seen = track.face.outline, track.seen

    def tuck(self, track: Track) -> None:
        """Takes a face that is going under the pile, or lies there."""
        self.under = [card for card in self.under if card.track is not track][-OLD_CARDS:]
        self.under.append(KnownCard.of(track.born, track))

    def named(self, reading: Reading, under: list[KnownCard], jokers: int, decks: int = 1) -> Reading:
        """The reading, given that each deck has each card once and that these lie under it."""
        names, joker = np.outer(reading.ranks[:-1], reading.suits), reading.ranks[-1]
        lying = [np.outer(card.readings.pooled.ranks[:-1], card.readings.pooled.suits) for card in under]
        if decks > 1:
            names *= np.maximum(SECOND_OF_A_NAME, 1 - sum(lying) / decks)
        for other in lying if decks == 1 else ():
            names *= 1 - (1 - SECOND_OF_A_NAME) * other
        left = jokers - sum(card.readings.pooled.ranks[-1] for card in under)
        ranks = np.append(names.sum(axis=1), joker * max(STRAY_JOKER, min(1, left))) + 1e-12
        suits = names[names.sum(axis=1).argmax()] + 1e-12 / len(SUITS)
        return Reading(ranks / ranks.sum(), suits / suits.sum())


def is_vaguer(card: Card, than: Card) -> bool:
    return card == UNREAD or (card.rank == than.rank and card.suit is None)
