import json
import zipfile

from playwright.sync_api import expect

from referee.game.archive import deleted_folder
from referee.web.guard import COOKIE
from referee.web.server import open_page
from tests.packs.saving import save_drill, save_mistake
from tests.web.test_guard import HOME, ask, needs_two_addresses

PLAYS = "video => video.play().then(() => [video.videoWidth < 500, Math.round(video.duration)])"


def test_the_owner_sees_each_clip_leaves_one_out_and_saves_the_rest(visitor, visit):
    page = visitor.page
    visit("pack")
    visitor.sees("There is nothing to pack: no mistake and no warm-up has been saved")
    game = save_mistake().parent.parent
    save_drill()
    save_mistake(2).with_suffix(".table.toml").unlink()
    page.get_by_role("link", name="‹ Past games").click()
    visitor.looks_at("offer")
    page.get_by_role("link", name="Pack mistakes and warm-ups").click()
    expect(visitor.button("Save the pack")).to_be_enabled()
    for text in (
        "2 clips",
        "Cards flipped: 3♥, 5♠, 3♦",
        "Player 1 slaps first",
        "Player 1 is asked to slap",
        "half saved",
    ):
        visitor.sees(text)
    assert [video.evaluate(PLAYS) for video in page.locator("video").all()] == [[True, 5]] * 2

    page.get_by_role("switch", name="warm-up").uncheck()
    visitor.sees("1 clip,")
    visitor.looks_at("pack")
    with page.expect_download() as download:
        visitor.button("Save the pack").click()
    assert download.value.suggested_filename == "referee-pack.zip"
    with zipfile.ZipFile(download.value.path()) as pack:
        assert json.loads(pack.read("pack.json"))["clips"] == ["mistake-001"]
        shown = page.request.get(page.locator("video").last.evaluate("video => video.src")).body()
        assert pack.read("mistake-001.mp4") == shown

    game.replace(deleted_folder())
    visitor.button("Save the pack").click()
    visitor.sees("corrected or deleted meanwhile")
    visitor.sees("0 clips")


@needs_two_addresses
def test_a_phone_gets_nothing_of_the_pack(monkeypatch):
    monkeypatch.setattr("referee.web.sharing.home_address", lambda: HOME)
    with open_page(None, port=0, share=True) as site:
        for path, body in (("/pack", None), ("/pack/a.mp4", None), ("/pack/save", '{"clips": []}')):
            answer = ask(site.access, path, body, HOME, Cookie=f"{COOKIE}={site.access.token}")
            assert (answer.status, json.loads(answer.text)) == (400, {"error": "do that on the referee's own computer"})
