import pytest

from tests.acting import Scene


@pytest.mark.parametrize("pile", ["4C 7H 7H", "7H 4C 7H", "QS QS 9D 9D"])
def test_a_card_and_its_twin_are_two_flips_and_can_be_slapped(pile):
    scene = Scene(decks=2)
    for turn, card in enumerate(pile.split()):
        scene.flip(("Ann", "Bob")[turn % 2], card)
    assert (scene.slap("Bob").watch(0).flips, scene.verdicts) == (pile.split(), [("Bob", "good")])


def test_a_twin_that_lands_squarely_on_the_other_is_a_flip_and_can_be_slapped():
    scene = Scene(decks=2).flip("Ann", "4C").flip("Bob", "7H", 0.1, 0).flip("Ann", "7H", 0.1, 0)
    scene.slap("Bob").lift("Bob").watch(1)
    assert (scene.flips, scene.verdicts) == (["4C", "7H", "7H"], [("Bob", "good")])


def test_a_pile_that_a_slap_slides_makes_no_twin_and_the_slap_is_fined():
    scene = Scene(decks=2).flip("Ann", "7H").flip("Bob", "4S").slap("Ann").slide(0.5 + 0.2j).lift("Ann").watch(1)
    assert (scene.flips, scene.verdicts) == (["7H", "4S"], [("Ann", "bad")])
