"""What the networks take in and give out. Training reads this too, so the two can't drift apart."""

from enum import IntEnum

from referee.rules.cards import RANKS

FOREIGN_LETTERS = ("1", "B", "D", "R", "V", "C", "H", "P", "T", "Д", "S", "F")
"""Index letters of other countries' decks. The index classifier tells them apart so that a deck can be taught."""
INDEX_RANKS = (*RANKS, "JOKER", *FOREIGN_LETTERS, "none")

CROP_WIDTH, CROP_HEIGHT = 40, 48
CROP_STEP = 16
"""Pixels from the rank's centre down to the suit's in the index classifier's upright crop."""

LOPSIDED_RANKS = tuple("2345679JK")
"""These ranks are no index when they are mirrored, which is how a mirrored camera is found out."""
USUAL_MEANINGS = {"1": "A", "T": "A", "B": "J", "V": "JQ", "D": "Q", "Д": "Q", "R": "K", "H": "K"}
"""The ranks that foreign letters stand for. V is the French jack and the Dutch queen."""

OUTLINE_STRIDE = 16
OUTLINE_CARD_WIDTH = 35.0
"""Pixels across a card at which the card detector does best. It copes with 24 to 52."""

FACE_RANKS = (*RANKS, "JOKER", "back")
FACE_WIDTH, FACE_HEIGHT = 80, 112
FACE_CARD = (68, 96)
"""The card's width and height in the middle of the card classifier's straightened crop."""

SEGMENTER_SIZE = 128
SEGMENTER_STRIDE = 4
VIEW_WIDTH = 6.0
"""Card widths across the segmenter's view: the pile, and room to see a hand come."""
VIEW_HEIGHT, VIEW_GROWTH = 0.65, 0.45
"""Card widths by which a slanted view moves and grows for each unit of lean, so that a stack of hands stays in it."""
BEARINGS = 12
"""The segmenter sorts arms by the direction that they come from, into so many sectors."""


class Surface(IntEnum):
    TABLE = 0
    FACE = 1
    BACK = 2
    ARM = 3


# The segmenter's channels, for each cell of its grid.
SURFACE = slice(0, 4)
BEARING = slice(4, 4 + BEARINGS)
TO_PALM = slice(16, 18)
"""These channels give the way from an arm's cell to the middle of its hand, in PALM_UNIT pixels."""
PALM_SPREAD = 18
"""The log of TO_PALM's expected error."""
COVERED = 19
"""The logit of this arm's hand lying under another."""
SIZE = 20
"""The log of the hand's length or the card's width, in SIZE_UNIT pixels."""
SEGMENTER_CHANNELS = 21
PALM_UNIT = 16
SIZE_UNIT = 32

TOUCH_GAPS = (0.028, 0.028, 0.028, 0.06)
"""The touch network sees the present view and four earlier ones, each this many seconds or more before the next."""
TOUCH_SIZE, TOUCH_SPAN = 64, 4.0
"""The touch network's crop of one hand has this many pixels and card widths across. The arm comes from below."""
TOUCH_MIDDLE = 0.3
"""The middle of that crop lies this many card widths up the arm from the palm."""
USUAL_HAND = 2.8
"""Card widths from the wrist to the fingertips."""
JUST_LANDED = 0.16
"""Seconds for which the touch network can tell that a hand has come down, and when."""
AGE_UNIT = 0.05
"""The touch network gives the age of a touch in units of this many seconds."""
HEIGHT_OFFSET = 0.2
"""Card widths that are added to a height before its log is taken."""


class Felt(IntEnum):
    """What the touch network says of a hand."""

    TOUCHES = 0
    """The logit that the hand lies on the cards, the table or another hand."""
    LANDED = 1
    """The logit that such a touch has just begun, whether or not it lasts."""
    STRUCK = 2
    """The logit that the touch has just begun with a slap."""
    HOLDS = 3
    """The logit that the hand holds a card."""
    LEFT = 4
    """The logit that it is a left hand, as the picture shows it."""
    AGE = 5
    """The time since the touch began, in AGE_UNIT."""
    AGE_SPREAD = 6
    """The log of the age's expected error."""
    HEIGHT = 7
    """The log of the height of the hand's lowest point over what is below it, in card widths."""
    BELOW = 8
    """How many hands lie under the hand."""
