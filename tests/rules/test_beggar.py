"""With no slaps, two players play Beggar My Neighbour, whose record games are published.

The records are collected in matthewmayer/beggarmypython, and the endless deal is from arXiv:2403.13855.
In a hand, the leftmost card is on top and `-` is any number card.
"""

from collections import deque

import pytest

from referee.rules.cards import Card
from referee.rules.game import step
from referee.rules.house import PRESETS
from referee.rules.plays import Flip, Pickup
from referee.rules.state import deal

RECORDS = [
    ("Paulhus", "------------KAQ----J------", "-JQQK---K----JK--QA-A-JA--", 4791, 670),
    ("Kleber", "---JQ---K-A----A-J-K---QK-", "-J-----------AJQA----K---Q", 5790, 805),
    ("Collins", "A-QK------Q----KA-----J---", "-JAK----A--Q----J---QJ--K-", 6913, 960),
    ("Mann and Wu", "K-KK----K-A-----JAA--Q--J-", "---Q---Q-J-----J------AQ--", 7157, 1007),
    ("Nessler 2012", "----Q------A--K--A-A--QJK-", "-Q--J--J---QK---K----JA---", 7207, 1015),
    ("Anderson", "--A-Q--J--J---Q--AJ-K---K-", "-J-------Q------A--A--QKK-", 7225, 1016),
    ("Rucklidge", "-J------Q------AAA-----QQ-", "K----JA-----------KQ-K-JJK", 7959, 1122),
    ("Nessler 2021", "----K---A--Q-A--JJA------J", "-----KK---------A-JK-Q-Q-Q", 7972, 1106),
    ("Nessler 2022", "---AJ--Q---------QAKQJJ-QK", "-----A----KJ-K--------A---", 8344, 1164),
]
CASELLA = ("---K---Q-KQAJ-----AAJ--J--", "----------Q----KQ-J-----KA")


def tricks(a, b):
    """Each trick's length and the hands after it. The referee alone says who flips and who takes the pile."""
    hands = {"a": deque(a), "b": deque(b)}
    state, pile = deal(("a", "b"), PRESETS["beggar"]), []
    while True:
        player = state.turn
        pile.append(hands[player].popleft())
        state, _ = step(state, Flip(Card(pile[-1].replace("-", "2"), "S")))
        if winner := state.owed_to:
            hands[winner].extend(pile)
            state, _ = step(state, Pickup())
            assert state.counts == {name: len(hand) for name, hand in hands.items()}
        elif state.challenge or state.turn != player:
            continue
        yield len(pile), "".join(hands["a"]), "".join(hands["b"])
        if state.over or not winner:  # the published counts stop when a player is called on with no cards
            return
        pile = []


@pytest.mark.parametrize(("found_by", "a", "b", "cards", "length"), RECORDS, ids=[record[0] for record in RECORDS])
def test_a_record_game_is_as_long_as_published(found_by, a, b, cards, length):
    sizes = [size for size, _, _ in tricks(a, b)]
    assert (sum(sizes), len(sizes)) == (cards, length)


def test_casellas_deal_comes_round_again():
    seen = []
    for trick in tricks(*CASELLA):
        if trick in seen:
            break
        seen.append(trick)
    assert len(seen) - seen.index(trick) == 62
