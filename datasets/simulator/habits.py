"""How one table plays. Shares are chances, and lengths are in card widths."""

from dataclasses import dataclass

from datasets.rng import Rng


@dataclass(frozen=True)
class Habits:
    pace: float = 0.9
    """Seconds from one flip to the next."""
    looseness: float = 0.25
    """By how much flips scatter."""
    neat: float = 0.04
    """Cards laid straight on the last."""
    lookalikes: float = 0
    """Flips for which the player's likest card to the last comes up: by chance alone they are too few to learn from."""
    grip: tuple[float, float] = (1.15, 1.8)
    """From a card's middle to the palm that lays it: under 1.3 the fingers hide much of it."""
    linger: float = 0.12
    """The most seconds for which fingers stay on a card that they laid."""
    tosses: float = 0.25
    slams: float = 0
    """Cards that come down under a flat hand, just as a slap does."""
    rest: float = 5.2
    """From the pile to a hand that waits."""
    both_hands: float = 0.3
    """Players whose other hand stays on the table."""
    reaction: tuple[float, float] = (0.24, 0.7)
    contested: float = 0.85
    """Slaps with more than one hand."""
    mistakes: float = 0.05
    """Cards that are no combination, and are slapped."""
    oversights: float = 0
    """Combinations that nobody slaps."""
    overrules: float = 0
    """Contested piles that go to the second hand."""
    splay: float = 0.04
    """By how much a slap scatters the cards."""
    fidgets: float = 0.15
    """Flips after which somebody feints, hovers, leans in, squares the pile or hides it."""
    squares: float = 0.28
    """Fidgets that square the pile."""
    brisk: float = 0
    """Reaches that are nearly as quick as a slap."""
    lifts: float = 0
    """Won piles that are squared and lifted face up."""
    face_up_penalties: float = 0
    flinches: float = 0
    """Cards at which somebody dives for the pile, and stops in the air."""
    hurried: float = 0
    """Flips that follow the last at once, even under a hand that is already on its way."""
    other_hand: float = 0
    """Dashes with the hand that doesn't flip."""
    left_handed: float = 0
    swing: float = 0
    """Radians from a seat to either of its forearms. At 0 both come straight from the seat."""
    rim: float = 1
    """The share of the table's rim over which the seats are spread."""
    gap: float | None = None
    """Seconds between the hands of every scramble, for measuring close ones."""
    side_by_side: int = 0
    """Cards in a row, at a table that lays them out and makes no pile."""


def any_habits(rng: Rng, solid: bool = True) -> Habits:
    """Only `solid` arms show their height, so cut-outs don't flinch over the pile."""
    nearest = rng.uniform(0.4, 1.4)
    quickest = rng.uniform(0.2, 0.45)
    return Habits(
        pace=rng.uniform(0.5, 1.15) if rng.chance(0.9) else rng.uniform(1.3, 2.2),
        looseness=rng.uniform(0.08, 0.38) if rng.chance(0.93) else 0.7,
        neat=rng.choice([0.03, 0.03, 0.3, 1, 1]),
        lookalikes=0.2,
        grip=(nearest, nearest + 0.5),
        linger=rng.choice([0.05, 0.12, 0.25, 0.45]),
        tosses=rng.choice([0, 0.25, 0.6]),
        slams=rng.choice([0, 0.15, 0.3, 0.6]),
        rest=rng.uniform(3, 4) if rng.chance(0.25) else rng.uniform(4, 6.2),
        both_hands=rng.choice([0, 0.3, 1]),
        reaction=(quickest, quickest + rng.uniform(0.25, 0.55)),
        contested=rng.uniform(0.4, 0.95),
        mistakes=rng.uniform(0.05, 0.18),
        oversights=0.08,
        overrules=0.04,
        splay=rng.choice([0, 0.01, 0.04, 0.12, 0.28]),
        fidgets=rng.uniform(0.08, 0.28),
        squares=rng.uniform(0.25, 0.7),
        brisk=rng.choice([0.1, 0.5, 0.9]),
        lifts=rng.choice([0, 0.3, 0.9]),
        face_up_penalties=rng.choice([0, 0.5, 1]),
        flinches=rng.uniform(0.1, 0.5) if solid else 0,
        hurried=rng.choice([0, 0.05, 0.3]),
        other_hand=rng.choice([0, 0.3, 0.8]) if solid else 0,
        left_handed=0.2,
        swing=rng.uniform(0.25, 0.45) if solid else 0,
    )
