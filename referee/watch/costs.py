"""What each mistake costs the table, and the probabilities from which it therefore pays to report.

Whether a slap that is reported is also fined is decided in `game/fines.py`.
"""


def worth_it(if_wrong: float, if_not_called: float) -> float:
    """The probability from which a call costs less, on average, than holding back."""
    return if_wrong / (if_wrong + if_not_called)


CLEAR = worth_it(if_wrong=20, if_not_called=1)
"""A bad slap is clear from this probability, and is reported without waiting for the hands to lift."""
CLEAR_CARDS = worth_it(if_wrong=20, if_not_called=0.4)
"""That report also needs this probability that the cards under the slap made no combination."""
CLEAR_AT_ONCE = worth_it(if_wrong=20, if_not_called=0.1)
"""A bad slap is reported while other hands may still come from this probability, since waiting costs little."""
WINNER = worth_it(if_wrong=9, if_not_called=1)
"""Naming the wrong hand is weighed against saying "too close", after which the table looks at the replay."""
EARLY_WINNER = worth_it(if_wrong=9, if_not_called=0.5)
"""Naming the wrong hand at once is weighed against naming the winner a third of a second later."""
SLAP = worth_it(if_wrong=1, if_not_called=1)
RIVAL = worth_it(if_wrong=1, if_not_called=3)
"""Leaving a hand out of a legal scramble may give its pile to another."""
FLIP = worth_it(if_wrong=10, if_not_called=1)
"""A card that is not called in this frame can be in the next."""
LAST_CHANCE_FLIP = worth_it(if_wrong=2, if_not_called=1)
"""A card can't be called later once it is covered, or once waiting has shown nothing new."""
RANK = worth_it(if_wrong=10, if_not_called=0.1)
"""A wrong rank is weighed against waiting for the fingers to leave the card."""
SUIT = worth_it(if_wrong=1, if_not_called=0.007)
"""A wrong suit is weighed against leaving the suit open for a moment."""
SUIT_AT_REST = worth_it(if_wrong=10, if_not_called=1)
"""Once the card is at rest, a wrong suit is weighed against leaving the suit open for good."""
GUESS = worth_it(if_wrong=1, if_not_called=1)
"""A wrong rank is weighed against calling the card unread."""
PICKUP = worth_it(if_wrong=10, if_not_called=0.1)
HOVER = worth_it(if_wrong=4, if_not_called=1)
PAYMENT = worth_it(if_wrong=1, if_not_called=3)
"""A payment only bears out a fine that was called, so a false one costs little."""
SETTLED = 0.9
"""A hypothesis that leads to no call is acted on from this probability."""
BEYOND_DOUBT = 0.98
"""From this probability, a reading may change the top card's name."""
