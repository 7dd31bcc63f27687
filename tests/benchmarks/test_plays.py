import pytest

from benchmarks.evaluator import Score
from benchmarks.plays import scored


def total(seeds, mistakes, house_rules=False):
    result = Score()
    for seed in seeds:
        result.add(scored(seed, mistakes, house_rules))
    return result.counts


def test_games_with_mistakes_end_with_their_winner_and_their_piles_with_their_owners():
    counts = total(range(8), mistakes=True)
    assert (counts["endings right"], counts["early"]) == (8, 0)
    assert counts["owners right"] >= 0.97 * counts["owners"] > 300
    assert counts["corrections"] > 50


@pytest.mark.parametrize("house_rules", [False, True])
def test_with_no_mistakes_nothing_is_corrected(house_rules):
    counts = total(range(4), mistakes=False, house_rules=house_rules)
    assert (counts["corrections"], counts["unjust fines"], counts["endings right"], counts["early"]) == (0, 0, 4, 0)
    assert counts["owners right"] == counts["owners"]
