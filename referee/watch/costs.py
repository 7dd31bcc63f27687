"""What each mistake costs the table, and the probabilities from which it therefore pays to decide."""


def worth_it(if_wrong: float, if_not_called: float) -> float:
    """The probability from which a call costs less, on average, than holding back."""
    return if_wrong / (if_wrong + if_not_called)


FINE = worth_it(if_wrong=20, if_not_called=1)
"""The table usually sees a bad slap for itself, but it does not forgive a wrong fine."""
EARLY_FINE = worth_it(if_wrong=20, if_not_called=0.1)
"""While other hands may still come, holding back only makes the call a little later."""
DUE_FINE = worth_it(if_wrong=20, if_not_called=0.4)
"""Of the cards under a slap, once no hand can come: holding back would mean waiting for the hands to lift."""
WINNER = worth_it(if_wrong=9, if_not_called=1)
"""Naming the wrong hand, against "too close", after which the table looks at the replay."""
EARLY_WINNER = worth_it(if_wrong=9, if_not_called=0.5)
"""The same, against naming it a third of a second later."""
SLAP = worth_it(if_wrong=1, if_not_called=1)
RIVAL = worth_it(if_wrong=1, if_not_called=3)
"""Leaving a hand out of a legal scramble may give its pile to another."""
FLIP = worth_it(if_wrong=10, if_not_called=1)
"""A card that is not called in this frame can be in the next."""
LAST_CHANCE_FLIP = worth_it(if_wrong=2, if_not_called=1)
"""It can't once it is covered, or once waiting has shown nothing new."""
RANK = worth_it(if_wrong=10, if_not_called=0.1)
"""A wrong rank, against waiting for the fingers to leave the card."""
SUIT = worth_it(if_wrong=1, if_not_called=0.007)
"""A wrong suit, against leaving it open for a moment."""
SUIT_AT_REST = worth_it(if_wrong=10, if_not_called=1)
"""The same, against leaving it open for good."""
GUESS = worth_it(if_wrong=1, if_not_called=1)
"""A wrong rank, against "?"."""
PICKUP = worth_it(if_wrong=10, if_not_called=0.1)
HOVER = worth_it(if_wrong=4, if_not_called=1)
PAYMENT = worth_it(if_wrong=1, if_not_called=3)
"""It only bears out a fine that was called, so a false one costs little."""
SETTLED = 0.9
"""A hypothesis that leads to no call is acted on from this probability."""
BEYOND_DOUBT = 0.98
"""From this one, a reading may change the top card's name."""
