import pytest

from benchmarks.endings import Close
from benchmarks.evaluator import Score
from benchmarks.plays import scored


def total(seeds, mistakes, house_rules=False, close=Close.ANSWER):
    result = Score()
    for seed in seeds:
        result.add(scored(seed, mistakes, house_rules, close))
    return result.counts


def test_games_with_mistakes_end_with_their_winner_and_their_piles_with_their_owners():
    counts = total(range(8), mistakes=True)
    assert (counts["endings right"], counts["early"]) == (8, 0)
    assert counts["owners right"] >= 0.97 * counts["owners"] > 300
    assert counts["corrections"] > 50
    assert counts["breaks"] > 20
    assert counts["asked promptly"] == counts["ended by a yes"] == 8


@pytest.mark.parametrize(("close", "winners"), [(Close.DEAL, 2), (Close.FILM, 2), (Close.CUT, 0)])
def test_with_nobody_to_answer_a_game_has_a_winner_unless_it_was_cut_off(close, winners):
    counts = total(range(2), mistakes=True, close=close)
    assert (counts["endings right"], counts["early"]) == (winners, 0)


@pytest.mark.parametrize("house_rules", [False, True])
def test_with_no_mistakes_nothing_is_corrected_and_next_to_nothing_under_house_rules(house_rules):
    counts = total(range(4), mistakes=False, house_rules=house_rules)
    assert counts["corrections"] <= house_rules * counts["plays"] / 1000
    assert (counts["unjust fines"], counts["endings right"], counts["early"]) == (0, 4, 0)
    assert counts["owners right"] == counts["owners"]
