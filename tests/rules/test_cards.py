import pytest

from referee.errors import UnusableInput
from referee.rules.cards import DECK, JOKER, Card, parse_card


@pytest.mark.parametrize(
    ("written", "card"),
    [("th", "10H"), ("10 h", "10H"), ("Q♦", "QD"), ("a♠\ufe0f", "AS"), ("７ｃ", "7C"), ("7", "7?"), ("Joker", "JOKER")],
)
def test_cards_are_read_as_people_write_them(written, card):
    assert str(parse_card(written)) == card


def test_every_card_reads_back():
    for card in (*DECK, JOKER, Card("7", None), Card(None, None)):
        assert parse_card(str(card)) == card


@pytest.mark.parametrize(
    ("written", "advice"), [("H7", "'7H'"), ("jokr", "'JOKER'"), ("1H", "'10H'"), ("", "10H or QD")]
)
def test_a_misspelt_card_gets_the_nearest(written, advice):
    with pytest.raises(UnusableInput, match=advice):
        parse_card(written)
