"""The page says what was cleared, what is damaged and what waits for room."""

from referee.game.record.reading import RECORD_NAME
from referee.game.record.rescue import rescue
from referee.season.amending import delete_game
from tests.cli.test_nothing_erased import replay_of
from tests.season.games import store


def test_a_deleted_games_replays_go_first_and_the_page_says_so(visitor, begin):
    kept, deleted = store("monday"), delete_game(store("friday", day=4))
    clips = [replay_of(kept, 100), replay_of(deleted, 2000)]
    saved = [replay_of(game, 5, "share-highlights-0123456789ab.mp4") for game in (kept, deleted)]
    site = begin()
    visitor.page.goto(f"{site.access.address}#games")
    visitor.sees("2,000 MB of replays were cleared from the deleted game friday", ".cleared")
    assert [path.exists() for path in (*clips, *saved)] == [True, False, True, True]


def test_the_list_names_a_damaged_game_and_a_record_that_waits(visitor, visit, tmp_path):
    record = store("cut") / RECORD_NAME
    rescue(tmp_path / "unplugged/game", record.read_bytes())
    record.write_bytes(record.read_bytes()[:-20])
    visit("games")
    visitor.sees("Damaged, with no winner")
    visitor.sees("the whole record is in", ".notice")


def test_a_won_game_that_was_cut_is_not_offered_as_merely_unfinished(visitor, serve):
    record = store("cut") / RECORD_NAME
    record.write_bytes(record.read_bytes()[:-20])
    visitor.page.goto(serve().access.address)
    visitor.sees("may be unfinished. The game's record is damaged: it was cut short after line", ".unfinished")
    visitor.looks_at("cut")
    visitor.page.get_by_role("link", name="set its winner").click()
    visitor.sees("Set the winner")
