"""Puts flips, scrambles and pickups in the order in which they happened."""

from referee.rules.cards import JOKER
from referee.rules.hint import Hint
from referee.rules.plays import Flip, Pickup, Report
from referee.sight.sighting import Sighting
from referee.watch.arms import Arms
from referee.watch.hover import Hovers
from referee.watch.landing import Touch
from referee.watch.lying import Lying
from referee.watch.order import ordered
from referee.watch.pile import Pile
from referee.watch.seats import Seats
from referee.watch.slaps import WINDOW, Delivery, Slaps
from referee.watch.tabletop import Tabletop

ON_PILE = 0.8
"""Card widths from the pile's middle within which a palm can move cards."""
COMING_FACE = 0.3
"""Square card widths of new face that mean a card is on its way."""
UNREAD_FACE = 0.6
"""Square card widths of new face that are a flip even with no index, once they lie still."""
UNREAD_WAIT = 0.35
"""Seconds for which such a face gets to show an index."""
LONGEST_HOLD = 2.5
"""Seconds for which a verdict waits for the hands to lift off an unread card."""
BARE_FACE = 0.2
"""Square card widths of face that the surveyor may see on a bare table."""
BARE_WAIT = 0.1
"""Seconds of bare table that end the pile."""
CALM = 0.8
"""Seconds without motion after which whatever changed on the table is accepted as it is."""


class Watch:
    def __init__(self, t: float, sighting: Sighting, seats: Seats, keep_pile: bool = False) -> None:
        self.arms = Arms(seats)
        self._tabletop = Tabletop(t, sighting, keep_pile)
        self._pile = Pile(t, self._tabletop, self.arms)
        self._slaps, self._hovers = Slaps(self.arms), Hovers()
        self._width = sighting.card_width
        self._handled = self._face_coming = t - 10
        self._opened = self._occupied = t
        self._middle = self._tabletop.middle(t)
        """Where the pile lay when no hand was on it."""
        self._taken = False
        self._slapped: Lying | None = None
        self._blank: tuple[float, complex] | None = None
        """Since when and where a new face lies that shows no index."""

    def see(self, t: float, sighting: Sighting, hint: Hint) -> list[Report]:
        self._width, self.arms.seats.players = sighting.card_width, hint.players
        self.arms.see(t, sighting)
        top = self._pile.top
        self._tabletop.see(t, sighting, top.at if top else None)
        self._notice_hands(t)
        hands = self._hands(t, hint)
        if not hands or t < hands[0].t + 0.1:  # after that, faces move because the hands move them
            self._notice_face(t)
        card = self._pile.see(t, sighting, self._handled > self._tabletop.settled) or self._face_alone(t, hint, hands)
        if card and card.reported == JOKER and not hint.jokers and len(card.spots) < 2:
            self._pile.cards.remove(card)  # one star or word is more likely a mark on an ace or a back
            card = None
        if card:
            return self._flipped(t, card, hint, hands)
        reports: list[Report] = [*self._pile.revisions()]
        if hands:
            return reports or self._verdict(t, hands, hint)
        if hint.hover and hint.pile:
            busy = t - max(self._tabletop.still_since, self._slaps.judged_until) < 0.1
            reports += self._hovers.see(t, self.arms.in_view(), self._middle, self._width, busy)
        return reports + self._pickup(t, sighting, hint)

    def finish(self, t: float, hint: Hint) -> list[Report]:
        """The scramble that was still open when the picture ended."""
        hands = self._hands(t, hint)
        return self._scramble(t, hands) if hands and (hint.slappable or not self._unread(hands[0].t)) else []

    def _hands(self, t: float, hint: Hint) -> list[Touch]:
        if not hint.pile and t - self._face_coming > LONGEST_HOLD + 1:
            return []
        top = self._pile.top
        if top and top is self._slapped and not (hint.slappable or self._blank) and hint.pile:
            return []  # nobody makes the same mistake twice: hands come now to pay, or to straighten the pile
        hands = self._slaps.hands(t, (self._middle, top.at) if top else (self._middle,), self._width, hint)
        return hands if hint.pile or (hands and self._unread(hands[0].t)) else []

    def _notice_hands(self, t: float) -> None:
        gaps = [abs(arm.hand.palm - self._middle) / self._width for arm in self.arms.in_view()]
        if any(gap < ON_PILE for gap in gaps):
            self._handled = t
            return
        if self._pile.top and t - self._handled > 0.3 and t - self._tabletop.still_since > 0.03:
            self._middle = self._tabletop.middle(t)
        moved_on = self._handled > self._tabletop.settled or self._pile.nudged > self._tabletop.settled
        calm = t - max(self._tabletop.still_since, self._handled, self._tabletop.settled)
        if calm > (UNREAD_WAIT if moved_on else CALM) and all(gap > 2 * ON_PILE for gap in gaps):
            self._tabletop.settle(t)

    def _notice_face(self, t: float) -> None:
        if self._tabletop.new_face(margin=0.5)[0] > COMING_FACE and self._handled < self._tabletop.settled:
            self._face_coming = t

    def _unread(self, t: float) -> bool:
        """Whether a card that has made no flip was coming in just before that time."""
        return self._face_coming > max(t - 0.5, self._slaps.delivery.t + 0.1, self._slaps.judged_until)

    def _face_alone(self, t: float, hint: Hint, hands: list[Touch]) -> Lying | None:
        """A card that shows no index: a joker where there are jokers, and else one that can't be read."""
        tabletop, joker = self._tabletop, hint.pile.count(JOKER) < hint.jokers
        if hands:  # there is no time to wait for an index, and a slap is just what a joker gets
            return self._pile.lay_unread(*self._blank, joker) if self._blank and joker else None
        if max(self._handled, self._pile.nudged) > tabletop.settled:
            self._blank = self._blank if t - self._handled < 0.3 else None
            return None
        (area, at), lain = tabletop.new_face(), tabletop.still_since
        if self._blank and (t - self._blank[0] > 1 or self._pile.has_strangers(t)):
            self._blank = None
        least = UNREAD_FACE * (1.3 if self._pile.top_is_whole() else 0.5)
        if area < UNREAD_FACE or t - lain < 0.06 or tabletop.replaced_face() < least:
            return None
        if not self.arms.flipper(lain, at, self._width, None)[1]:
            return None
        self._blank = None if self._pile.has_strangers(t) else (lain, at)
        return self._pile.lay_unread(lain, at, joker and bool(self._blank)) if t - lain > UNREAD_WAIT else None

    def _flipped(self, t: float, card: Lying, hint: Hint, hands: list[Touch]) -> list[Report]:
        reports: list[Report] = []
        laid = min(card.t, max(self._face_coming, hands[0].t)) if hands and self._unread(hands[0].t) else card.t
        player, arm = self.arms.flipper(laid, card.at, self._width, hint.turn)
        let_go = max([card.t, *(hand.t for hand in hands if hand.arm is arm and hand.t < card.t + 0.18)])
        hands = [hand for hand in hands if hand.arm is not arm]
        if hands and card.t > hands[0].t:
            if self._unread(hands[0].t) or hands[0].left >= card.t:  # it lay there already, under the hand
                card.t = max(min(self._face_coming, hands[0].t - 0.02), hands[0].t - 0.3)
            else:
                reports += self._scramble(card.t, hands)
        if hint.owed_to or not hint.pile:
            self._pile.cards.remove(card)
            self._pile.end(t, bare=False)
            self._pile.cards.append(card)
            self._middle = card.at
        elif abs(card.at - self._middle) < 2 * self._width:
            self._middle += (card.at - self._middle) * 0.4
        else:
            self._middle = card.at
        self._slaps.delivery, self._taken = Delivery(card.t, arm, let_go), False
        self._tabletop.settle(t, sliding=True)
        self._blank = None
        return [*reports, Flip(card.reported, player, card.t)]

    def _verdict(self, t: float, hands: list[Touch], hint: Hint) -> list[Report]:
        first = hands[0].t
        if self._unread(first):
            if t - first > 0.15 and (card := self._pile.glimpsed(first - 0.5, self._width)):
                return self._flipped(t, card, hint, hands)
            if not hint.slappable:
                if t - first < LONGEST_HOLD and t - max(self._handled, *(hand.left for hand in hands)) < UNREAD_WAIT:
                    return []
                top = self._pile.top
                if not top or top.seen < t:
                    card = self._pile.lay_unread(min(self._face_coming, first - 0.02), self._middle, joker=False)
                    return self._flipped(t, card, hint, hands)
        everybody = len(hands) == len(hint.players) and t - hands[-1].t > 0.2
        return self._scramble(t, hands) if everybody or t - first >= WINDOW else []

    def _scramble(self, t: float, hands: list[Touch]) -> list[Report]:
        self._slaps.judged_until, self._slapped = max(t, hands[0].t + WINDOW), self._pile.top
        return [ordered(hands, self._middle, self._width)]

    def _pickup(self, t: float, sighting: Sighting, hint: Hint) -> list[Report]:
        in_play = [card for card in self._pile.cards if card.in_play]
        if self._taken or not (in_play or hint.pile):
            return []
        if (
            self._tabletop.faces() > BARE_FACE
            or not self._tabletop.bare_at(self._middle)
            or any(card.seen == t and sighting.zone.holds(card.at) for card in in_play)
            or any(abs(arm.hand.palm - self._middle) < 1.5 * self._width for arm in self.arms.in_view())
        ):
            self._occupied = t
        if t - self._occupied < BARE_WAIT:
            return []
        taker = self.arms.last_on(self._middle, 1.2 * self._width)
        self._pile.end(t, bare=True)
        self._tabletop.settle(t)
        self._taken, self._slaps.judged_until = True, t
        return [Pickup(taker.player if taker else None, max(self._handled, t - 1, self._opened))]
