"""Asks what each outlined face is, and lays the new cards on the pile."""

import math
from dataclasses import dataclass, replace

from referee.rules.cards import UNREAD, Card
from referee.rules.names import UNNAMED
from referee.rules.plays import Flip, Revision
from referee.sight.sighting import Reading, named
from referee.watch import costs
from referee.watch.arms import AT_PILE
from referee.watch.card_features import flipper_features, identity_features, rank_features, suit_features
from referee.watch.model import Features, Odds
from referee.watch.pile import KnownCard, is_vaguer
from referee.watch.questions import Answer, Identity, Question
from referee.watch.scene import DELIVERY, Scene
from referee.watch.tracks import Track
from referee.watch.twins import Twins

OPENING = 0.3
"""Seconds at the start in which whatever lies there face up is no flip."""
LONG_AGO = 60.0
LONGEST_WAIT = 0.8
"""Seconds for which a new card may wait to be read better."""
SELDOM = 4
"""While a face's pixels stay the same, the model is asked about it once in this many sightings."""
UNDER_FINGERS = 0.3
"""Seconds for which a card may have lain before it shows."""
COMING_DOWN = 0.2
"""Seconds from a hand hiding the last card to the new one landing."""
LOOK_BACK = 1.0
"""Seconds after it was last seen in which a face may still turn out to have been a flip."""
SAME_PLACE = 0.5
"""A shadow's edge can move a card's outline by so many card widths."""
OUT_OF_REACH = 3.0
"""Fingers that stay so many card widths from a card have not laid it."""
NEVER_BARE = 0.6
"""A card has not left its place while less than this share of it looks like table. A shadow can hide a part."""


@dataclass(frozen=True)
class Arrival:
    """A new card that is ready to be called."""

    track: Track
    t: float
    card: Card
    odds: tuple[Odds, Odds, Odds]
    """The odds of the card's identity, its rank and its suit."""
    untimed: bool
    """It landed out of sight, so `t` is a guess."""

    @property
    def sure(self) -> float:
        identity, rank, _ = self.odds
        return identity.of[Identity.NEW] * (1 if self.card == UNREAD else rank.of[Answer.YES])


class Flips:
    def __init__(self, scene: Scene, keep_pile: bool) -> None:
        self._scene, self._keep_pile = scene, keep_pile
        self._twins = Twins(scene)

    def identify(self) -> None:
        """Weighs each face that is not settled, and moves the known cards to where they are seen."""
        scene, pile = self._scene, self._scene.pile
        for track in scene.tracks:
            in_view = track.seen == scene.t
            if track.born - pile.opened < OPENING and track.first.back < 0.5:
                self._adopt(track)
                continue
            if scene.t - track.seen < LOOK_BACK and _worth_asking(track, in_view):
                self._weigh(track)
            if in_view and track.odds and track.explained:
                if track.odds.best == Identity.TOP and pile.top:
                    beyond_doubt = track.odds.of[Identity.TOP] > costs.BEYOND_DOUBT
                    pile.follow(track, beyond_doubt, untouched=scene.arms.fetched < pile.top.t)
                elif track.odds.best == Identity.UNCOVERED and track.fresh:
                    pile.recognise(track)
                elif track.odds.best == Identity.SLID_UNDER and track.fresh:
                    pile.tuck(track)

    def _adopt(self, track: Track) -> None:
        """Takes in a card that lay there from the start. It is no flip for as long as nothing disturbs it."""
        pile, track.explained = self._scene.pile, True
        for card in pile.cards + pile.old:
            if card.first_track is track:
                card.outline, card.seen, card.vouched = track.face.outline, track.seen, track.seen
        if track.born == self._scene.t:
            card = KnownCard.of(pile.opened - LONG_AGO, track)
            if self._keep_pile:
                pile.lay(card)
            else:
                card.ended = card.t
                pile.old.append(card)

    def _weigh(self, track: Track) -> None:
        scene, before = self._scene, track.odds
        features = self._twins.allowed_for(track, identity_features(scene, track))
        track.odds = odds = scene.estimator.weigh(Question.IDENTITY, features, track)
        if _only_the_light_changed(scene, track, features):
            track.odds = odds = replace(odds, of={each: float(each == Identity.UNCOVERED) for each in odds.of})
        self._twins.note(track, odds)
        known = odds.best in (Identity.TOP, Identity.UNCOVERED, Identity.SLID_UNDER)
        was_explained = track.explained and before is not None and before.best in (odds.best, Identity.NEW)
        track.explained = known and odds.of[odds.best] > costs.SETTLED
        if track.explained and not was_explained:
            scene.decide(f"{track.readings.pooled.card}: {odds.best}", odds)
        if odds.of[Identity.NEW] > costs.LAST_CHANCE_FLIP:
            track.new_since = min(track.new_since, scene.t)

    def arrival(self, urgent: bool) -> Arrival | None:
        """The oldest new card, once it is ready. `urgent`: a verdict or the pile's end can't wait for it."""
        scene = self._scene
        waiting = [
            (track, track.odds)
            for track in scene.tracks
            if track.odds and not track.explained and scene.t - track.seen < LOOK_BACK
            if track.odds.of[Identity.NEW] > costs.LAST_CHANCE_FLIP
        ]
        if not waiting:
            return None
        track, identity = waiting[0]
        card, rank, suit = self._name(track, track.readings.pooled, scene.pile.cards if self._pile_goes_on else [])
        last_chance = urgent or len(waiting) > 1 or scene.t - track.new_since > LONGEST_WAIT
        read = track.rested or (rank.of[Answer.YES] > costs.RANK and not track.may_be_two_cards)
        ready = identity.of[Identity.NEW] > costs.FLIP and read
        if not ready and not last_chance:
            return None
        t, untimed = self._landed(track)
        return Arrival(track, t, card, (identity, rank, suit), untimed)

    def _name(self, track: Track, reading: Reading, under: list[KnownCard]) -> tuple[Card, Odds, Odds]:
        """As much of the card's name as is worth saying, with the odds of its rank and its suit."""
        scene = self._scene
        reading = scene.pile.named(reading, under, scene.hint.jokers, scene.hint.decks)
        rank = scene.estimator.weigh(Question.RANK, rank_features(scene, track, reading), (track, reading))
        suit = scene.estimator.weigh(Question.SUIT, suit_features(track, reading, rank.features), (track, reading))
        card = named(reading.ranks, reading.suits, sure_suit=0)
        if suit.of[Answer.YES] < (costs.SUIT_AT_REST if track.rested else costs.SUIT):
            card = Card(card.rank, None)
        return card if rank.of[Answer.YES] > costs.GUESS else UNREAD, rank, suit

    @property
    def _pile_goes_on(self) -> bool:
        return bool(self._scene.hint.pile) and not self._scene.hint.owed

    def _landed(self, track: Track) -> tuple[float, bool]:
        """When the card landed, and whether that is a guess. One that shows only at rest lay under the fingers."""
        top = self._scene.pile.top
        if top and self._pile_goes_on and track.still_since == track.born:
            landed, earliest = min(track.born, top.seen + COMING_DOWN), track.born - UNDER_FINGERS
            return max(earliest, landed), landed < earliest
        return max(min(track.still_since, track.new_since), min(track.new_since, track.seen) - LONGEST_WAIT), False

    def lay(self, arrival: Arrival) -> Flip:
        scene, pile, track = self._scene, self._scene.pile, arrival.track
        t = max(arrival.t, pile.top.t + 1e-3) if pile.top else arrival.t
        player, who = self._flipper(track, t)
        scene.flips_seen.append((who.features["nearest fingers of all"] < AT_PILE, track.readings))
        if not self._pile_goes_on:
            pile.end(t)
        card = KnownCard.of(t, track)
        card.reported, card.sure = arrival.card, arrival.sure
        card.player, card.in_turn = player, player == scene.hint.turn
        pile.lay(card)
        scene.tracks.bury(track.born)
        for other in scene.tracks:
            other.odds, other.explained, other.new_since = None, False, math.inf
        scene.decide(f"flip {arrival.card} by {player}", *arrival.odds, who)
        return Flip(arrival.card, player, t, round(arrival.sure, 3), untimed=arrival.untimed)

    def _flipper(self, track: Track, t: float) -> tuple[str, Odds]:
        scene, turn = self._scene, self._scene.hint.turn
        nearest = scene.arms.nearest(track.face.outline.centre, t - DELIVERY, t + 0.1)
        odds = {
            name: scene.estimator.weigh(Question.FLIPPER, flipper_features(scene, track, name, nearest), (track, name))
            for name in scene.hint.owners or (UNNAMED,)
        }
        at_card = [arm for arm, (gap, _) in nearest.items() if gap < 2 * scene.width]
        if turn and len(at_card) == 1 and scene.arms.seats.fits_no_flipper(at_card[0].traits.direction):
            return turn, odds[turn]
        player = max(odds, key=lambda name: odds[name].of[Answer.YES])
        return player, odds[player]

    def revisions(self) -> list[Revision]:
        """The top card's name, if it has become clearer."""
        scene, top = self._scene, self._scene.pile.top
        if not top or top.reported is None or top.vouched < scene.t:
            return []
        if not top.track.fresh and top.track.sightings % SELDOM:
            return []
        if top.readings.pooled.card == top.reported and top.sure > costs.RANK:
            return []
        card, rank, suit = self._name(top.track, top.readings.pooled, scene.pile.cards[:-1])
        if min(rank.of[Answer.YES], top.readings.pooled.confidence) < costs.SETTLED:
            return []
        top.sure = max(top.sure, rank.of[Answer.YES])
        if card == top.reported or is_vaguer(card, top.reported):
            return []
        scene.decide(f"{top.reported} was {card}", rank, suit)
        top.reported = card
        return [Revision(top.t, card)]


def _only_the_light_changed(scene: Scene, track: Track, features: Features) -> bool:
    """Whether the face lies where an old card does, with no pile and no hand near, and that card has not left.

    Simulated games have no such breaks, so the model takes any face on an empty pile for a first card.
    """
    if scene.pile.top or features["fingers came within"] < OUT_OF_REACH:
        return False
    places, never_bare = (track.first.outline, track.face.outline), features["its place was table"] < NEVER_BARE
    return any(
        all(abs(card.outline.centre - place.centre) < SAME_PLACE * scene.width for place in places)
        and (never_bare or card.readings.pooled.agreement(track.readings.pooled) > 0.5)
        for card in scene.pile.old
    )


def _worth_asking(track: Track, in_view: bool) -> bool:
    """Whether to ask the model about this face. Unchanged pixels that are surely no new card need no question."""
    if track.odds is None or (in_view and track.fresh):
        return True
    second_look = in_view and not track.explained and track.sightings % SELDOM == 0
    return second_look or track.arriving > (1 - costs.BEYOND_DOUBT) / 4
