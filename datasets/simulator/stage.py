"""What players do with their hands and the cards, as motions. Knows nothing of the rules."""

import cmath
import math
from dataclasses import dataclass

from datasets.rng import Rng
from datasets.simulator.habits import Habits
from datasets.simulator.motion import Motion, Pose, sliding, smooth, striking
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
    other_hand: Motion
    stack: complex


@dataclass(frozen=True)
class Act:
    """What a hand came to the pile for, and when it got there."""

    player: str
    purpose: Purpose
    t: float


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
        first, rest = rng.uniform(0, math.tau), self.habits.rest
        for seat, name in enumerate(names):
            outward = cmath.rect(1, first + (seat + rng.uniform(-0.1, 0.1)) * math.tau / len(names))
            stack = outward * complex(min(3.3, rest - 0.4), 0.9)
            held = stack + outward * complex(0.9, rng.uniform(0, 0.7))
            other = Pose(held if rng.chance(self.habits.both_hands) else outward * AWAY, layer=ARM_LAYER - 1)
            hand = Motion(Pose(outward * rest, height=0.2, layer=ARM_LAYER))
            self.sitters[name] = Sitter(name, outward, hand, Motion(other), stack)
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
        if last and neat:
            at = last.at * 0.97 + self.jitter(rng.scale(0.01, 0.06))
            angle += math.remainder(last.angle - angle, math.pi) + rng.gauss(0, 0.04)
        elif mishap < 0.025:
            at = cmath.rect(1.3, rng.uniform(0, math.tau))
        start, face_down = lands - travel, mishap > 0.992
        card = Motion(Pose(sitter.stack, lengthwise(sitter.outward), 0.3, -1, lands), since=start)
        grip = sitter.outward * complex(rng.uniform(*habits.grip), rng.gauss(0, 0.25))
        sitter.hand.go(start - 0.15, start, at=sitter.stack + grip, flat=rng.chance(0.5), layer=ARM_LAYER + lands)
        if not neat and rng.chance(habits.tosses):
            face_down = False
            released, short = lands - travel * rng.uniform(0.3, 0.55), at + sitter.outward * rng.uniform(0.3, 1.2)
            card.go(start, released, striking(1.5, 0), at=short, turned=1, height=0.1)
            card.go(released, lands, sliding, at=at, angle=angle, height=0)
            sitter.hand.go(start, released, at=short + grip, height=0.3)
        else:
            released = lands + rng.uniform(0, habits.linger)
            ease = rng.choice([smooth, smooth, sliding, striking(1.2, 0.6)])
            card.go(start, lands, ease, at=at, angle=angle, turned=-1 if face_down else 1, height=0)
            sitter.hand.go(start, lands, ease, at=at + grip, height=0.05, angle=rng.gauss(0, 0.12))
            if released > lands + 0.15 and not face_down and rng.chance(0.3):  # the fingers set it straight
                nudge = self.jitter(0.07)
                card.go(lands + 0.05, released, at=at + nudge, angle=angle + rng.gauss(0, 0.08))
                sitter.hand.go(lands + 0.05, released, at=at + grip + nudge)
        self.acts.append(Act(name, Purpose.FLIP, min(lands, released)))
        if face_down:
            card.go(lands + 0.5, lands + 0.85, turned=1)
            lands = released = lands + 0.85
        self.withdraw(name, released, travel * rng.uniform(0.8, 1.3))
        self.cards.append((card_name, card))
        self.pile.append(card)
        self.flips[card] = lands, name
        return lands

    def slap(self, name: str, lands: float, may_bounce: bool) -> None:
        rng, sitter = self.rng, self.sitters[name]
        reach = rng.uniform(0.75, 1.05) if rng.chance(0.1) else rng.uniform(-0.2, 0.55)  # fingertips, or the palm
        at = self.middle + sitter.outward * complex(reach, rng.gauss(0, 0.22))
        ease, start = striking(rng.uniform(1.1, 2.4), rng.uniform(0, 0.6)), lands - rng.uniform(0.13, 0.3)
        pose = {"angle": rng.gauss(0, 0.12), "flat": True, "layer": ARM_LAYER + lands}
        if abs(sitter.hand.pose(start).at - at) < 1.6:  # a hand that is still at its own card draws back first
            sitter.hand.go(start - 0.06, start + 0.05, at=at + sitter.outward * rng.uniform(1.4, 2.2), height=0.6)
            start += 0.05
        sitter.hand.go(start, lands, ease, rng.gauss(0, 0.25), at=at, height=0, **pose)
        sitter.hand.go(lands, lands + 0.08, sliding, at=at - sitter.outward * rng.uniform(0, 0.1) + self.jitter(0.02))
        self.acts.append(Act(name, Purpose.SLAP, lands))
        if may_bounce and rng.chance(0.12):
            self.withdraw(name, lands + rng.uniform(0.12, 0.2))

    def jolt(self, t: float) -> None:
        """A slap shoves the pile, and may splay it so that old cards show."""
        shove, splay = self.jitter(0.08), self.habits.splay * self.rng.uniform(0.3, 1.5)
        for card in self.pile:
            at, angle = card.goal.at + shove + self.jitter(splay), card.goal.angle + self.rng.gauss(0, splay * 1.2)
            card.go(t, t + 0.1, sliding, at=at, angle=angle)

    def withdraw(self, name: str, t: float, seconds: float = 0.3) -> float:
        sitter = self.sitters[name]
        if abs(sitter.hand.pose(t).at) < self.habits.rest - 0.3:
            sitter.hand.go(t, t + seconds, at=sitter.outward * self.habits.rest + self.jitter(0.25), height=0.3)
        return t + seconds

    def reach(self, name: str, t: float, purpose: Purpose, short: float = 0.4) -> float:
        """A hand to the pile that is no slap."""
        rng, sitter = self.rng, self.sitters[name]
        arrives = t + (rng.uniform(0.22, 0.45) if rng.chance(self.habits.brisk) else rng.uniform(0.45, 0.9))
        at, ease = self.middle + sitter.outward * short, rng.choice([smooth, smooth, striking(1.3, 0.7)])
        sitter.hand.go(t, arrives, ease, at=at, height=0, flat=rng.chance(0.65), layer=ARM_LAYER + t)
        self.acts.append(Act(name, purpose, arrives))
        return arrives

    def gather(self, start: float, end: float, to: complex) -> None:
        """The cards slide together."""
        tightness, middle, angle = self.rng.uniform(0.03, 0.35), self.middle, self.pile[-1].goal.angle
        angle += self.rng.gauss(0, 0.3)
        for card in self.pile:
            turn = math.remainder(angle - card.goal.angle, math.pi) * (1 - tightness)
            card.go(start, end, at=to + (card.goal.at - middle) * tightness, angle=card.goal.angle + turn)

    def take(self, name: str, t: float, towards: str | None = None) -> float:
        """The hand that lies on the pile drags it off, lifts it, or pushes it `towards` another seat."""
        rng, sitter = self.rng, self.sitters[name]
        if not towards and rng.chance(self.habits.lifts):
            return self._lift(sitter, t)
        outward, gone = self.sitters[towards or name].outward, t + rng.uniform(0.45, 0.9)
        if not towards and rng.chance(0.2):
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
            sitter.hand.go(t, (t + gone) / 2, striking(2, 0), at=sitter.hand.goal.at + outward * GONE / 2)
            sitter.hand.go((t + gone) / 2, gone + 0.2, at=sitter.outward * self.habits.rest)
        else:
            sitter.hand.go(t, gone, at=sitter.hand.pose(t).at + outward * GONE)
            sitter.hand.go(gone, gone + 0.4, at=sitter.outward * self.habits.rest)
        return gone

    def _lift(self, sitter: Sitter, t: float) -> float:
        """Squares the pile, holds it up face up, and only then turns it over."""
        rng, outward = self.rng, sitter.outward
        squared = t + rng.uniform(0.3, 0.7)
        held = squared + rng.uniform(0.3, 0.7)
        turns = held + rng.uniform(0.1, 0.8)
        gone, at = turns + rng.uniform(0.3, 0.5), self.middle + outward * rng.uniform(0, 0.6)
        self.gather(t, squared, at)
        sitter.hand.go(t, squared, at=at + outward * rng.uniform(0.3, 1))
        up, height, turn = outward * rng.uniform(0.2, 1.6), rng.uniform(0.6, 2.6), rng.gauss(0, 0.4)
        sitter.hand.go(squared, held, at=at + up + outward * rng.uniform(1, 1.8), height=height, flat=False)
        sitter.hand.go(turns, gone, at=sitter.stack + outward * 1.4, height=0.3)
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
        at, grip = self.middle + sitter.outward * rng.uniform(0.05, 1.3), sitter.outward * rng.uniform(0.8, 1.6)
        angle = lengthwise(sitter.outward) + rng.gauss(0, 0.4)
        card = Motion(Pose(sitter.stack, angle, turned=-1, layer=-t), since=t)
        turned = -1 if card_name == BACK else 1
        sitter.hand.go(t - 0.15, t, at=sitter.stack + grip, flat=rng.chance(0.4))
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
        self.acts.append(Act(name, Purpose.PAY, under))
        return self.withdraw(name, under + 0.1)

    def jitter(self, spread: float) -> complex:
        return complex(self.rng.gauss(0, spread), self.rng.gauss(0, spread))


def lengthwise(outward: complex) -> float:
    return cmath.phase(outward) + math.pi / 2
