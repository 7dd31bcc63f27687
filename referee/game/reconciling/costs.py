"""How unlikely each claim of a hypothesis is, as minus the natural log of its odds: 2.3 is 1 in 10.

`python -m datasets.fit_costs` fits them on simulated games, and writes their numbers into this file. It needs the cost
of a hypothesis to be a weighted sum of them.
"""

from math import log

WHOSE = 0.57
"""Times the log of the number of other seats, on top of a claim that could be about any of them."""

# Flips
WRONG_FLIPPER = 4.28
FAR_SEAT = 2.38
"""On top of that, unless the two are neighbours."""
MISLED = 1.73
"""Instead of both, where the camera named the player whom the game expected: it leans that way."""
OUT_OF_TURN = 5.98
LET_STAND = 0.67
"""On top of that, at a table that has agreed to burn such a card."""
WRONG_LEADER = 5.46
"""Somebody leads who did not take the pile."""
OTHER_LEADER = 2.30
"""Tables often let somebody else begin the game, or take it up again."""
MISSED_FLIP = 4.27
HIDDEN_FLIP = 0.58
"""Instead of that, after a spell in the middle of play in which the camera could not see."""
TIME_FOR_IT = -1.88
NO_TIME_FOR_IT = 2.18
"""On top of either, where the gap between two plays had room for a flip, or had none."""
TIME_FOR_A_LEAD = -1.15
NO_TIME_FOR_A_LEAD = 1.97
"""The same between two piles."""
MISREAD = 0.92
"""On top of the doubt that the camera had."""
MISPLAYED = 4.72
"""The table plays a card that was read surely as if it were another."""
INVENTED_FLIP = 2.96
"""On top of the doubt that the camera had."""

# Slaps
OVERRULED = 2.89
UNSEEN_HAND = 3.92
"""The pile goes to a slower hand, or to one that was not seen."""
UNSURE_FIRST = -0.34
"""On top of either, where the camera was not sure of the first hand."""
TIED = 0.08
"""The pile goes to the second of two hands that were too close."""
PLAYED_ON = 3.60
"""The table takes no notice of a good slap."""
BAD_SLAP = 0.00
UNSEEN_COMBINATION = 2.46
DOUBTED_COMBINATION = 0.21
"""A slap on no combination wins the pile: after cards that the camera vouched for, and after others."""
MISSED_COMBINATION = 0.00
"""A missed card made the combination."""
OTHER_PENALTY = 1.17
"""A penalty that was not seen paid went the other way than the time taken suggests."""
PAID_FOR_NOTHING = 4.70
"""Somebody is seen to pay for a slap that won the pile, or for nothing that was seen."""

# Pickups
WRONG_TAKER = 3.15
NOTHING_TO_TAKE = 7.00
"""A pickup is seen while no card lies there."""
MISSED_PICKUP = 2.40
HIDDEN_PICKUP = 0.00
"""Instead of that, after a spell in which the camera could not see."""
NO_TIME_TO_PICK_UP = 7.00
INVENTED_PICKUP = 5.09
"""On top of the doubt that the camera had."""
MISSED_SLAP = 2.37
UNEXPLAINED_PICKUP = 7.00
"""Somebody takes a pile that they are not owed: one with a combination, and one with none."""
HIDDEN_SLAP = 1.55
HIDDEN_WIN = 1.77
"""The same two, after a spell in which the camera could not see."""
MISSED_CARD_AND_SLAP = 6.07
"""Instead of all four, and on top of the missed flip."""
LAST_HOLDER_TAKES = 4.24
"""The only player with cards takes the pile, and doesn't play it out."""

# Counts
MISCOUNTED = 1.29
"""An estimate is out by one card."""
EACH_CARD_MORE = 1.15
EXACT_COUNTS = 6.08
"""On top of that, while nothing has been in doubt."""
PASSED_OVER = 3.46
"""At most this for a seat having run out, whatever its count, when its flip was not seen."""


def doubt(sure: float | None) -> float:
    """Of a report being wrong. A camera that is certain is still wrong once in 100 times."""
    return -log(min(0.5, max(0.01, 1 - (1.0 if sure is None else sure))))


def miscount(cards: int) -> float:
    """Of an estimate being out by so many cards."""
    return MISCOUNTED + EACH_CARD_MORE * (cards - 1) if cards else 0.0
