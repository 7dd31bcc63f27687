"""Everything that the stock voice can say. `datasets/render_calls.py` renders each phrase to `stock/`."""

import re

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
SEATS = tuple(f"Player {number}" for number in NUMBERS[:8])
SOMEBODY = "The new player"  # for a seat past the eighth, after people have left and joined
COMBOS = {
    "double": "Double!",
    "sandwich": "Sandwich!",
    "tens": "Tens!",
    "marriage": "Marriage!",
    "top-bottom": "Top and bottom!",
    "run": "Run!",
    "joker": "Joker!",
    "flush": "Flush!",
    "hoagie": "Hoagie!",
    "six-nine": "Six nine!",
    "divorce": "Divorce!",
    "jack": "Jack!",
}
COUNTS = {n: f"{number.capitalize()}." for n, number in enumerate(NUMBERS, 1)}
CHANCES = {n: f"{number.capitalize()} chance{'s' * (n > 1)}," for n, number in enumerate(NUMBERS, 1)}
PAYS = {n: f"pays {number} card{'s' * (n > 1)}" for n, number in enumerate(NUMBERS[:5], 1)}
STRIKES = {n: f"Strike {number}," for n, number in enumerate(NUMBERS[:3], 1)}
RANKS = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"} | {str(n): COUNTS[n][:-1] for n in range(2, 11)}
SUITS = {"S": "of spades", "H": "of hearts", "D": "of diamonds", "C": "of clubs"}

CHALLENGE = "Challenge,"
ANOTHER = "Another."
WINS_CHALLENGE = "wins the challenge."
GOOD_SLAP = "Good slap."
BAD_SLAP = "Bad slap."
TOO_CLOSE = "Too close to call."
TAKES_PILE = "takes the pile."
PAYS_PENALTY = "pays the penalty"
FROM_THE_TOP = "from the top."
OF_THEIR_CHOICE = "of their choice."
STRIKE = "That's a strike,"
BARRED = "can't slap any more."
NO_HOVERING = "No hovering,"
FOUL = "That's a foul."
OUT = "is out of cards."
BACK_IN = "is back in."
JOINS = "joins the game."
LEAVES = "leaves the game."
LEADS = "goes first."
WINS = "wins the game!"
TIME_UP = "Time is up."
TIE = "It's a tie between"
AND = "and"
UNSURE = "I'm not sure about that."
ASK_OUT = "Are you out of cards,"
ASK_WON = "Do you have every card,"
GAME_OVER = "The game is over."
TEACH_ME = "I can't read these cards. You can teach me this deck."
UNREAD = "Unknown card."
CORRECTED = "Corrected."
CAMERA_LOST = "I've lost the camera."
CAMERA_BACK = "The camera is back."
SOUND_CHECK = "If you can hear this, the speaker works."

STOCK = (
    *(phrase for table in (COMBOS, COUNTS, CHANCES, PAYS, STRIKES, RANKS, SUITS) for phrase in table.values()),
    *SEATS,
    *(SOMEBODY, CHALLENGE, ANOTHER, WINS_CHALLENGE, GOOD_SLAP, BAD_SLAP, TOO_CLOSE, TAKES_PILE, PAYS_PENALTY),
    *(FROM_THE_TOP, OF_THEIR_CHOICE, STRIKE, BARRED, NO_HOVERING, FOUL, OUT, BACK_IN, JOINS, LEAVES, LEADS, WINS),
    *(TIME_UP, TIE, AND, UNSURE, UNREAD, CORRECTED, CAMERA_LOST, CAMERA_BACK, SOUND_CHECK),
    *(ASK_OUT, ASK_WON, GAME_OVER, TEACH_ME),
)


def file_name(phrase: str) -> str:
    """Phrases that differ only in punctuation share a recording."""
    return "-".join(re.findall(r"[a-z]+", phrase.lower().replace("'", ""))) + ".opus"
