"""The features of the questions about an outlined face: what it is, whether it is read rightly, and who flipped it."""

import cmath
import math

from referee.sight.labels import Surface
from referee.sight.sighting import Reading
from referee.watch.arms import AT_PILE, ON_PILE, Arm, Step, fingers
from referee.watch.background import difference, mean_over
from referee.watch.model import Features, lapse, logit
from referee.watch.pile import KnownCard
from referee.watch.scene import DELIVERY, Scene
from referee.watch.tracks import Track

FAR = 4.0
"""Something that is not there counts as this many card widths away."""


def identity_features(scene: Scene, track: Track) -> Features:
    pile = scene.pile
    buried = max(pile.buried, key=lambda card: card.likeness(track), default=None)
    old = max(pile.old, key=lambda card: card.likeness(track), default=None)
    others = (card.outline.apart(track.face.outline) / scene.width for card in pile.old)
    return {
        **_quality(scene, track),
        **_motion(scene, track),
        **_against("top", pile.top, scene, track),
        **_against("buried", buried, scene, track),
        **_against("old", old, scene, track),
        "old: nearest": min(others, default=FAR),
        "old: since its pile": lapse(scene.t - old.ended) if old else lapse(math.inf),
        **_since_vouched(scene, track),
        "top: both are clear, and differ": _clear_difference(pile.top, track),
        **_succession(scene, track),
        **_hands(scene, track),
        **_change(scene, track),
        **scene.sight_features(),
        **scene.game_features(scene.t),
    }


def rank_features(scene: Scene, track: Track, named: Reading) -> Features:
    return _quality(scene, track) | {
        "confidence, given the pile": logit(named.confidence),
        "the pile changes the rank": named.ranks.argmax() != track.readings.pooled.ranks.argmax(),
        "is a court": float(named.ranks[10:13].sum()),
        "speed": math.log1p(track.speed or 0),
        "first sighting": track.speed is None,
        "still for": lapse(track.seen - track.still_since),
        **scene.sight_features(),
    }


def suit_features(track: Track, named: Reading, of_rank: Features) -> Features:
    face, suit = track.face, int(named.suits.argmax())
    return of_rank | {
        "suit, given the pile": logit(float(named.suits[suit])),
        "suit by the face": logit(float(face.whole.suits[suit])),
        "suit by the index": logit(float(face.by_index.suits[suit])) if face.by_index else 0,
        "is black": float(named.suits[0] + named.suits[3]),
    }


def flipper_features(scene: Scene, track: Track, player: str, nearest: dict[Arm, tuple[float, Step]]) -> Features:
    """`nearest` is `Arms.nearest` to the card, around its landing."""
    hint, gaps = scene.hint, {arm: min(FAR, gap / scene.width) for arm, (gap, _) in nearest.items()}
    arm = min(gaps, key=lambda arm: gaps[arm] + 4 * (arm.misses(player) - arm.misses(arm.player)), default=None)
    came_from = track.first.outline.centre - track.face.outline.centre
    seat = scene.arms.seats.way_to(player, track.face.outline.centre)
    after = hint.players[(hint.players.index(hint.turn) + 1) % len(hint.players)] if hint.turn else None
    return {
        "their turn": player == hint.turn,
        "next in turn": player == after,
        "players": len(hint.players),
        "game: pile is empty": not hint.pile,
        "fingers from the card": gaps[arm] if arm else FAR,
        "nearest fingers of all": min(gaps.values(), default=FAR),
        "arm misses their seat": arm.misses(player) if arm else 1,
        "arm fits another seat better": arm.misses(player) - arm.misses(arm.player) if arm else 1,
        "arm came from away": lapse(track.born - arm.away) if arm else 0,
        "fingers were nearest": lapse(nearest[arm][1].t - track.born) if arm else 0,
        "card came from their side": (came_from * seat.conjugate()).real / scene.width,
    }


def _quality(scene: Scene, track: Track) -> Features:
    face, pooled = track.face, track.readings.pooled
    index = face.by_index
    return {
        "outline found": logit(face.found),
        "outline fits": logit(face.fits),
        "hidden": face.hidden,
        "least hidden": track.clearest.hidden,
        "is a back": logit(face.back),
        "size": math.log(face.outline.width / scene.width),
        "confidence": logit(pooled.confidence),
        "confidence in the suit": logit(float(pooled.suits.max())),
        "confidence now": logit(float(face.reading.ranks[pooled.ranks.argmax()])),
        "confidence of the face": logit(float(face.whole.ranks[pooled.ranks.argmax()])),
        "confidence of the index": logit(float(index.ranks[pooled.ranks.argmax()])) if index else 0,
        "has an index": index is not None,
        "readings": math.log(track.readings.weight + 0.01),
        "is a joker": float(pooled.ranks[-1]),
        "is a joker where there are none": float(pooled.ranks[-1]) * (not scene.hint.jokers),
    }


def _motion(scene: Scene, track: Track) -> Features:
    centre, origin, pile = track.face.outline.centre, track.first.outline.centre, scene.pile
    zone = scene.sighting.zone
    outside = max(zone.left - centre.real, centre.real - zone.right, zone.top - centre.imag, centre.imag - zone.bottom)
    return {
        "speed": math.log1p(track.speed or 0),
        "first sighting": track.speed is None,
        "still for": lapse(track.seen - track.still_since),
        "age": lapse(scene.t - track.born),
        "unseen for": lapse(scene.t - track.seen),
        "travelled": abs(centre - origin) / scene.width,
        "came inward": (abs(origin - pile.home) - abs(centre - pile.home)) / scene.width,
        "from the pile": abs(centre - pile.home) / scene.width,
        "outside the zone": outside / scene.width,
        "since the watch began": lapse(track.born - pile.opened),
        "since the last pile": lapse(scene.t - pile.ended),
        "since the pile moved": lapse(scene.t - pile.moved),
    }


def _against(which: str, card: KnownCard | None, scene: Scene, track: Track) -> Features:
    known, reading = card.readings.pooled if card else None, track.readings.pooled
    features = {
        "is none": card is None,
        "same name": logit(known.agreement(reading) if known else 0),
        "same rank": logit(float(known.ranks @ reading.ranks) if known else 0),
        "same suit": logit(float(known.suits @ reading.suits) if known else 0),
        "same print": float(card.clearest.pattern @ track.face.pattern) if card else 0,
        "confidence": logit(known.confidence) if known else 0,
        "least hidden": card.clearest.hidden if card else 0,
        "moved": math.log(0.03 + (abs(card.outline.centre - track.face.outline.centre) / scene.width if card else FAR)),
        "turned": math.log(0.03 + (abs(card.outline.turn_to(track.face.outline)) if card else 1)),
        "unseen for": lapse(scene.t - card.seen if card else math.inf),
        "flipped before this showed": lapse(track.born - card.t if card else math.inf),
        "is this track": card is not None and card.first_track is track,
    }
    return {f"{which}: {name}": value for name, value in features.items()}


def _since_vouched(scene: Scene, track: Track) -> Features:
    """What has happened since the top card was last beyond doubt."""
    top, outline = scene.pile.top, track.face.outline
    since, was = (top.vouched, top.vouched_outline) if top else (scene.pile.ended, outline)
    unknown = [other for other in scene.tracks if other.born > since - 0.1 and other is not track]
    reaches = (abs(other.first.outline.centre - was.centre) / scene.width for other in unknown if not other.explained)
    return {
        "vouched: ago": lapse(scene.t - since),
        "vouched: moved": math.log(0.02 + abs(was.centre - outline.centre) / scene.width),
        "vouched: turned": math.log(0.02 + abs(was.turn_to(outline))),
        "vouched: a hand seemed to flip": logit(scene.flip_visit_since(since - 0.2)),
        "vouched: a card seemed to come": logit(max((other.arriving for other in unknown), default=0)),
        "vouched: an unknown face came from": max(reaches, default=0),
        "vouched: a palm was on the pile": scene.arms.handled > since,
        "vouched: a slap": scene.scrambled > since - 0.3,
    }


def _clear_difference(card: KnownCard | None, track: Track) -> float:
    """The log odds of two readings of one card that differ so, if each is as sure as it says."""
    if card is None:
        return 0
    known, reading = card.readings.pooled, track.readings.pooled
    return max(0, -logit(known.agreement(reading))) * (1 - card.clearest.hidden) ** 2 * (1 - track.clearest.hidden) ** 2


def _succession(scene: Scene, track: Track) -> Features:
    """The other faces of that place: one that was flying in just before, and one that has taken over since."""
    outline, top = track.face.outline, scene.pile.top
    others = [other for other in scene.tracks if other is not track]
    later = next((other for other in reversed(others) if other.born > track.seen), None)
    flying = [other for other in others if other.born < track.born and not other.explained]
    return {
        "another face is in view": any(other.seen == scene.t for other in others),
        "top is in view beside it": top is not None and top.track is not track and top.track.seen == scene.t,
        "since an unknown face": lapse(track.born - max((other.seen for other in flying), default=-math.inf)),
        "successor: came after": lapse(later.born - track.born) if later else 0,
        "successor: moved": math.log(0.03 + (later.face.outline.apart(outline) / scene.width if later else FAR)),
        "successor: same name": logit(later.readings.pooled.agreement(track.readings.pooled)) if later else 0,
        "successor: was fetched": later is not None and scene.arms.fetched > track.born,
    }


def _hands(scene: Scene, track: Track) -> Features:
    arms, centre, top = scene.arms, track.face.outline.centre, scene.pile.top
    nearest = arms.nearest(centre, max(track.born, scene.t - 1) - DELIVERY, track.seen)
    arm = min(nearest, key=lambda arm: nearest[arm][0], default=None)
    now = [each.path[-1] for each in arms.in_view()]
    way = track.first.outline.centre - centre
    return {
        "fingers from it": min((abs(fingers(step.hand) - centre) / scene.width for step in now), default=FAR),
        "fingers came within": nearest[arm][0] / scene.width if arm else FAR,
        "palm came within": nearest[arm][1].gap if arm else FAR,
        "a hand seemed to flip it": logit(scene.flip_visit_since(track.born - DELIVERY)),
        "that arm has the turn": arm is not None and arm.player == scene.hint.turn,
        "that arm owes": lapse(scene.t - scene.owing.get(arm.player if arm else "", -math.inf)),
        "came along that arm": math.cos(cmath.phase(way / arm.hand.bearing)) if arm and way else 0,
        "palms on the pile": sum(step.gap < ON_PILE for step in now),
        "hands at the pile": sum(step.gap < AT_PILE for step in now),
        "penalties are due": sum(t > top.t for t in scene.owing.values()) if top else 0,
        "since a palm was on the pile": lapse(scene.t - arms.handled),
        "since a hand came": lapse(track.born - arms.fetched),
        "a hand came since the top": lapse(max(-5, arms.fetched - top.t)) if top else 0,
    }


def _change(scene: Scene, track: Track) -> Features:
    """Compares the face's place with what lay there shortly before the face showed."""
    now, then = scene.sighting.segmentation, scene.background.segmentation_at(track.born - DELIVERY)
    inside, changed = track.face.outline.holds(now.places()), difference(now.colours, then.colours)
    return {
        "its place changed": math.log(0.01 + mean_over(changed, inside)),
        "the table changed": math.log(0.01 + mean_over(changed, now.surfaces == Surface.TABLE)),
        "its place was table": mean_over(then.surfaces == Surface.TABLE, inside),
        "its place was under an arm": mean_over(then.surfaces == Surface.ARM, inside),
        "its place is a face": mean_over(now.surfaces == Surface.FACE, inside),
        "differs from the bare table": math.log(0.01 + mean_over(scene.contrast, inside)),
    }
