from referee.season.head_starts import suggestions
from tests.season.games import games, store


def played(name, ann, bob, day=0, races=4, players=("Ann", "Bob")):
    race = f"7H 7S, slap {players[0].replace(' ', '_')} {ann} {players[1].replace(' ', '_')} {bob}, pickup"
    store(name, ", ".join([race] * races), players, day)


def suggested(*players):
    found = suggestions({player: player for player in players}, games())
    return [(each.slaps, each.head_start_ms) for each in found.values()]


def test_a_few_slaps_suggest_nothing_and_then_the_gap_to_the_quickest_is_made_up():
    played("one", 0.4, 0.58)
    assert suggested("Ann", "Bob") == [(4, None), (4, None)]
    played("two", 0.4, 0.58, day=1)
    assert suggested("Ann", "bob", "Cy") == [(8, 0), (8, 175), (0, None)]
    assert suggested("Bob", "Cy") == [(8, None), (0, None)]


def test_only_the_latest_games_count_and_the_limit_holds():
    played("old", 0.3, 0.35, races=12)
    for day in range(1, 11):
        played(f"new-{day}", 0.3, 0.89, day, races=1)
    assert suggested("Ann", "Bob") == [(10, 0), (10, 500)]


def test_a_seat_with_no_name_has_no_past():
    played("one", 0.4, 0.6, races=8, players=("Player 1", "Player 2"))
    assert suggested("Player 1", "Player 2") == [(0, None), (0, None)]
