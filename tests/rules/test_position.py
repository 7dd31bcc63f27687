"""The corners of the order of play that the scenes in the other files don't reach."""

from referee.rules.house import HouseRules
from referee.rules.position import NO_SEAT, Position


def test_a_penalty_to_each_goes_clockwise_to_those_with_cards_while_it_lasts():
    position = Position(held=(5, 3, 0, 5), turn=0)
    assert position.fined(1, HouseRules(penalty=2, penalty_to="each")).held == (6, 0, 0, 7)


def test_a_recount_takes_no_more_than_the_largest_other_hand_has():
    assert Position(held=(1, 4, 2), turn=0).recounted(0, 9).held == (5, 0, 2)


def test_a_pile_that_nobody_can_play_on_is_owed_to_its_last_flipper_or_else_to_the_next_seat():
    stuck = Position(held=(0, 0, 0), turn=0, pile=52, last=2)
    assert (stuck.moved_on().owed, stuck._replace(last=NO_SEAT).moved_on().owed) == (2, 1)
