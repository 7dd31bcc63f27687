"""What the stock voice says as the coach. Each is a whole sentence. One in lower case follows a name."""

from referee.voice.numbers import WORDS

_NUMBERS = {n: WORDS[n] for n in range(1, 6)}
_CARDS = {n: f"{number} card{'s' * (n > 1)}" for n, number in _NUMBERS.items()}
_CHANCES = {n: f"{number} chance{'s' * (n > 1)}" for n, number in _NUMBERS.items()}
_RANKS = dict(
    zip(
        ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"),
        "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings".split(),  # noqa: SIM905
        strict=True,
    )
)
_COMBINATIONS = {
    "sandwich": "The sandwich was",
    "tens": "The cards that made ten were",
    "marriage": "The king and queen were",
    "run": "The run was",
    "joker": "The joker was",
    "flush": "The flush was",
    "jack": "The jack was",
}

# Whom a sentence is said to, where the game has no names
DEALER = "Dealer,"
NEXT_PLAYER = "Next player,"
SAME_PLAYER = "Same player,"
FIRST_PLAYER = "First player,"
PILES_WINNER = "Whoever took the pile,"
CHALLENGER = "Whoever started the challenge,"
FIRST_HAND = "Whoever was first,"
OFFENDER = "Whoever did that,"
RECEIVER = "Whoever gets the pile,"

# The deal
DECKS = {n: f"Put {WORDS[n]} decks together." for n in range(2, 5)}
JOKERS = {0: "Take the jokers out.", 1: "Play with one joker."}
JOKERS |= {n: f"Play with {WORDS[n]} jokers." for n in range(2, 9)}
DEAL = "shuffle and deal out all the cards face down."
FROM_THE_LEFT = "Start on your left."
KEEP_A_STACK = "Everybody keeps their cards in a stack without looking at them."
GOAL = "Try to win all the cards."
CLOCKWISE = "Turns go round to the left."
AWAIT_THE_DEAL = "wait until the cards are dealt."
BEGIN = "Then turn your top card over onto the middle of the table."

# Turns
LAY = "turn your top card over onto the middle of the table."
FLIP = "flip a card."
YOUR_TURN = "it's your turn."
NOW_FLIP = "Flip a card."
FLIP_IF_ANY = "Flip a card if you have one left."
SKIP = "A player with no cards is skipped."
TAKE_AND_KEEP = "take the pile and put it face down under your cards."
TAKE = "take the pile."
THEN_FLIP = "Flip a card when you have it."
SETTLE = "agree who was first."
SETTLE_HEAD_STARTS = "agree who wins it."
THEY_TAKE = "That player takes the pile."

# Challenges
OPENS = {
    "J": "A jack starts a challenge.",
    "Q": "A queen starts a challenge.",
    "K": "A king starts a challenge.",
    "A": "An ace starts a challenge.",
}
ANY_OPENS = "That card starts a challenge."
CHANCES = {n: f"you have {chances}." for n, chances in _CHANCES.items()}
CHANCES_LEFT = {n: f"you have {chances} left." for n, chances in _CHANCES.items()}
HOPE_FOR_A_COURT = "Flip a card and hope for a picture card or an ace."
HOPE = "Flip a card and hope that it starts a new challenge."
WINS_THE_PILE = "wins the pile."
CHALLENGE_WON = "The challenge is over."
CHANCES_SPENT = "The chances are used up."
NOBODY_PAYS = "Nobody has a card to answer with."
NOBODY_FLIPS = "Nobody has a card left to flip."
STOPS = "That card stops a challenge and the pile stays."

# Slaps
SLAP = "Quick, slap the pile!"
FIRST_WINS = "The first hand wins it."
FIRST_WITH_HEAD_STARTS = "The first hand wins it, and head starts count."
WAS_FIRST = "was first."
WINS_BY_HEAD_START = "wins it with a head start."
DOUBLES = {rank: f"Two {plural} in a row make a double." for rank, plural in _RANKS.items()}
WILD = "A joker matches any card."
MEANINGS = {
    "double": "A double is two of a kind in a row.",
    "sandwich": "A sandwich is two of a kind, with one card between them.",
    "tens": "Two of those cards add up to ten.",
    "marriage": "A marriage is a king and a queen together.",
    "top-bottom": "The top card matched the first card of the pile.",
    "run": "A run is cards that count up or down.",
    "joker": "A joker was on top.",
    "flush": "In a flush the cards are all of one suit.",
    "hoagie": "That was two of a kind, with two cards between them.",
    "six-nine": "That was a six and a nine together.",
    "divorce": "A divorce is a king and a queen, with one card between them.",
    "jack": "A jack was on top.",
}
OWN_MEANING = "That was one of your own combinations."
ACE_IS_ONE = "An ace counts as one."
SAME_MOMENT = "Those hands landed together."
LEVEL_BY_HEAD_START = "With the head start, that was a tie."
UNDERNEATH = "The hand underneath wins the pile."
UNSURE = "I'm not sure about that slap."
NOBODY_PAYS_FOR_IT = "Nobody pays for it."

# Fines, and why
BAD_SLAP = "that was a bad slap."
COVERED_DOUBLES = {rank: f"The two {plural} were covered." for rank, plural in _RANKS.items()}
COVERED = {name: f"{subject} covered." for name, subject in _COMBINATIONS.items()}
ANY_COVERED = "It was too late because a new card was on top."
NOT_IN_A_CHALLENGE = "There is no slapping during a challenge."
NO_SLAPS = "Your rules have no slapping."
NOTHING_TO_SLAP = "There was nothing to slap."
NOT_ROUND_THE_ACE = "A run can't go round the ace."
ALREADY_WON = "A pile that has been won can't be slapped."
LOCKED_OUT = "you may not slap for now."
BARRED = "you have had too many strikes to slap."
NO_CARDS = "you may not slap without cards."
STRIKE = "A bad slap with no cards is a strike."
HOVERING = "keep your hand away from the pile until you slap."
FOUL = "that was a foul."
OUT_OF_TURN = "it was not your turn."
BURN_IT = "Put that card face down under the pile."
BURN_IF_NOT = "If not, put that card face down under the pile."
PAY = {n: f"Put {cards} face down under the pile." for n, cards in _CARDS.items()}
PAY_MANY = "Put your penalty cards face down under the pile."
GIVE = {n: f"Give {cards} to each player who has cards." for n, cards in _CARDS.items()}
GIVE_MANY = "Give your penalty cards to each player who has cards."
FORFEIT = "That costs you the pile."
TO_THE_LAST_FLIPPER = "It goes to the last other player who flipped on it."
TO_THE_LEFT = "It goes to the player on your left."
OR_TO_THE_LEFT = "If nobody else did, it goes to the player on your left."
WHILE_THEY_LAST = "Start on your left and stop when you run out."
CHOOSE = "You may choose which."

# Running out, and the end
OUT = "you have no cards left."
SLAP_IN = "You can still slap to get back in."
PLAY_ON_IF_NOT = "If not, keep taking your turn."
PLAY_ON = "Play on if somebody else still has cards."
END_IT = "If you have, tap yes on the screen or deal again."
ONLY_HOLDER = "Nobody else has any cards."
MOST_CARDS = "The most cards wins."

# When the referee can't be sure
WAIT = "Please wait until I can see the pile."
LOST_TRACK = "I lost track of the cards."
GUESS = "This is my best guess."

_TABLES = (DECKS, JOKERS, OPENS, CHANCES, CHANCES_LEFT, DOUBLES, MEANINGS, COVERED_DOUBLES, COVERED, PAY, GIVE)
STOCK = (
    *(phrase for table in _TABLES for phrase in table.values()),
    *(DEALER, NEXT_PLAYER, SAME_PLAYER, FIRST_PLAYER, PILES_WINNER, CHALLENGER, FIRST_HAND, OFFENDER, RECEIVER),
    *(SKIP, DEAL, FROM_THE_LEFT, KEEP_A_STACK, GOAL, CLOCKWISE, AWAIT_THE_DEAL, BEGIN),
    *(LAY, FLIP, YOUR_TURN, FLIP_IF_ANY, TAKE_AND_KEEP, TAKE, THEN_FLIP, SETTLE, THEY_TAKE),
    *(ANY_OPENS, HOPE_FOR_A_COURT, HOPE, WINS_THE_PILE, CHALLENGE_WON, CHANCES_SPENT, NOBODY_PAYS, NOBODY_FLIPS, STOPS),
    *(SLAP, FIRST_WINS, WAS_FIRST, WILD, OWN_MEANING, ACE_IS_ONE, SAME_MOMENT, UNDERNEATH),
    *(SETTLE_HEAD_STARTS, FIRST_WITH_HEAD_STARTS, WINS_BY_HEAD_START, LEVEL_BY_HEAD_START),
    *(UNSURE, NOBODY_PAYS_FOR_IT),
    *(BAD_SLAP, ANY_COVERED, NOT_IN_A_CHALLENGE, NO_SLAPS, NOTHING_TO_SLAP, ALREADY_WON, LOCKED_OUT, BARRED, NO_CARDS),
    *(STRIKE, HOVERING, FOUL, OUT_OF_TURN, BURN_IT, BURN_IF_NOT, PAY_MANY, GIVE_MANY, WHILE_THEY_LAST, CHOOSE),
    *(OUT, SLAP_IN, PLAY_ON_IF_NOT, PLAY_ON, END_IT, ONLY_HOLDER, MOST_CARDS, WAIT, LOST_TRACK, GUESS, NOW_FLIP),
    *(NOT_ROUND_THE_ACE, FORFEIT, TO_THE_LAST_FLIPPER, TO_THE_LEFT, OR_TO_THE_LEFT),
)
