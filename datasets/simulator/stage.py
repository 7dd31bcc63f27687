"""What players do with their hands and the cards, as motions. Knows nothing of the rules."""

import cmath
import math
from dataclasses import dataclass

from datasets.dice import Dice
from datasets.simulator.motion import Motion, Pose, sliding, striking

REST = 5.2
"""Card widths from the pile to a hand that waits."""
STACK = 3.3
AWAY = 9.0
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


class Stage:
    def __init__(self, dice: Dice, names: list[str]) -> None:
        self.dice = dice
        self.cards: list[tuple[str, Motion]] = []
        self.pile: list[Motion] = []
        self.head = Motion(Pose(AWAY * 2))
        self.sitters: dict[str, Sitter] = {}
        first = dice.uniform(0, math.tau)
        for seat, name in enumerate(names):
            outward = cmath.rect(1, first + (seat + dice.uniform(-0.1, 0.1)) * math.tau / len(names))
            stack = outward * complex(STACK, 0.9)
            holds_stack = dice.chance(0.3)
            other = Pose(stack + outward * 1.1 if holds_stack else outward * AWAY, layer=ARM_LAYER - 1)
            hand = Motion(Pose(outward * REST, height=0.2, layer=ARM_LAYER))
            self.sitters[name] = Sitter(name, outward, hand, Motion(other), stack)
            self.cards.append((BACK, Motion(Pose(stack, _lengthwise(outward), turned=-1))))

    @property
    def middle(self) -> complex:
        return sum(card.goal.at for card in self.pile[-3:]) / len(self.pile[-3:]) if self.pile else 0j

    def deal(self, t: float) -> float:
        """Face-down cards through the zone, as before a game."""
        for sitter in list(self.sitters.values()) * 2:
            card = Motion(Pose(self._jitter(0.2), self.dice.gauss(0, 0.3), turned=-1, layer=-t), until=t + 0.3)
            card.go(t, t + 0.3, sliding, at=sitter.stack)
            self.cards.append((BACK, card))
            t += 0.12
        return t + 0.3

    def flip(self, name: str, card_name: str, lands: float, travel: float, looseness: float) -> float:
        """Returns when the card lies face up, which is later than `lands` if it fell face down."""
        dice, sitter, habit = self.dice, self.sitters[name], self.dice.random()
        at, angle = self._jitter(looseness), _lengthwise(sitter.outward) + dice.gauss(0, 0.45)
        if habit < 0.04 and self.pile:
            at, angle = self.pile[-1].goal.at + self._jitter(0.02), self.pile[-1].goal.angle + dice.gauss(0, 0.02)
        elif habit < 0.07:
            at = cmath.rect(1.4, dice.uniform(0, math.tau))
        start, face_down, tossed = lands - travel, 0.07 <= habit < 0.08, habit > 0.75
        card = Motion(Pose(sitter.stack, _lengthwise(sitter.outward), 0.3, -1, lands), since=start)
        grip = sitter.outward * complex(dice.uniform(1.15, 1.8), dice.gauss(0, 0.25))
        sitter.hand.go(start - 0.15, start, at=sitter.stack + grip, flat=dice.chance(0.4), layer=ARM_LAYER + lands)
        if tossed:
            released, short = lands - travel * 0.45, at + sitter.outward * dice.uniform(0.6, 1.2)
            card.go(start, released, striking(1.5, 0), at=short, turned=1, height=0.1)
            card.go(released, lands, sliding, at=at, angle=angle, height=0)
            sitter.hand.go(start, released, at=short + grip, height=0.3)
        else:
            released = lands + dice.uniform(0, 0.4) * travel
            card.go(start, lands, at=at, angle=angle, turned=-1 if face_down else 1, height=0)
            sitter.hand.go(start, lands, at=at + grip, height=0.05, angle=dice.gauss(0, 0.12))
        if face_down:
            card.go(lands + 0.5, lands + 0.85, turned=1)
            lands = released = lands + 0.85
        self.withdraw(name, released, travel)
        self.cards.append((card_name, card))
        self.pile.append(card)
        return lands

    def slap(self, name: str, lands: float, may_bounce: bool) -> None:
        dice, sitter = self.dice, self.sitters[name]
        reach = dice.uniform(0.75, 1.05) if dice.chance(0.1) else dice.uniform(-0.15, 0.5)  # fingertips, or the palm
        at = self.middle + sitter.outward * complex(reach, dice.gauss(0, 0.22))
        ease, start = striking(dice.uniform(1.2, 2.2), dice.uniform(0, 0.5)), lands - dice.uniform(0.14, 0.26)
        pose = {"angle": dice.gauss(0, 0.12), "flat": True, "layer": ARM_LAYER + lands}
        sitter.hand.go(start, lands, ease, dice.gauss(0, 0.25), at=at, height=0, **pose)
        sitter.hand.go(lands, lands + 0.08, sliding, at=at - sitter.outward * dice.uniform(0, 0.1) + self._jitter(0.02))
        if may_bounce and dice.chance(0.12):
            self.withdraw(name, lands + dice.uniform(0.12, 0.2))

    def jolt(self, t: float) -> None:
        shove = self._jitter(0.08)
        for card in self.pile:
            goal = card.goal
            card.go(
                t,
                t + 0.08,
                sliding,
                at=goal.at + shove + self._jitter(0.04),
                angle=goal.angle + self.dice.gauss(0, 0.05),
            )

    def feint(self, name: str, t: float) -> None:
        sitter = self.sitters[name]
        at = self.middle + sitter.outward * self.dice.uniform(1.3, 2.6)
        sitter.hand.go(t, t + 0.22, at=at, height=0.5, flat=True, layer=ARM_LAYER + t + 1)
        self.withdraw(name, t + 0.22)

    def hover(self, name: str, t: float, seconds: float) -> float:
        sitter = self.sitters[name]
        sitter.hand.go(t, t + 1, at=self.middle + sitter.outward * 0.9, height=0.9, flat=True, layer=ARM_LAYER + t)
        sitter.hand.go(t + 1, t + 1 + seconds, at=sitter.hand.goal.at + self._jitter(0.15))
        return self.withdraw(name, t + 1 + seconds)

    def withdraw(self, name: str, t: float, seconds: float = 0.3) -> float:
        sitter = self.sitters[name]
        if abs(sitter.hand.pose(t).at) < REST - 0.7:
            sitter.hand.go(t, t + seconds, at=sitter.outward * REST + self._jitter(0.25), height=0.3)
        return t + seconds

    def reach(self, name: str, t: float, short: float = 0.4) -> float:
        """An unhurried hand to the pile."""
        sitter, arrives = self.sitters[name], t + self.dice.uniform(0.55, 0.9)
        flat = self.dice.chance(0.6)
        sitter.hand.go(t, arrives, at=self.middle + sitter.outward * short, height=0, flat=flat, layer=ARM_LAYER + t)
        return arrives

    def take(self, name: str, t: float, towards: str | None = None) -> float:
        """The hand that lies on the pile drags it off, or pushes it `towards` another seat."""
        dice, sitter = self.dice, self.sitters[name]
        outward, gone = self.sitters[towards or name].outward, t + dice.uniform(0.45, 0.8)
        if not towards and dice.chance(0.2):
            other, home = sitter.other_hand, sitter.other_hand.goal.at
            other.go(t - 0.3, t, at=self.middle + outward * (0.6 + 1j))
            other.go(t, gone, at=other.goal.at + outward * REST)
            other.go(gone, gone + 0.3, at=home)
        left_behind = self.pile[:1] if len(self.pile) > 3 and dice.chance(0.05) else []
        for card in self.pile[len(left_behind) :]:
            card.go(t, gone, at=card.goal.at * 0.6 + outward * REST)
            card.until = gone
        self.pile = left_behind
        if towards:
            sitter.hand.go(t, (t + gone) / 2, striking(2, 0), at=sitter.hand.goal.at + outward * REST / 2)
            self.withdraw(name, (t + gone) / 2, 0.5)
        else:
            sitter.hand.go(t, gone, at=sitter.hand.pose(t).at + outward * REST)
        return gone

    def square(self, name: str, t: float) -> float:
        """Pushes the cards together and back to the middle."""
        t, sitter = self.reach(name, t, self.dice.uniform(0.8, 1.4)), self.sitters[name]
        shift, angle = self._jitter(0.1) - self.middle, self.pile[-1].goal.angle
        sitter.hand.go(t, t + 0.5, at=sitter.hand.goal.at + shift - sitter.outward * 0.2)
        middle = self.middle
        for card in self.pile:
            turn = math.remainder(angle - card.goal.angle, math.pi) * 0.7
            card.go(t, t + 0.5, at=middle + shift + (card.goal.at - middle) * 0.3, angle=card.goal.angle + turn)
        return self.withdraw(name, t + 0.55)

    def burn(self, name: str, t: float) -> float:
        """Slides a card face down under the pile, whose edge lifts."""
        sitter, under = self.sitters[name], t + self.dice.uniform(0.45, 0.8)
        at = self.middle + sitter.outward * self.dice.uniform(0.1, 0.5)
        card = Motion(Pose(sitter.stack, _lengthwise(sitter.outward), turned=-1, layer=-t), since=t)
        card.go(t, under, at=at)
        sitter.hand.go(t - 0.15, t, at=sitter.stack + sitter.outward * 1.4, flat=False)
        sitter.hand.go(t, under, at=at + sitter.outward * 1.4, height=0)
        for lying in self.pile if self.dice.chance(0.5) else []:
            turned = lying.goal.turned
            lying.go(under - 0.25, under - 0.1, turned=turned * 0.85, at=lying.goal.at - sitter.outward * 0.1)
            lying.go(under, under + 0.1, turned=turned)
        self.cards.append((BACK, card))
        self.pile.insert(0, card)
        return self.withdraw(name, under + 0.1)

    def lean(self, name: str, t: float) -> None:
        outward = self.sitters[name].outward
        self.head.go(t, t + 1e-3, at=outward * AWAY)
        self.head.go(t + 0.01, t + 1, at=outward * self.dice.uniform(3.6, 4.6))
        self.head.go(t + 2.5, t + 3.5, at=outward * AWAY * 2)

    def _jitter(self, spread: float) -> complex:
        return complex(self.dice.gauss(0, spread), self.dice.gauss(0, spread))


def _lengthwise(outward: complex) -> float:
    return cmath.phase(outward) + math.pi / 2
