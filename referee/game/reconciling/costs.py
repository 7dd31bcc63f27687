"""How unlikely each claim of a hypothesis is, as minus the natural log of its odds: 2.3 is 1 in 10.

`python -m datasets.fit_costs` fits them on simulated games, and writes their numbers into this file. It needs the cost
of a hypothesis to be a weighted sum of them.
"""

from math import log

WHOSE = 0.73
"""Times the log of the number of other seats, on top of a claim that could be about any of them."""

# Flips
WRONG_FLIPPER = 4.34
FAR_SEAT = 2.23
"""On top of that, unless the two are neighbours."""
MISLED = 1.85
"""Instead of both, where the camera named the player whom the game expected: it leans that way."""
OUT_OF_TURN = 5.73
LET_STAND = 0.39
"""On top of that, at a table that has agreed to burn such a card."""
WRONG_LEADER = 5.20
"""Somebody leads who did not take the pile."""
OTHER_LEADER = 2.02
"""Tables often let somebody else begin the game, or take it up again."""
MISSED_FLIP = 4.20
HIDDEN_FLIP = 0.55
"""Instead of that, after a spell in the middle of play in which the camera could not see."""
TIME_FOR_IT = -1.91
NO_TIME_FOR_IT = 2.42
"""On top of either, where the gap between two plays had room for a flip, or had none."""
TIME_FOR_A_LEAD = -0.98
NO_TIME_FOR_A_LEAD = 1.83
"""The same between two piles."""
MISREAD = 0.95
"""On top of the doubt that the camera had."""
MISPLAYED = 4.70
"""The table plays a card that was read surely as if it were another."""
INVENTED_FLIP = 2.70
"""On top of the doubt that the camera had."""

# Slaps
OVERRULED = 2.91
UNSEEN_HAND = 3.77
"""The pile goes to a slower hand, or to one that was not seen."""
UNSURE_FIRST = -0.40
"""On top of either, where the camera was not sure of the first hand."""
TIED = 0.00
"""The pile goes to the second of two hands that were too close."""
PLAYED_ON = 3.30
"""The table takes no notice of a good slap."""
BAD_SLAP = 0.00
UNSEEN_COMBINATION = 2.33
DOUBTED_COMBINATION = 0.00
"""A slap on no combination wins the pile: after cards that the camera vouched for, and after others."""
MISSED_COMBINATION = 0.00
"""A missed card made the combination."""
OTHER_PENALTY = 1.20
"""A penalty that was not seen paid went the other way than the time taken suggests."""
PAID_FOR_NOTHING = 3.44
"""Somebody is seen to pay for a slap that won the pile, or for nothing that was seen."""

# Pickups
WRONG_TAKER = 3.06
NOTHING_TO_TAKE = 6.98
"""A pickup is seen while no card lies there."""
MISSED_PICKUP = 2.40
HIDDEN_PICKUP = 0.77
"""Instead of that, after a spell in which the camera could not see."""
NO_TIME_TO_PICK_UP = 7.00
INVENTED_PICKUP = 4.63
"""On top of the doubt that the camera had."""
MISSED_SLAP = 2.08
UNEXPLAINED_PICKUP = 7.00
"""Somebody takes a pile that they are not owed: one with a combination, and one with none."""
HIDDEN_SLAP = 1.28
HIDDEN_WIN = 1.24
"""The same two, after a spell in which the camera could not see."""
MISSED_CARD_AND_SLAP = 6.54
"""Instead of all four, and on top of the missed flip."""
LAST_HOLDER_TAKES = 5.10
"""The only player with cards takes the pile, and doesn't play it out."""

# Counts
MISCOUNTED = 1.31
"""An estimate is out by one card."""
EACH_CARD_MORE = 1.20
EXACT_COUNTS = 4.76
"""On top of that, while nothing has been in doubt."""
PASSED_OVER = 3.36
"""At most this for a seat having run out, whatever its count, when its flip was not seen."""


def doubt(sure: float | None) -> float:
    """Of a report being wrong. A camera that is certain is still wrong once in 100 times."""
    return -log(min(0.5, max(0.01, 1 - (1.0 if sure is None else sure))))


def miscount(cards: int) -> float:
    """Of an estimate being out by so many cards."""
    return MISCOUNTED + EACH_CARD_MORE * (cards - 1) if cards else 0.0
