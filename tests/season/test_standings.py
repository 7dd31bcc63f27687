import json
import shutil
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import date
from itertools import permutations
from pathlib import Path
from random import Random
from statistics import median

import pytest

from benchmarks.season import FAMILY, random_plays
from referee.errors import UnusableInput
from referee.files.folders import demo_file, games_folder
from referee.game.archive import past_games
from referee.game.corrections import CancelPenalty, GiveSlap, Remove
from referee.game.past import past_game
from referee.game.record.entries import Sitting
from referee.game.record.lines import from_line
from referee.rules.history import History
from referee.rules.plays import Doubt
from referee.rules.state import deal
from referee.season.amending import SetWinners, TakeBack, amend, delete_game, restore_game
from referee.season.spellings import merge_names, names_file, part_name
from referee.table import default_table
from tests.season.games import games, store, table, wins

RELEASED = Path(__file__).parent.parent / "release/stored/home/games"


def ruled(folder):
    """A record's events as JSON, and its winners, by way of nothing but the rules."""
    plays, declared = [], None
    for line in (folder / "record.jsonl").read_text().splitlines():
        with suppress(json.JSONDecodeError):
            keys = json.loads(line)
            if keys.get("what", "").startswith(("the slap goes to", "added")) and (RELEASED / folder.name).exists():
                keys["plays"] = [play | {"estimated": "sure_first" not in play} for play in keys["plays"]]
            if keys["type"] == "deal":
                first = from_line(line)
            elif keys["type"] == "correction":
                plays[keys["start"] : keys["stop"]], declared = keys["plays"], keys.get("winners", declared)
            elif keys["type"] not in ("pause", "sitting"):
                plays.append(keys)
    timed = [play | {"untimed": True} if play.get("estimated") else play for play in plays]
    game = History(deal(first.players, first.rules), [from_line(json.dumps(play)) for play in timed])
    return first.players, [event.as_json() for event in game.events()], declared or game.state.winners


def assert_counted_alike(same=()):
    def name(written):
        return dict(same).get(written.lower(), written.lower())

    count, reactions, beat, piles, fastest = Counter(), defaultdict(list), Counter(), [], []
    for record in games_folder().glob("*/record.jsonl"):
        dealt, events, winners = ruled(record.parent)
        players = {*map(name, dealt), *(name(event["player"]) for event in events if event["type"] == "join")}
        winners, tied = set(map(name, winners)), set()
        count.update((player, "games" if winners else "unfinished") for player in players)
        count.update((player, "wins") for player in winners)
        beat.update((winner, loser) for winner in winners for loser in players - winners)
        for event in events:
            player = name(event.get("player", ""))
            if event["type"] == "slap":
                count[player, event["verdict"]] += event.get("fine") != "cancelled"
                tied |= {player} if event["verdict"] == "too_close" else set()
                if event["verdict"] in ("good", "late") and event.get("reaction", 0) >= 0.1:
                    reactions[player].append(event["reaction"])
                    fastest += [event["reaction"]] if event["verdict"] == "good" else []
            elif event["type"] == "pile_won":
                piles.append(event["cards"])
                count[player, "good"] += player in tied
                tied = set()
    found = table()
    assert {each.player.lower() for each in found.players} == {player for player, _ in count}
    for each in found.players:
        player = each.player.lower()
        figures = (each.games, each.unfinished, each.wins, each.slaps_won, each.bad_slaps)
        assert figures == tuple(count[player, what] for what in ("games", "unfinished", "wins", "good", "bad"))
        assert each.median_reaction == (
            pytest.approx(median(reactions[player]), abs=1e-4) if reactions[player] else None
        )
    pairs = (zip(permutations(pair.players), pair.wins, strict=True) for pair in found.head_to_head)
    assert Counter({(a.lower(), b.lower()): times for pair in pairs for (a, b), times in pair}) == beat
    records = {moment.kind: moment.value for moment, _ in found.records}
    assert (records["biggest_pile"], records["fastest_slap"]) == (max(piles), min(fastest))


@pytest.mark.parametrize("seed", range(3))
def test_the_figures_equal_a_count_of_the_records_whatever_is_put_right(seed):
    rng = Random(seed)
    shutil.copytree(RELEASED, games_folder())
    assert_counted_alike()
    for number in range(12):
        players = [rng.choice((name, name.upper())) for name in rng.sample(FAMILY, rng.randint(2, 4))]
        players = ["Anne" if name == "Ann" else name for name in players]
        plays = random_plays(rng, players, 120)
        store(str(number), plays[: rng.choice((70, None, None))], players, day=number)
    store("anne", "7H 7S, slap Anne 0.3, end", ("Anne", "Bob"))
    assert_counted_alike()

    for folder in past_games() * 2:
        game = past_game(folder)
        slap, player = (
            rng.choice((game.rulings and [game.rulings[s.place] for s in game.scrambles]) or [None]),
            rng.choice(game.dealt.names),
        )
        changes = (
            [GiveSlap(slap.number, player), Remove(slap.number), CancelPenalty(slap.number, player)] if slap else []
        )
        with suppress(UnusableInput):
            amend(folder, rng.choice([*changes, SetWinners([player]), SetWinners(game.dealt.names[:2]), TakeBack()]))
    assert_counted_alike()

    merge_names("Anne", "Ann", games())
    assert_counted_alike({"anne": "ann"})
    deleted = [delete_game(games_folder() / name) for name in ("3", "5", "2026-12-23-180000")]
    assert_counted_alike({"anne": "ann"})
    restore_game(deleted[0])
    part_name("Anne")
    assert_counted_alike()


def test_a_shared_win_counts_for_each_and_an_unfinished_game_only_by_its_slaps():
    store("shared", "7H 8S, end")
    store("won")
    store("left", "7H 7S, slap Bob 0.4 Ann 0.5")
    ann, bob = (found := table()).players
    assert (ann.games, ann.wins, ann.shared_wins, ann.unfinished, bob.wins, bob.slaps_won) == (2, 2, 1, 1, 1, 1)
    assert [(pair.games, pair.wins, pair.duels) for pair in found.head_to_head] == [(2, (1, 0), (1, 1))]


def test_the_demo_counts_only_until_somebody_has_played_and_calls_only_games_never():
    store("demo", first=[Sitting(default_table(["Ann", "Bob"]), str(demo_file("mp4")))])
    store("calls", "7H 7S, slap Ann 0.2, end", players=())
    store("never begun", [])
    assert (wins(), table().demo_only) == ({"Ann": 1, "Bob": 0}, True)
    store("ours", "7H 7S, slap Cy 0.3, end", ("Cy", "Bob"))
    assert (wins(), table().demos, table().calls_only, table().games) == ({"Cy": 1, "Bob": 0}, 1, 1, 1)


def test_a_win_on_estimated_counts_is_marked_until_the_table_confirms_it():
    folder = store("a", first=[Doubt("the camera was lost", 0.0)])
    assert table().players[0].estimated_wins == 1
    assert [moment.figure for moment, _ in table().records] == ["50 ± 20 ms apart", "300 ms to slap", "≈2 cards"]
    amend(folder, SetWinners(["Ann"]))
    assert table().players[0].estimated_wins == 0


def test_a_span_takes_in_both_its_days():
    for day in range(4):
        store(str(day), day=day)
    assert [table(*span).games for span in ((date(2026, 1, 2), date(2026, 1, 3)), (date(2026, 1, 4), None))] == [2, 1]
    with pytest.raises(UnusableInput, match="before it begins"):
        table(date(2026, 2, 1), date(2026, 1, 1))


def test_form_is_over_the_last_ten_games():
    for day in range(15):
        store(str(day), f"7H 7S, slap {'Ann' if day < 10 else 'Bob'} 0.3, end", day=day)
    assert [at.win_share for at in table().players[0].form[-6:]] == [1, 0.9, 0.8, 0.7, 0.6, 0.5]


def test_spellings_merge_in_a_chain_and_part_again_but_two_who_met_stay_two():
    for day, name in enumerate(("ANN", "Annie", "Anne", "Ann")):
        store(f"game {day}", f"7H 7S, slap {name} 0.3, end", (name, "Bob"), day=day)
    assert wins() == {"Ann": 2, "Annie": 1, "Anne": 1, "Bob": 0}
    for name, into in (("Annie", "Anne"), ("Anne", "Ann"), ("Anne", "Ann")):
        merge_names(name, into, games())
    assert wins() == {"Ann": 4, "Bob": 0}
    with pytest.raises(UnusableInput, match="played each other"):
        merge_names("Bob", "Ann", games())
    store("cousins", "7H 7S, slap Annie 0.3, end", ("Annie", "Ann"), day=9)
    assert wins() == {"Ann": 4, "Annie": 1, "Bob": 0}
    part_name("anne")
    assert wins() == {"Ann": 2, "Anne": 3, "Bob": 0}


def test_merges_that_were_edited_into_a_circle_or_damaged_hang_nothing():
    store("a")
    names_file().write_text('merge = [{name = "Ann", into = "Al"}, {name = "Al", into = "Ann"}]')
    assert sorted(wins().values()) == [0, 1]
    names_file().write_text("merge = 3")
    with pytest.raises(UnusableInput, match=r"names\.toml"):
        wins()


def test_an_invisible_character_makes_no_second_player():
    store("a", players=("Ann", "Bob"))
    store("b", players=("Ann", "Bob\u200b"), script="7H, end", day=1)
    assert [each.games for each in table().players] == [2, 2]
