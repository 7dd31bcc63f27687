import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from referee.files.folders import games_folder
from referee.season import index
from referee.season.index import Index
from referee.season.summary import summarised
from tests.app.stand_ins import TIMEOUT
from tests.season.games import store, wins


@pytest.fixture
def read(monkeypatch):
    """The games whose records this process has read."""
    names = []
    monkeypatch.setattr(index, "summarised", lambda folder: names.append(folder.name) or summarised(folder))
    return names


def names_in(games):
    return sorted(game.game for game in games.read)


def test_a_record_is_read_once_and_again_only_when_it_has_changed(read):
    kept, changed = Index(games_folder()), store("b", "7H 7S, slap Bob 0.3")
    store("a"), store("gone")
    assert names_in(kept.games(wait=False)) == ["a", "b", "gone"]
    read.clear()
    assert (wins(), read) == ({"Ann": 2, "Bob": 0}, [])

    with (changed / "record.jsonl").open("a") as record:
        record.write('{"type": "end", "t": 9.0}\n')
    shutil.rmtree(games_folder() / "gone")
    shutil.copytree(changed, games_folder() / "copy")
    assert (names_in(kept.games(wait=False)), sorted(read)) == (["a", "b", "copy"], ["b", "copy"])
    assert wins() == {"Bob": 1, "Ann": 1}


def another_table(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE games (of_a_later_version)")


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b"no database" * 99),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(path.read_bytes().replace(b'["Ann"]', b'["Bob"]')),
        lambda path: path.write_bytes(path.read_bytes().replace(b'["Ann"]', b'["\xff\xfe\xfd"]')),
        another_table,
    ],
)
def test_a_damaged_index_is_made_again(damage, read):
    store("a")
    wins()
    damage(Index(games_folder()).file)
    assert [wins(), wins(), read] == [{"Ann": 1, "Bob": 0}] * 2 + [["a", "a"]]


def test_an_index_that_cannot_be_written_or_is_held_by_another_referee_is_done_without(read):
    store("a")
    wins()
    store("b")
    with closing(sqlite3.connect(file := Index(games_folder()).file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert wins()["Ann"] == 2
    file.unlink()
    file.mkdir()
    read.clear()
    kept = Index(games_folder())
    assert [names_in(kept.games(wait=True)) for _ in range(2)] + [sorted(read)] == [["a", "b"]] * 3


def test_referees_that_index_at_once_agree():
    for number in range(60):
        store(str(number))
    with ThreadPoolExecutor(4) as pool:
        assert [found["Ann"] for found in pool.map(lambda _: wins(), range(4))] == [60] * 4


def test_a_record_that_cannot_be_read_is_named_and_hides_no_other():
    store("a")
    (store("b") / "record.jsonl").write_text("junk\njunk\n")
    games = Index(games_folder()).games(wait=True)
    assert (names_in(games), [each.game for each in games.unreadable], games.waiting) == (["a"], ["b"], 0)


@pytest.mark.parametrize("indexer_dies", [False, True])
def test_many_games_are_read_in_the_background(indexer_dies, read, monkeypatch):
    monkeypatch.setattr(index, "READ_AT_ONCE_BYTES", 0)
    if indexer_dies:
        monkeypatch.setattr(index, "lines_from", lambda *_: iter(()))
    store("a"), store("Åsa's game")
    kept = Index(games_folder())
    assert kept.games(wait=False).waiting == 2
    index._EXECUTOR.submit(list).result(TIMEOUT)
    assert (names_in(kept.games(wait=False)), len(read)) == (["a", "Åsa's game"], 2 * indexer_dies)
