"""How unlikely each claim of a hypothesis is, as minus the natural log of its odds: 2.3 is 1 in 10.

They are set from rough rates of a camera's mistakes and of a table's habits, and are not fitted.
"""

from math import log

BEAM = 10.0
"""A hypothesis that is this far behind the best is dropped."""

# Flips
WRONG_FLIPPER = 4.4
FAR_SEAT = 0.7
"""On top of that, unless the two are neighbours."""
MISLED = 2.8
"""Instead of both, where the camera named the player whom the game expected: it leans that way."""
OUT_OF_TURN = 4.3
LET_STAND = 1.5
"""On top of that, at a table that has agreed to burn such a card."""
WRONG_LEADER = 5.8
"""Somebody leads who did not take the pile."""
OTHER_LEADER = 1.0
"""Tables often let somebody else begin the game, or take it up again."""
MISSED_FLIP = 4.0
TIME_FOR_IT = -1.2
NO_TIME_FOR_IT = 1.8
"""On top of that, where the gap between two plays had room for a flip, or had none."""
GIVEN_RANK = log(13)
INVENTED_FLIP = 3.0
"""On top of the doubt that the camera had."""
LEAST_DOUBT = 0.01
"""A camera is wrong this often when it is certain."""

# Slaps
OVERRULED = 3.0
TIED = 0.4
"""The pile goes to the second of two hands that were too close."""
UNSEEN_HAND = 4.5
PLAYED_ON = 4.5
"""The table takes no notice of a good slap."""
BAD_SLAP = 1.5
UNSEEN_COMBINATION = 4.5
DOUBTED_COMBINATION = 1.8
"""A slap on no combination wins the pile: after cards that the camera vouched for, and after others."""
MISSED_SLAP = 3.0
OTHER_PENALTY = 1.2
"""A penalty that was not seen paid went the other way than the time taken suggests."""
PAID_FOR_NOTHING = 3.0
"""Somebody is seen to pay for a slap that won the pile."""

# Pickups
WRONG_TAKER = 2.3
MISSED_PICKUP = 3.0
NO_TIME_TO_PICK_UP = 3.0
INVENTED_PICKUP = 3.0
"""On top of the doubt that the camera had."""
UNEXPLAINED_PICKUP = 6.0
LAST_HOLDER_TAKES = 1.0
"""The only player with cards takes the pile, and doesn't play it out."""

# Counts
MISCOUNTED = 1.8
"""An estimate is out by one card."""
EACH_CARD_MORE = 0.7
EXACT_COUNTS = 3.0
"""On top of that, while nothing has been in doubt."""
PASSED_OVER = 3.0
"""At most this for a seat having run out, whatever its count, when its flip was not seen."""

UNSEEN = 0.35
"""What is left of the cost of a missed play, after a spell in which the camera could not see."""


def doubt(sure: float | None) -> float:
    """Of a report being wrong."""
    return -log(min(0.5, max(LEAST_DOUBT, 1 - (1.0 if sure is None else sure))))


def miscount(cards: int) -> float:
    """Of an estimate being out by so many cards."""
    return MISCOUNTED + EACH_CARD_MORE * (cards - 1) if cards else 0.0
