"""What the stock voice says while a deck is taught, beside the cards' names."""

SORT = "Sort the deck from ace to king."
SUIT_ORDER = "Spades, hearts, diamonds, clubs."
THEN_SPACE = "Then clear the table, and press the space bar."
ONE_BY_ONE = "Lay each card that I ask for, and take your hand away."
SHOWN_ALREADY = "I know that one."
NO_CORNERS = "I can't read its corners. Lay it nearer to the camera."
LOOKS_LIKE = "That looks like the"
IS_IT = "Is it really the"
WHOLE_DECK = "I know the whole deck."

STOCK = (SORT, SUIT_ORDER, THEN_SPACE, ONE_BY_ONE, SHOWN_ALREADY, NO_CORNERS, LOOKS_LIKE, IS_IT, WHOLE_DECK)
