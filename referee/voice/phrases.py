"""Everything that the stock voice can say. `datasets/render_calls.py` renders each phrase to `stock/`."""

import re

from referee.rules.house import COMBINATIONS
from referee.voice import coach_phrases, numbers, practice_phrases, setup_phrases, teaching_phrases, warm_up_phrases

NUMBERS = tuple(numbers.WORDS.values())[:10]
SEATS = tuple(f"Player {number}" for number in NUMBERS[:8])
SOMEBODY = "The new player"  # for a seat past the eighth, after people have left and joined
COMBOS = {name: f"{name.replace('-', ' ').capitalize()}!" for name in COMBINATIONS} | {"top-bottom": "Top and bottom!"}
OWN_COMBO = "House special!"  # for a table's own combination, until its name is rendered
COUNTS = {n: f"{number.capitalize()}." for n, number in enumerate(NUMBERS, 1)}
CHANCES = {n: f"{number.capitalize()} chance{'s' * (n > 1)}." for n, number in enumerate(NUMBERS, 1)}
PAYS = {n: f"pays {number}." for n, number in enumerate(NUMBERS[:5], 1)}
PAY = {n: f"pay {number}." for n, number in enumerate(NUMBERS[:5], 1)}
STRIKES = {n: f"strike {number}." for n, number in enumerate(NUMBERS[:3], 1)}
RANKS = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"} | {str(n): COUNTS[n][:-1] for n in range(2, 11)}
SUITS = {"S": "of spades", "H": "of hearts", "D": "of diamonds", "C": "of clubs"}
WHY_UNSEEN = {"bright": "Too bright.", "dark": "Too dark.", "blurred": "It's blurred.", "hidden": "The pile is hidden."}

# These four stand beside a number that has no sentence of its own.
MANY_CHANCES = "chances."
PAYS_MANY = "pays"
PAY_MANY = "pay"
STRIKE_NUMBER = "strike"

NOT_IN_A_CHALLENGE = "No slaps in a challenge."
TAKE_IT = "Take the pile."
GOOD_SLAP = "Good slap."
BAD_SLAP = "Bad slap."
TOO_CLOSE = "Too close."
HEAD_START = "Head start."
THAT_WAS = "That was"
POSSESSIVE = "'s."  # as a name's mark, it is sounded too
TAKES_PILE = "takes the pile."
ANY_CARD = "Your choice."
STRIKE = "that's a strike."
BARRED = "can't slap any more."
NO_HOVERING = "No hovering."
FOUL = "That's a foul."
TO_EACH = "To each player."
OUT_OF_TURN = "out of turn. Burn it."
ASK_TURN = "was it your turn?"
STOPPED = "Challenge stopped."
LOCKED_OUT = "No slapping for now."
FREED = "can slap again."
ALL_FREED = "Everybody can slap again."
OUT = "is out."
BACK_IN = "is back in."
JOINS = "is in."
LEAVES = "has left."
TAKES_OVER = "takes over."
NEW_GAME = "New game."
LEADS = "goes first."
WINS = "wins!"
TIME_UP = "Time is up."
TIE = "It's a tie between"
AND = "and"
UNSURE = "Not sure."
ASK_OUT = "are you out?"
ASK_WON = "have you won?"
GAME_OVER = "The game is over."
TEACH_ME = "I can't read these cards. You can teach me this deck."
UNREAD = "Unknown card."
CORRECTED = "Corrected."
CAMERA_LOST = "I've lost the camera."
CAMERA_BACK = "The camera is back."
CANT_SEE = "I can't see."
CAN_SEE = "I can see again."
TURNED = "The picture has turned."

STOCK = (
    *(phrase for table in (COMBOS, COUNTS, CHANCES, PAYS, PAY, STRIKES, RANKS, SUITS) for phrase in table.values()),
    *SEATS,
    *WHY_UNSEEN.values(),
    *(SOMEBODY, NOT_IN_A_CHALLENGE, TAKE_IT, GOOD_SLAP, BAD_SLAP, TOO_CLOSE, TAKES_PILE, MANY_CHANCES),
    *(PAYS_MANY, PAY_MANY, STRIKE_NUMBER, *(word for number, word in numbers.WORDS.items() if number not in COUNTS)),
    *(ANY_CARD, STRIKE, BARRED, NO_HOVERING, FOUL, OUT, BACK_IN, JOINS, LEAVES, NEW_GAME, LEADS, WINS, TIME_UP, TIE),
    *(AND, UNSURE, ASK_OUT, ASK_WON, GAME_OVER, TEACH_ME, UNREAD, CORRECTED),
    *(TAKES_OVER, OWN_COMBO, TO_EACH, OUT_OF_TURN, ASK_TURN, STOPPED, LOCKED_OUT, FREED, ALL_FREED),
    *(HEAD_START, THAT_WAS, CAMERA_LOST, CAMERA_BACK, CANT_SEE, CAN_SEE, TURNED),
    *coach_phrases.STOCK,
    *practice_phrases.STOCK,
    *setup_phrases.STOCK,
    *teaching_phrases.STOCK,
    *warm_up_phrases.STOCK,
)


def chances(number: int) -> tuple[str, ...]:
    return (CHANCES[number],) if number in CHANCES else numbers.with_number("", number, MANY_CHANCES)


def pays(cards: int, *, several: bool) -> tuple[str, ...]:
    """It follows the name of one player, or those of `several`."""
    whole, verb = (PAY, PAY_MANY) if several else (PAYS, PAYS_MANY)
    return (whole[cards],) if cards in whole else numbers.with_number(verb, cards)


def strike(number: int) -> tuple[str, ...]:
    """With no limit on strikes, a player can have more than the voice can count."""
    if number > numbers.MOST:
        return (STRIKE,)
    return (STRIKES[number],) if number in STRIKES else numbers.with_number(STRIKE_NUMBER, number)


def file_name(phrase: str) -> str:
    """Phrases that differ only in punctuation share a recording."""
    return "-".join(re.findall(r"[a-z]+", phrase.lower().replace("'", ""))) + ".opus"
