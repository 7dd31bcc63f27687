"""What players do with their hands and the cards, as motions. Knows nothing of the rules."""

import cmath
import math
from dataclasses import dataclass

from datasets.rng import Rng
from datasets.simulator.habits import Habits
from datasets.simulator.motion import Arc, Motion, Pose, sliding, smooth, striking
from datasets.simulator.reaches import Reach, any_reach, gripping, relaxed
from referee.watch.questions import Purpose

AWAY = 9.0
"""Card widths from the pile beyond which nothing is drawn."""
GONE = 5.2
ARM_LAYER = 1e4
BACK = "back"


@dataclass
class Sitter:
    name: str
    outward: complex
    """The unit vector from the pile to the seat."""
    hand: Motion
    """The one that flips."""
    other_hand: Motion
    stack: complex
    right_handed: bool = True
    swing: float = 0
    """Radians from the seat to where either forearm points, as seen from the pile."""

    def is_right(self, hand: Motion) -> bool:
        return (hand is self.hand) == self.right_handed

    def way(self, hand: Motion) -> complex:
        """The unit vector from the pile up that arm."""
        return self.outward * cmath.rect(1, -self.swing if self.is_right(hand) else self.swing)


@dataclass(frozen=True)
class Act:
    """What a hand came to the pile for, and when it got there."""

    player: str
    purpose: Purpose
    t: float
    hand: Motion
    dashed: bool = False


class Stage:
    def __init__(self, rng: Rng, names: list[str], habits: Habits | None = None) -> None:
        self.rng, self.habits = rng, habits or Habits()
        self.cards: list[tuple[str, Motion]] = []
        self.pile: list[Motion] = []
        self.head, self.bowl = Motion(Pose(AWAY * 2)), Motion(Pose(AWAY * 2))
        self.sitters: dict[str, Sitter] = {}
        self.acts: list[Act] = []
        self.flips: dict[Motion, tuple[float, str]] = {}
        """When each flipped card came to lie face up, and who flipped it."""
        self.taken: dict[Motion, float] = {}
        """When each card's pile began to leave."""
        self.held: list[tuple[Motion, float, float]] = []
        """Each hand that had a card in it, from when and until when."""
        first, rest, rim = rng.uniform(0, math.tau), self.habits.rest, math.tau * self.habits.rim
        for seat, name in enumerate(names):
            outward = cmath.rect(1, first + (seat + rng.uniform(-0.1, 0.1)) * rim / len(names))
            side = -1 if rng.chance(self.habits.left_handed) else 1
            stack = outward * complex(
                min(rng.uniform(3.3, 4) + 0.3 * self.habits.side_by_side, rest - 0.4),
                0.9 * side * (-1 if self.habits.swing else 1),
            )
            sitter = Sitter(name, outward, Motion(Pose(0)), Motion(Pose(0)), stack, side > 0, self.habits.swing)
            waits = sitter.way(sitter.other_hand) * complex(rest + 0.4, 0.7 * side)
            waits = waits if rng.chance(self.habits.both_hands) else sitter.way(sitter.other_hand) * AWAY
            sitter.other_hand = Motion(Pose(waits, height=0.1, layer=ARM_LAYER - 1))
            sitter.hand = Motion(Pose(sitter.way(sitter.hand) * rest, height=0.2, layer=ARM_LAYER))
            self.sitters[name] = sitter
            self.cards.append((BACK, Motion(Pose(stack, lengthwise(outward), turned=-1))))

    @property
    def middle(self) -> complex:
        return sum(card.goal.at for card in self.pile[-3:]) / len(self.pile[-3:]) if self.pile else 0j

    def deal(self, t: float) -> float:
        """Face-down cards through the zone, as before a game."""
        for sitter in list(self.sitters.values()) * 2:
            card = Motion(Pose(self.jitter(0.2), self.rng.gauss(0, 0.3), turned=-1, layer=-t), until=t + 0.3)
            card.go(t, t + 0.3, sliding, at=sitter.stack)
            self.cards.append((BACK, card))
            t += 0.12
        return t + 0.3

    def flip(self, name: str, card_name: str, lands: float, travel: float) -> float:
        """Returns when the card lies face up, which is later than `lands` if it fell face down."""
        rng, habits, sitter, mishap = self.rng, self.habits, self.sitters[name], self.rng.random()
        at, angle = self.jitter(habits.looseness), lengthwise(sitter.outward) + rng.gauss(0, 0.45)
        last = next((card.goal for card in reversed(self.pile) if card in self.flips), None)
        neat = last is not None and rng.chance(habits.neat)
        if habits.side_by_side:
            row, place = divmod(len(self.pile) % (2 * habits.side_by_side), habits.side_by_side)
            at = complex((place - (habits.side_by_side - 1) / 2) * 1.15, (row - 0.5) * 1.55) + self.jitter(0.05)
            angle = rng.gauss(0, 0.06)
        elif last and neat:
            at = last.at * 0.97 + self.jitter(rng.scale(0.01, 0.06))
            angle += math.remainder(last.angle - angle, math.pi) + rng.gauss(0, 0.04)
        elif mishap < 0.025:
            at = cmath.rect(1.3, rng.uniform(0, math.tau))
        start, face_down, hand = lands - travel, mishap > 0.992, sitter.hand
        card = Motion(Pose(sitter.stack, lengthwise(sitter.outward), 0.1, -1, lands), since=start)
        grip = sitter.way(hand) * complex(rng.uniform(*habits.grip), rng.gauss(0, 0.25))
        arc, shape = Arc(rng.scale(0.3, 1.4), rng.random(), rng.uniform(0.8, 1.2)), gripping(rng)
        if slammed := bool(habits.slams) and rng.chance(habits.slams):
            blow = any_reach(rng, touches=True)
            grip, arc, shape = sitter.way(hand) * blow.aim, blow.arc, dict(blow.shape)
            del shape["angle"]
        fetches = min(start - 0.02, max(start - 0.15, *(act.t + 0.03 for act in self.acts[-6:] if act.hand is hand), 0))
        picking = gripping(rng)
        picking["roll"] = rng.uniform(0, 1.5)  # the forearm turns with the card
        hand.go(fetches, start, at=sitter.stack + grip, height=0.1, layer=ARM_LAYER + lands, **picking)
        if not neat and not slammed and rng.chance(habits.tosses):
            face_down, dropped = False, rng.uniform(0.1, 0.7)
            released, short = lands - travel * rng.uniform(0.3, 0.55), at + sitter.outward * rng.uniform(0.3, 1.2)
            card.go(start, released, striking(1.5, 0), 0, Arc(arc.rise / 2), at=short, turned=1, height=dropped)
            card.go(released, lands, sliding, at=at, angle=angle, height=0)
            hand.go(start, released, smooth, 0, Arc(arc.rise / 2), at=short + grip, height=dropped + 0.1, **shape)
        else:
            released = lands + rng.uniform(0, habits.linger)
            ease, over = rng.choice([smooth, smooth, sliding, striking(1.2, 0.6)]), rng.choice([0, 0, 0.05, 0.2])
            if slammed:
                released, ease, over = lands + rng.uniform(0.03, 0.3), blow.ease, 0
            card.go(start, lands, ease, 0, arc, at=at, angle=angle, turned=-1 if face_down else 1, height=0)
            hand.go(start, lands, ease, 0, arc, at=at + grip, height=over, angle=rng.gauss(0, 0.12), **shape)
            if released > lands + 0.15 and not face_down and rng.chance(0.3):  # the fingers set it straight
                nudge = self.jitter(0.07)
                card.go(lands + 0.05, released, at=at + nudge, angle=angle + rng.gauss(0, 0.08))
                hand.go(lands + 0.05, released, at=at + grip + nudge, flat=rng.uniform(shape["flat"], 1))
        self.acts.append(Act(name, Purpose.FLIP, min(lands, released), hand))
        self.held.append((hand, start, min(lands + 0.05, released)))
        if face_down:
            card.go(lands + 0.5, lands + 0.85, turned=1)
            lands = released = lands + 0.85
        self.withdraw(name, released, travel * rng.uniform(0.6, 1.3))
        self.cards.append((card_name, card))
        self.pile.append(card)
        self.flips[card] = lands, name
        return lands

    def either_hand(self, name: str) -> Motion:
        sitter = self.sitters[name]
        return sitter.other_hand if self.rng.chance(self.habits.other_hand) else sitter.hand

    def dash(self, name: str, hand: Motion, arrives: float, reach: Reach) -> None:
        """The hand stays where it stops, until it is withdrawn."""
        way = self.sitters[name].way(hand)
        at, busy = self.middle + way * reach.aim, [act.t + 0.02 for act in self.acts[-8:] if act.hand is hand]
        start = min(arrives - 0.07, max([arrives - reach.seconds, *busy]))
        if abs(hand.pose(start).at - at) < 1.6 and arrives - start > 0.16 and self.rng.chance(0.6):
            hand.go(start, start + 0.08, at=at + way * self.rng.uniform(1, 2.2), height=0.6)  # it draws back first
            start += 0.08
        pose = {"at": at, "height": reach.lowest, "layer": ARM_LAYER + arrives}
        hand.go(start, arrives, reach.ease, reach.bow, reach.arc, **pose, **reach.shape)
        if reach.lowest:
            sags = max(reach.lowest, reach.lowest + self.rng.gauss(0, 0.15))
            hand.go(arrives, arrives + reach.dwell + 0.05, sliding, at=at + way * reach.drift, height=sags)
        else:
            flattens = self.rng.choice([reach.shape["flat"], 1])
            hand.go(arrives, arrives + self.rng.uniform(0.03, 0.1), sliding, at=at + way * reach.drift, flat=flattens)
        self.acts.append(Act(name, Purpose.SLAP if reach.slaps else Purpose.PASS, arrives, hand, dashed=True))

    def jolt(self, t: float) -> None:
        """A slap shoves the pile, and may splay it so that old cards show."""
        shove, splay = self.jitter(0.08 if self.habits.splay else 0), self.habits.splay * self.rng.uniform(0.3, 1.5)
        for card in self.pile:
            at, angle = card.goal.at + shove + self.jitter(splay), card.goal.angle + self.rng.gauss(0, splay * 1.2)
            card.go(t, t + 0.1, sliding, at=at, angle=angle)

    def withdraw(self, name: str, t: float, seconds: float = 0.3, hand: Motion | None = None) -> float:
        rng, sitter = self.rng, self.sitters[name]
        hand = hand or sitter.hand
        if abs(hand.pose(t).at) < self.habits.rest - 0.3 or hand is sitter.other_hand:
            at = self._home(sitter, hand) + self.jitter(0.25)
            arc = Arc(rng.scale(0.1, 1), rng.random(), rng.uniform(0.6, 1))
            hand.go(t, t + seconds, smooth, 0, arc, at=at, height=rng.scale(0.1, 1), **relaxed(rng))
        return t + seconds

    def _home(self, sitter: Sitter, hand: Motion) -> complex:
        return sitter.way(hand) * self.habits.rest if hand is sitter.hand else hand.moves[0].goal.at

    def reach(self, name: str, t: float, purpose: Purpose, short: float = 0.4) -> float:
        """A hand to the pile that is no slap."""
        rng, hand = self.rng, self.sitters[name].hand
        arrives = t + (rng.uniform(0.25, 0.45) if rng.chance(self.habits.brisk) else rng.uniform(0.45, 0.9))
        at = self.middle + self.sitters[name].way(hand) * short
        ease, arc = rng.choice([smooth, smooth, striking(1.3, 0.7)]), Arc(rng.scale(0.1, 0.9), rng.uniform(0, 0.5))
        shape = relaxed(rng) | {"flat": rng.uniform(0.3, 1), "roll": rng.scale(0.02, 0.3)}
        hand.go(t, arrives, ease, 0, arc, at=at, height=0, layer=ARM_LAYER + t, **shape)
        self.acts.append(Act(name, purpose, arrives, hand))
        return arrives

    def gather(self, start: float, end: float, to: complex) -> None:
        """The cards slide together."""
        tightness, middle, angle = self.rng.uniform(0.03, 0.35), self.middle, self.pile[-1].goal.angle
        angle += self.rng.gauss(0, 0.3)
        for card in self.pile:
            turn = math.remainder(angle - card.goal.angle, math.pi) * (1 - tightness)
            card.go(start, end, at=to + (card.goal.at - middle) * tightness, angle=card.goal.angle + turn)

    def take(self, name: str, t: float, towards: str | None = None, hand: Motion | None = None) -> float:
        """The hand that lies on the pile drags it off, lifts it, or pushes it `towards` another seat."""
        rng, sitter = self.rng, self.sitters[name]
        hand = hand or sitter.hand
        if not towards and rng.chance(self.habits.lifts):
            return self._lift(sitter, hand, t)
        outward, gone = self.sitters[towards or name].outward, t + rng.uniform(0.45, 0.9)
        if not towards and hand is sitter.hand and rng.chance(0.2):
            other, home = sitter.other_hand, sitter.other_hand.goal.at
            other.go(t - 0.3, t, at=self.middle + outward * (0.6 + 1j))
            other.go(t, gone, at=other.goal.at + outward * GONE)
            other.go(gone, gone + 0.3, at=home)
        left_behind = self.pile[:1] if len(self.pile) > 3 and rng.chance(0.04) else []
        for card in self.pile[len(left_behind) :]:
            card.go(t, gone, at=card.goal.at * 0.6 + outward * GONE)
            card.until = gone
        self._end_pile(t, left_behind)
        if towards:
            hand.go(t, (t + gone) / 2, striking(2, 0), at=hand.goal.at + outward * GONE / 2)
            hand.go((t + gone) / 2, gone + 0.2, at=self._home(sitter, hand), height=0.2)
        else:
            hand.go(t, gone, at=hand.pose(t).at + outward * GONE, flat=rng.uniform(0.4, 1))
            hand.go(gone, gone + 0.4, at=self._home(sitter, hand), height=0.2)
        return gone

    def _lift(self, sitter: Sitter, hand: Motion, t: float) -> float:
        """Squares the pile, holds it up face up, and only then turns it over."""
        rng, outward = self.rng, sitter.outward
        squared = t + rng.uniform(0.3, 0.7)
        held = squared + rng.uniform(0.3, 0.7)
        turns = held + rng.uniform(0.1, 0.8)
        gone, at = turns + rng.uniform(0.3, 0.5), self.middle + outward * rng.uniform(0, 0.6)
        self.gather(t, squared, at)
        hand.go(t, squared, at=at + outward * rng.uniform(0.3, 1))
        up, height, turn = outward * rng.uniform(0.2, 1.6), rng.uniform(0.6, 2.6), rng.gauss(0, 0.4)
        hand.go(squared, held, at=at + up + outward * rng.uniform(1, 1.8), height=height, **gripping(rng))
        hand.go(turns, gone, at=sitter.stack + outward * 1.4, height=0.3)
        hand.go(gone, gone + 0.3, at=self._home(sitter, hand))
        self.held.append((hand, squared, gone))
        for card in self.pile:
            card.go(squared, held, at=card.goal.at + up, angle=card.goal.angle + turn, height=height)
            card.go(turns, gone, at=sitter.stack, turned=-1, height=0)
            card.until = gone
        self._end_pile(squared, [])
        return gone

    def _end_pile(self, t: float, left_behind: list[Motion]) -> None:
        self.taken |= {card: self.taken.get(card, t) for card in self.pile}
        self.pile = left_behind

    def burn(self, name: str, t: float, card_name: str = BACK) -> float:
        """Slides a card under the pile, whose edge lifts. With a name, it goes face up."""
        rng, sitter = self.rng, self.sitters[name]
        under, ease = t + rng.uniform(0.28, 0.9), rng.choice([smooth, smooth, sliding])
        at = self.middle + sitter.outward * rng.uniform(0.05, 1.3)
        grip = sitter.way(sitter.hand) * rng.uniform(0.8, 1.6)
        angle = lengthwise(sitter.outward) + rng.gauss(0, 0.4)
        card = Motion(Pose(sitter.stack, angle, turned=-1, layer=-t), since=t)
        turned = -1 if card_name == BACK else 1
        fetched = t
        sitter.hand.go(t - 0.15, t, at=sitter.stack + grip, height=rng.choice([0, 0.1, 0.4]), **gripping(rng))
        if rng.chance(0.25):  # it stops at the pile's edge first
            edge = self.middle + sitter.outward * rng.uniform(1.3, 1.7)
            card.go(t, under, at=edge, turned=turned)
            sitter.hand.go(t, under, at=edge + grip, height=0)
            t = under + rng.uniform(0, 0.1)
            under = t + rng.uniform(0.2, 0.4)
        card.go(t, under, ease, at=at, turned=turned)
        sitter.hand.go(t, under, ease, at=at + grip, height=0)
        for lying in self.pile if rng.chance(0.5) else []:
            flat = lying.goal.turned
            lying.go(under - 0.25, under - 0.1, turned=flat * 0.85, at=lying.goal.at - sitter.outward * 0.1)
            lying.go(under, under + 0.1, turned=flat)
        self.cards.append((card_name, card))
        self.pile.insert(0, card)
        self.acts.append(Act(name, Purpose.PAY, under, sitter.hand))
        self.held.append((sitter.hand, fetched, under))
        return self.withdraw(name, under + 0.1)

    def jitter(self, spread: float) -> complex:
        return complex(self.rng.gauss(0, spread), self.rng.gauss(0, spread))


def lengthwise(outward: complex) -> float:
    return cmath.phase(outward) + math.pi / 2
