"""What the stock voice says in a warm-up."""

BEGIN = "Take a few cards each, to warm up."
FLIP = "Flip three cards."
SLAP_WHEN_TOLD = "Slap the pile when I say."
READY = "Ready?"
OTHER_HAND = "Other hand."
NOW = "Slap!"
FAKE = "Fake a slap, but don't touch."
FAKE_TOO = "Now you fake one."
RACE = "Now everybody."
AGAIN = "Once more."
SOMEBODY_ELSE = "That looked like somebody else."
TOUCHED = "That touched."

FLAWLESS = "I saw every card and every slap."
PASSED = "I see this table well."
UNTRIED = "I saw too little to tell."
MISSED_CARDS = "I missed some cards."
MISSED_SLAPS = "I missed some slaps."
MIXED_UP = "I can't tell whose hand is whose."
FOOLED = "I can't tell a fake from a slap."
NO_FINES = "For now I call bad slaps, but fine nobody."
NO_FINE = "No fine."

TEACH = "Teach me this deck."
MOVE_A_SEAT = "Sit further apart, and set the table up again."
MORE_LIGHT = "Put a lamp beside the table."

STOCK = (
    *(BEGIN, FLIP, SLAP_WHEN_TOLD, READY, OTHER_HAND, NOW, FAKE, FAKE_TOO, RACE, AGAIN, SOMEBODY_ELSE, TOUCHED),
    *(FLAWLESS, PASSED, UNTRIED, MISSED_CARDS, MISSED_SLAPS, MIXED_UP, FOOLED, NO_FINES, NO_FINE),
    *(TEACH, MOVE_A_SEAT, MORE_LIGHT),
)
