"""Puts into cached sightings the faults that sight makes on real tables, and seldom on simulated ones."""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from datasets.rng import Rng
from referee.sight.crops import softmax
from referee.sight.sighting import CARD_RANKS, Face, Hand, Outline, Reading, Sighting
from referee.watch.model import logit

Frames = list[tuple[float, Sighting]]


def with_faults(frames: Frames, rng: Rng, traceless: bool = False) -> Frames:
    """`traceless` adds the faults that lose cards and leave no sign of it."""
    chances: dict[Callable[[Frames, Rng], Frames], float] = {
        _unreadable_deck: 0.12,
        _no_indices: 0.15,
        _suits_alike: 0.35 * traceless,
        _late_start: 0.8 * traceless,
        _misreadings: 0.45,
        _miscounted_pips: 0.4,
        _missed_cards: 0.3,
        _missed_hands: 0.15,
        _shaky_palms: 0.45,
        _strange_hands: 0.5,
        _thing_like_a_card: 0.2,
        _things_like_arms: 0.2,
    }
    for fault, chance in chances.items():
        frames = fault(frames, rng) if rng.chance(chance) else frames
    return frames


def _spells(frames: Frames, rng: Rng, every: float, shortest: float, longest: float) -> Callable[[float], int]:
    """For a time, the number from 1 up of the spell that it lies in, or 0."""
    starts = [rng.uniform(0, frames[-1][0]) for _ in range(round(frames[-1][0] / every))]
    spells = [(start, start + rng.scale(shortest, longest)) for start in starts]
    return lambda t: next((number for number, (start, end) in enumerate(spells, 1) if start < t < end), 0)


def _with_faces(frames: Frames, change: Callable[[float, Face], Face]) -> Frames:
    return [(t, replace(seen, faces=tuple(change(t, face) for face in seen.faces))) for t, seen in frames]


def _guess(rng: Rng, sharpness: float) -> Reading:
    logits = rng.arrays().standard_normal(len(CARD_RANKS) + 4) * sharpness
    return Reading(softmax(logits[:-4], 0), softmax(logits[-4:], 0))


def _unreadable_deck(frames: Frames, rng: Rng) -> Frames:
    """Each name is taken for a vague other, and the colour of the suit may survive."""
    confusion = rng.arrays().standard_normal((len(CARD_RANKS),) * 2) * rng.uniform(0.3, 1.3)
    confusion[:, -1] += rng.uniform(0, 2)
    wavering, suits_kept = rng.uniform(0.2, 0.7), rng.uniform(0, 0.4)

    @cache
    def blurred(face: Face) -> Face:
        noise = _guess(rng, wavering)
        ranks, suits = (
            np.exp(face.reading.ranks @ confusion) * noise.ranks,
            face.reading.suits**suits_kept * noise.suits,
        )
        reading = Reading(ranks / ranks.sum(), suits / suits.sum())
        return replace(face, whole=reading, by_index=None, reading=reading)

    return _with_faces(frames, lambda _, face: blurred(face))


def _no_indices(frames: Frames, rng: Rng) -> Frames:
    alone = cache(lambda face: replace(face, by_index=None, reading=face.whole))
    return _with_faces(frames, lambda _, face: alone(face))


def _suits_alike(frames: Frames, rng: Rng) -> Frames:
    """Two suits of this deck are read as one, so a card may have the very name of the last."""
    merge = np.eye(4)
    one, other = rng.sample(rng.choice([(0, 3), (1, 2)]), 2)
    merge[one] = merge[other] * (share := rng.uniform(0.6, 0.98)) + merge[one] * (1 - share)

    @cache
    def merged(face: Face) -> Face:
        reading = Reading(face.reading.ranks, face.reading.suits @ merge)
        return replace(face, whole=Reading(face.whole.ranks, reading.suits), by_index=None, reading=reading)

    return _with_faces(frames, lambda _, face: merged(face))


def _late_start(frames: Frames, rng: Rng) -> Frames:
    """Cards lie there already."""
    start = rng.uniform(0, frames[-1][0] / 8)
    return [(t, seen) for t, seen in frames if t >= start]


def _misreadings(frames: Frames, rng: Rng) -> Frames:
    """A card that is partly hidden, or badly outlined, is taken for another for a moment."""
    spell = _spells(frames, rng, every=2.5, shortest=0.05, longest=0.5)

    @cache
    def misread(face: Face, number: int) -> Face:
        own = Rng(number + frames[-1][0])
        wrong, share = _guess(own, own.uniform(2, 6)), 1 - own.scale(0.01, 0.5)
        suits = face.reading.suits if own.chance(0.6) else wrong.suits * share + face.reading.suits * (1 - share)
        reading = Reading(wrong.ranks * share + face.reading.ranks * (1 - share), suits)
        return replace(face, whole=reading, by_index=reading if own.chance(0.2) else None, reading=reading)

    def change(t: float, face: Face) -> Face:
        number = spell(t)
        return misread(face, number) if number and (face.hidden > 0.2 or face.fits < 0.9 or number % 25 == 0) else face

    return _with_faces(frames, change)


def _miscounted_pips(frames: Frames, rng: Rng) -> Frames:
    """A finger, or the edge of the next card, passes for one pip more or less, and the reading is sure of it."""
    spell = _spells(frames, rng, every=rng.scale(0.7, 3), shortest=0.07, longest=0.3)
    numbers = [CARD_RANKS.index(rank) for rank in ("A", *map(str, range(2, 11)))]

    @cache
    def miscounted(face: Face, number: int) -> Face:
        own, best = Rng(number + frames[-1][0]), int(face.reading.ranks.argmax())
        if best not in numbers:
            return face
        near = [rank for place, rank in enumerate(numbers) if abs(place - numbers.index(best)) == 1]
        doubt = own.scale(0.001, 0.2)
        ranks = np.eye(len(CARD_RANKS))[own.choice(near)] * (1 - doubt) + face.reading.ranks * doubt
        reading = Reading(ranks, face.reading.suits)
        return replace(face, whole=reading, by_index=None, reading=reading)

    return _with_faces(frames, lambda t, face: miscounted(face, n) if (n := spell(t)) and face.hidden > 0.22 else face)


def _missed_cards(frames: Frames, rng: Rng) -> Frames:
    spell = _spells(frames, rng, every=7, shortest=0.15, longest=1.6)
    return [(t, replace(seen, faces=()) if spell(t) else seen) for t, seen in frames]


def _missed_hands(frames: Frames, rng: Rng) -> Frames:
    spell = _spells(frames, rng, every=rng.scale(0.25, 5), shortest=0.1, longest=3)
    return [
        (t, replace(seen, segmentation=replace(seen.segmentation, hands=())) if spell(t) else seen)
        for t, seen in frames
    ]


def _with_hands(frames: Frames, change: Callable[[float, Hand, Sighting], Hand]) -> Frames:
    def changed(t: float, seen: Sighting) -> Sighting:
        hands = tuple(change(t, hand, seen) for hand in seen.segmentation.hands)
        return replace(seen, segmentation=replace(seen.segmentation, hands=hands)) if hands else seen

    return [(t, changed(t, seen)) for t, seen in frames]


def _shaky_palms(frames: Frames, rng: Rng) -> Frames:
    """Real hands are placed less well than simulated ones: by 3 to 13 mm."""
    spread = rng.scale(0.05, 0.2)

    def shaken(_: float, hand: Hand, seen: Sighting) -> Hand:
        off = complex(rng.gauss(0, spread), rng.gauss(0, spread)) * seen.card_width
        return replace(hand, palm=hand.palm + off, bearing=hand.bearing * cmath.rect(1, rng.gauss(0, spread / 2)))

    return _with_hands(frames, shaken)


def _strange_hands(frames: Frames, rng: Rng) -> Frames:
    """On hands and lamps unlike its own, the touch network is less sure, leans one way, and errs for whole visits."""
    trust, leanings, waver = rng.uniform(0.6, 1), [rng.gauss(0, 0.6) for _ in range(4)], rng.uniform(0.2, 1)
    stretch, seed = rng.scale(0.7, 1.4), rng.random()

    @cache
    def errors(_spell: int, _side: int) -> list[float]:
        own = Rng(f"{seed}-{_spell}-{_side}")
        return [own.gauss(0, waver) for _ in range(4)]

    def strange(t: float, hand: Hand, _: Sighting) -> Hand:
        if not (touch := hand.touch):
            return hand
        of_touch, of_card, of_time, of_stack = errors(int(t / 0.7), round(cmath.phase(hand.bearing)))
        said = {"touches": of_touch, "landed": of_touch, "struck": of_touch, "holds": of_card}
        odds = {
            name: 1 / (1 + math.exp(-trust * logit(getattr(touch, name)) - leaning - error - rng.gauss(0, waver / 2)))
            for (name, error), leaning in zip(said.items(), leanings, strict=True)
        }
        began, below = touch.began + of_time * touch.timing * 0.6, max(0, touch.below + of_stack * 0.1)
        return replace(hand, touch=replace(touch, **odds, began=began, below=below, height=touch.height * stretch))

    return _with_hands(frames, strange)


def _thing_like_a_card(frames: Frames, rng: Rng) -> Frames:
    """A coaster or a note beside the pile, which is outlined now and then."""
    faces, last = [face for _, seen in frames for face in seen.faces], frames[-1][1]
    if not faces:
        return frames
    at = last.zone.centre + cmath.rect(rng.uniform(1.3, 1.9) * last.card_width, rng.uniform(0, math.tau))
    model, missed = rng.choice(faces), _spells(frames, rng, every=rng.scale(1.5, 20), shortest=0.2, longest=6)

    @cache
    def look(_second: int) -> Face:
        spokes = (model.outline.corners - model.outline.centre) * complex(rng.gauss(1, 0.1), rng.gauss(0, 0.08))
        guess, joker = _guess(rng, 1.5), rng.choice([0, 0.6, 0.9, 0.99])
        reading = Reading(guess.ranks * (1 - joker) + np.eye(len(CARD_RANKS))[-1] * joker, guess.suits)
        doubts = {"found": rng.uniform(0.3, 1), "fits": 1 - rng.scale(0.002, 0.8), "hidden": rng.scale(0.01, 0.2)}
        return Face(
            Outline(at + spokes),
            **doubts,
            back=0.01,
            whole=reading,
            by_index=None,
            reading=reading,
            pattern=-model.pattern,
        )

    return [(t, seen if missed(t) else replace(seen, faces=(*seen.faces, look(int(t))))) for t, seen in frames]


def _things_like_arms(frames: Frames, rng: Rng) -> Frames:
    """A plank or a shadow that points at the pile is taken for an arm for a moment."""
    hands = [hand for _, seen in frames for hand in seen.segmentation.hands]
    spell = _spells(frames, rng, every=4, shortest=0.1, longest=0.8)

    def phantom(number: int, seen: Sighting) -> Sighting:
        own, width = Rng(number + frames[-1][0]), seen.card_width
        hand, turn = own.choice(hands), cmath.rect(1, own.uniform(0, math.tau))
        at = seen.zone.centre + hand.bearing * turn * width * (own.uniform(0, 1.3) + rng.gauss(0, 0.15))
        cells = at + (hand.cells - hand.palm) * turn
        cells = cells[np.argsort(-np.abs(cells - at))[: max(4, round(len(cells) * own.uniform(0.2, 0.7)))]]
        moved = replace(hand, touch=None, palm=at, bearing=hand.bearing * turn, cells=cells, spread=hand.spread * 1.5)
        return replace(seen, segmentation=replace(seen.segmentation, hands=(*seen.segmentation.hands, moved)))

    return [(t, phantom(number, seen) if hands and (number := spell(t)) else seen) for t, seen in frames]
