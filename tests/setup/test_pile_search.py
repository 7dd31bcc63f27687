from unittest.mock import Mock

from referee.rules.cards import parse_card
from referee.setup.pile_search import Landing, PileSearch
from referee.sight.sighting import Outline


def test_a_pair_of_aces_is_the_pile_although_something_passed_for_a_joker_between_them():
    search = PileSearch(Mock())
    for t, (card, at) in enumerate([("AH", 200 + 200j), ("JOKER", 500 + 300j), ("AC", 205 + 200j)]):
        search._note(Landing(t, parse_card(card), Outline.around(at, 30, 42j)), (640, 480))
    assert list(search.pile.landings) == ["A"]
