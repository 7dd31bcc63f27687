from math import radians

import pytest

from referee.watch.joining import Reach, Reaches, on_the_right_of

TWO = {"Ann": 0, "Bob": 180}
SEVEN = {name: 360 / 7 * place for place, name in enumerate("ABCDEFG")}


def placed(seats):
    return {name: radians(degrees) for name, degrees in seats.items()}


def flipped(seats, directions, holding=None, paid=()):
    """Flips from those directions in degrees. Those at the places in `paid` went on paying a challenge."""
    reaches, seats = Reaches(), placed(seats)
    for t, direction in enumerate(map(radians, directions)):
        reaches.add(Reach(t, direction, reaches.seat_at(direction, seats), True, t not in paid), None)
    return reaches.newcomer(seats, holding or seats)


def test_somebody_who_takes_turns_between_two_players_is_new_after_two_rounds():
    assert flipped(TWO, [0, 140, 180]) is None
    newcomer = flipped(TWO, [0, 140, 180, 0, 145, 180])
    assert (newcomer.after, newcomer.times) == ("Ann", (1, 4))


def test_at_a_table_of_seven_there_is_room_for_an_eighth():
    round_ = sorted([*SEVEN.values(), 128])
    assert flipped(SEVEN, round_ * 2).after == "C"


@pytest.mark.parametrize(
    "directions",
    [[0, 140] * 6, [0, 140, 0, 180] * 3, [0, 140, 180, 0, 180, 0, 140, 0, 180]],
    ids=["leans aside", "changes hands", "leans, and a flip is missed"],
)
def test_a_player_who_flips_from_another_place_is_nobody_new(directions):
    assert flipped(TWO, directions) is None


def test_paying_a_challenge_with_both_hands_is_nobody_new():
    assert flipped(TWO, [0, 140, 180] * 3, paid=(2, 5, 8)) is None


def test_a_player_who_has_changed_chairs_is_nobody_new():
    assert flipped(TWO | {"Cy": 270}, [0, 90, 180] * 3) is None


def test_a_place_that_a_player_keeps_to_becomes_theirs():
    reaches, seats, aside = Reaches(), placed(TWO), radians(140)
    for t in range(6):
        assert reaches.seat_at(aside, seats) is None
        reaches.add(Reach(t, aside, None, True, True), "Bob")
    assert reaches.seat_at(aside, seats) == "Bob"
    assert reaches.seat_at(aside, placed({"Ann": 0})) is None  # once he has left


def test_the_order_of_play_goes_round_the_other_way_in_a_mirror():
    assert [on_the_right_of(radians(90), placed(TWO), mirrored) for mirrored in (False, True)] == ["Ann", "Bob"]
    assert on_the_right_of(radians(60), placed({"Ann": 0, "Bob": 240, "Cy": 120}), mirrored=False) == "Cy"
