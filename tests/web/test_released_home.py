import tomllib

from referee.video.camera import Camera
from tests.release.released import GAME, assert_same, copy_of_stored, first_in_record


def test_the_page_deals_by_a_released_agreement_to_the_seats_of_its_table(visitor, serve, room, tmp_path, monkeypatch):
    stored = copy_of_stored(tmp_path)
    monkeypatch.setenv("REFEREE_HOME", str(stored / "home"))
    monkeypatch.setattr("tests.app.room.CAMERAS", [Camera(0, "HD Pro Webcam")])
    games, agreement = (stored / GAME).parent, stored / "home/agreement.toml"
    old_games, agreed = set(games.iterdir()), tomllib.loads(agreement.read_text("utf-8"))

    visitor.page.goto(serve(players=()).access.address)
    visitor.button("Ready to deal").click()
    room.play("7H")
    room.session.stop()
    room.thread.join()

    (game,) = set(games.iterdir()) - old_games
    then = first_in_record(stored / GAME, "deal")
    assert_same(first_in_record(game, "deal"), {"players": then["players"], "rules": then["rules"]})
    assert_same(tomllib.loads(agreement.read_text("utf-8")), agreed)
