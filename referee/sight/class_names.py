"""Card names as data sets and detection models spell their classes."""

import re

from referee.rules.cards import JOKER, RANKS, SUITS, Card
from referee.rules.spelling import plain

_RANK_WORDS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
_RANKS = {"t": "10"} | {
    spelling: rank
    for number, (rank, word) in enumerate(zip(RANKS, _RANK_WORDS, strict=True), 1)
    for spelling in (rank.lower(), word, str(number), f"{number:02}")
}
_SUIT_WORDS = ("♠ ♤ spade", "♥ ♡ heart", "♦ ♢ diamond", "♣ ♧ club clover trefoil")
_SUITS = {
    spelling: suit
    for suit, words in zip(SUITS, _SUIT_WORDS, strict=True)
    for word in words.split()
    for spelling in (suit.lower(), word, f"{word}s")
}
_RANK, _SUIT = f"(?P<rank>{'|'.join(_RANKS)})", f"(?P<suit>{'|'.join(_SUITS)})"
_ORDERS = (re.compile(f"{_RANK}(?: ?(?:of ?)?{_SUIT})?"), re.compile(f"{_SUIT} ?{_RANK}"))
_JOKER = re.compile(r"(?:(?:red|black|big|small) ?)?jokers?(?: ?(?:red|black|big|small|\d|[ab]))?")


def class_card(name: str) -> Card | None:
    """The card that `10H`, `h10`, `ten of hearts`, `10_hearts` or `Red Joker` names. A bare rank has no suit."""
    words = " ".join(re.findall("[^\\W_]+|[♠-♧]", plain(name))).removeprefix("card").strip()
    if _JOKER.fullmatch(words):
        return JOKER
    if words.removesuffix("s") in _RANK_WORDS:  # kings, and not the king of spades
        words = words.removesuffix("s")
    match = _ORDERS[0].fullmatch(words) or _ORDERS[1].fullmatch(words)
    return Card(_RANKS[match["rank"]], _SUITS.get(match["suit"])) if match else None
