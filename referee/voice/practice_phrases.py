"""What the stock voice says to a player who practises alone."""

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

BEGIN = "Take the deck and flip the cards onto the pile one by one."
SLAP_WHEN = "Slap as soon as you see a combination."
TAKE_AND_GO_ON = "Pick the pile up and flip again."
GO_ON = "Flip a card to go on."
NEW_BEST = "That's your best!"
YOUR_BEST = "Your best is"
SECONDS = "seconds."
WHOLE = tuple(f"{number} point" for number in _NUMBERS[:10])
DIGITS = _NUMBERS[:10]
UNTIMED = "I couldn't time that one."
MISSED = {
    "double": "You missed a double.",
    "sandwich": "You missed a sandwich.",
    "tens": "You missed two cards that made ten.",
    "marriage": "You missed a marriage.",
    "top-bottom": "You missed a top and bottom.",
    "run": "You missed a run.",
    "joker": "You missed a joker.",
    "flush": "You missed a flush.",
    "six-nine": "You missed a six and a nine.",
    "divorce": "You missed a divorce.",
    "jack": "You missed a jack.",
}
MISSED_ANY = "You missed a combination."
MISSES = ("You have missed none.", *(f"You have missed {number}." for number in _NUMBERS[1:]))
MANY_MISSES = "You have missed more than ten."

STOCK = (
    *(BEGIN, SLAP_WHEN, TAKE_AND_GO_ON, GO_ON, NEW_BEST, YOUR_BEST, SECONDS, UNTIMED, MISSED_ANY, MANY_MISSES),
    *WHOLE,
    *DIGITS,
    *MISSED.values(),
    *MISSES,
)
