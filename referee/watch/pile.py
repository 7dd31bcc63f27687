"""Tells a card that has just come to lie from the ones that were there, however they are covered or slid."""

import math

from referee.rules.cards import JOKER, Card
from referee.rules.plays import Revision
from referee.sight.sighting import Index, Sighting
from referee.watch.arms import Arms
from referee.watch.lying import SURE, Lying, Readings, card_middle, same_card
from referee.watch.strangers import CLEAR, Stranger, Strangers
from referee.watch.tabletop import Tabletop

OPENING = 0.3
"""Seconds at the start in which whatever lies there is no flip."""
FAINT = 0.2
"""A reading whose confidence times the finder's is less can confirm a known card, and no more."""
QUICKEST_FLIPS = 0.16
"""Seconds from one flip to the next, at the least."""
# For each grade of reading: the least confidence, seconds at rest, and square card widths changed around it.
GRADES = ((0.96, 0.012, 0.12), (0.85, 0.06, 0.25), (0.6, 0.2, 0.4))
SHIFTING = 0.4
"""Seconds after a known card was found in a new place in which the whole pile may have shifted."""
BRINGING = 1.5
"""Seconds in which even a slow hand brings a card from its stack."""
LEAVING = 1.0
"""Seconds for which a card of a finished pile is still known by its name."""
ZONE_SLACK = 0.5
"""Card widths outside the zone at which a card's middle may lie."""


class Pile:
    def __init__(self, t: float, tabletop: Tabletop, arms: Arms) -> None:
        self._opened, self._tabletop, self._arms = t, tabletop, arms
        self.cards: list[Lying] = []
        self._strangers = Strangers()
        self._counted: tuple[Index, ...] = ()
        self._shifted = self.nudged = -math.inf
        """When a known card was last found in a new place, and when one last moved at all."""

    @property
    def top(self) -> Lying | None:
        return self.cards[-1] if self.cards and self.cards[-1].in_play else None

    def see(self, t: float, sighting: Sighting, handled: bool) -> Lying | None:
        """The card that has just come to lie, if any. `handled`: a palm has been on the pile since it lay still."""
        unexplained = [
            index for index in sighting.indices if not self._known(t, index) and index.confidence * index.found > FAINT
        ]
        self._counted = sighting.indices
        self._forget_taken(t)
        self._strangers.see(t, unexplained, sighting.card_width)
        resting = self._strangers.resting(t)
        if t - self._opened < OPENING:
            for stranger in resting:
                self._lay(t, [stranger], sighting.card_width).in_play = False
            return None
        newcomers = [each for each in resting if not self._adopted(t, each, sighting)]
        for stranger in sorted(newcomers, key=lambda each: -each.readings.weight):
            corners = self._strangers.corners_with(stranger, sighting.card_width)
            if self._has_arrived(t, corners, sighting, handled):
                return self._lay(stranger.resting_since, corners, sighting.card_width)
        return None

    def has_strangers(self, t: float) -> bool:
        """Whether a clear index with a rank is in view that no known card explains."""
        return any(each.seen == t and each.index.found > CLEAR and each.index.card != JOKER for each in self._strangers)

    def top_is_whole(self) -> bool:
        """Whether two corners of the top card are in view."""
        top = self.top
        return top is not None and sum(top.lies_at(i.spot) and i.rank == top.reported.rank for i in self._counted) > 1

    def glimpsed(self, since: float, card_width: float) -> Lying | None:
        """Lays the card that was read in flight since then, and covered before it was seen to lie."""
        fresh = [
            each
            for each in self._strangers
            if each.seen >= since
            and each.readings.confidence > 0.9
            and each.index.found > CLEAR
            and not any(card.has_read_as(each.index) for card in self.cards)
        ]
        best = max(fresh, key=lambda each: each.readings.weight, default=None)
        return self._lay(best.seen, self._strangers.corners_with(best, card_width), card_width) if best else None

    def lay_unread(self, t: float, at: complex, joker: bool) -> Lying:
        readings = Readings.guessed_joker() if joker else Readings()
        self.cards.append(Lying(t, at, readings, [], t, readings.card))
        return self.cards[-1]

    def revisions(self) -> list[Revision]:
        """The names that have become clearer."""
        revisions = []
        for lying in self.cards:
            card = lying.readings.card
            vaguer = card.rank is None or (card.rank == lying.reported.rank and card.suit is None)
            if lying.in_play and card != lying.reported and not vaguer:
                lying.reported = card
                revisions.append(Revision(lying.t, card))
        return revisions

    def end(self, t: float, bare: bool) -> None:
        """The pile is over. Its cards may still lie there, unless the table is bare."""
        for card in self.cards:
            if card.in_play and bare:
                card.seen = t
            card.in_play, card.kept = False, card.kept and not bare and (card.in_play or card.seen == t)

    def _forget_taken(self, t: float) -> None:
        """A card of a finished pile may be flipped again, once it has left or been buried."""
        self.cards = [card for card in self.cards if card.in_play or t - card.seen < LEAVING or card.kept]
        for card in self.cards:
            card.kept = card.kept and not self._tabletop.bare_at(card.at)

    def _known(self, t: float, index: Index) -> bool:
        for card in reversed(self.cards):
            if card.lies_at(index.spot) and card.has_read_as(index):
                card.seen = t
                if card.follow(index.spot) and t - card.t > 2 * QUICKEST_FLIPS:
                    self.nudged = t
                if card is self.top and index not in self._counted:
                    card.readings.add(index)
                return True
        return False

    def _adopted(self, t: float, stranger: Stranger, sighting: Sighting) -> bool:
        """Gives the index to a known card: as another of its corners, or because the card has moved."""
        spot, top, card_width = stranger.index.spot, self.top, sighting.card_width
        quiet = self._tabletop.changed_near(card_middle([spot], card_width), 0.9) < GRADES[0][2]
        shifting = t - self._shifted < SHIFTING
        brought = min(self._arms.last_approach(spot.at, card_width), self._tabletop.card_brought)
        if top and (quiet or brought < top.t) and self._belongs_to_top(top, stranger, card_width):
            return self._give(t, stranger, top, card_width)
        for card in reversed(self.cards):
            if card.readings.card.rank != stranger.readings.card.rank:
                continue
            if not (card.in_play or card.kept) and t - card.seen > 0.3 and sighting.zone.holds(spot.at):
                continue  # it was taken away, and here it comes again
            in_view, alike = card.seen == t, card.may_be(stranger.readings.suits)
            corner, slid = card.could_own(spot, card_width) or card.lies_at(spot), card.slid_to(spot, card_width)
            # A second card of a name takes a misreading, and a hand that has brought a card since the first.
            none_brought = brought < max(card.t, card.moved, t - BRINGING)
            if corner and (quiet or (in_view and alike and none_brought)):
                return self._give(t, stranger, card, card_width)
            if alike:
                both_sure = card.readings.sure and stranger.readings.sure
                moved = both_sure or none_brought or shifting or (not in_view and slid and card is top)
            else:
                doubtful = min(card.readings.suit_confidence, stranger.readings.suit_confidence) < SURE
                moved = slid and none_brought and doubtful and _same_colour(card.readings.card, stranger.readings.card)
            if moved:
                card.spots = [each for each in card.spots if in_view and same_card(each, spot, card_width)]
                self.nudged = card.moved = t
                self._shifted = t if stranger.readings.sure and card.readings.sure else self._shifted
                return self._give(t, stranger, card, card_width)
        return False

    @staticmethod
    def _belongs_to_top(top: Lying, stranger: Stranger, card_width: float) -> bool:
        """Whether this is a corner of the top card although their names differ, since one of them is in doubt."""
        spot, surer = stranger.index.spot, stranger.readings.confidence > max(0.9, top.readings.confidence)
        if not top.spots:
            return surer and abs(spot.at - top.at) < 1.2 * card_width
        if top.lies_at(spot):
            return surer and top.readings.confidence < SURE
        doubtful = min(top.readings.confidence, stranger.readings.confidence) < SURE
        return doubtful and len(top.spots) == 1 and top.spots[0].opposite(spot) and top.could_own(spot, card_width)

    def _give(self, t: float, stranger: Stranger, card: Lying, card_width: float) -> bool:
        self._strangers.remove(stranger)
        if not card.lies_at(stranger.index.spot):
            card.spots = [*card.spots[-5:], stranger.index.spot]
        card.at, card.seen = card_middle(card.spots[::-1], card_width), t
        if not card.may_be(stranger.readings.suits) and card is not self.top:
            card.misreadings.append(stranger.readings.suits)
        if card is self.top or card.readings.card.suit is None:
            card.readings.join(stranger.readings)
        return True

    def _has_arrived(self, t: float, corners: list[Stranger], sighting: Sighting, handled: bool) -> bool:
        first, width = corners[0], sighting.card_width
        middle = card_middle([corner.index.spot for corner in corners], width)
        if first.readings.card.rank is None or not sighting.zone.grown(ZONE_SLACK * width).holds(middle):
            return False
        if first.resting_since < max(self._tabletop.settled - 0.1, self.top.t + QUICKEST_FLIPS if self.top else 0):
            return False
        agreeing = [each for each in corners if each.index.rank == first.index.rank]
        if len(agreeing) == 1 and self._may_be_jogged(first, width, handled):
            return False
        if sum(each.index.found for each in agreeing) < CLEAR or (
            len(corners) == 1 and self._tabletop.bare_at(middle, 0.6)
        ):
            return False
        doubt = math.prod(1 - each.readings.confidence * min(1, 0.5 + each.index.found) for each in agreeing)
        # A known index reads as another when it is jogged or half covered, by a finger or a card.
        stirred = handled or t - self.nudged < SHIFTING
        wary = len(agreeing) == 1 and (stirred or any(card.lies_at(first.index.spot) for card in self.cards))
        if wary and (first.readings.card.suit is None or self.top_is_whole()):
            return False
        changed = self._tabletop.changed_near(middle, 0.9)
        fetched = self._arms.last_approach(middle, width) > max(t - BRINGING, self.top.t if self.top else -math.inf)
        if len(agreeing) > 1 and fetched:
            changed = max(changed, GRADES[0][2])  # a card that lands exactly on its like changes next to nothing
        grades = GRADES[:1] if wary or self._tabletop.replaced_face() < GRADES[0][2] else GRADES
        waited = t - first.resting_since - 0.1 * (wary or len(agreeing) < len(corners))
        return any(1 - doubt >= sure and waited >= seconds and changed >= area for sure, seconds, area in grades)

    def _may_be_jogged(self, corner: Stranger, card_width: float, handled: bool) -> bool:
        """One corner can't tell a second card from a known one that has moved, or whose suit is half covered."""
        name = corner.readings.card
        return any(
            _one_name(card.readings.card, name) or (handled and card.slid_to(corner.index.spot, card_width))
            for card in self.cards
            if card.in_play and card.readings.card.rank == name.rank
        )

    def _lay(self, t: float, corners: list[Stranger], card_width: float) -> Lying:
        readings, spots = Readings(), [corner.index.spot for corner in corners]
        for corner in corners:
            readings.join(corner.readings)
            self._strangers.remove(corner)
        for card in self.cards:
            if card.in_play and readings.card.suit and card.readings.card == readings.card:
                min(card.readings, readings, key=lambda each: each.suit_confidence).rule_out_suit()
        t = max(t, self.cards[-1].t + 1e-3) if self.cards else t
        self.cards.append(Lying(t, card_middle(spots, card_width), readings, spots, t, readings.card))
        return self.cards[-1]


def _one_name(one: Card, other: Card) -> bool:
    return one.rank == other.rank and (one.suit == other.suit or (None in (one.suit, other.suit)))


def _same_colour(one: Card, other: Card) -> bool:
    return (one.suit in ("H", "D")) == (other.suit in ("H", "D"))
