from playwright.sync_api import expect

from referee.game.corrections import GiveSlap

HEADLINE = """video => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 100 });
    canvas.getContext("2d").drawImage(video, -540, 0);
    return canvas.toDataURL();
}"""


def test_an_open_replay_shows_the_new_ruling_when_its_slap_is_overruled(visitor, begin, room):
    def headline_shown():
        expect(video).to_have_js_property("readyState", 4)
        visitor.sees("/", "dialog output")
        visitor.presses(".")
        expect(video).to_have_js_property("seeking", False)
        return video.evaluate(HEADLINE)

    video = visitor.page.locator("dialog video")
    begin()
    room.play("7H 7S")
    room.slap("Bob", "Cy")
    visitor.sees("/", ".replaying output")
    visitor.presses(".")
    visitor.looks_at("replaying")
    visitor.presses("Escape", "h")
    visitor.page.locator("dialog").get_by_role("button", name="Replay").click()
    before, address = headline_shown(), video.get_attribute("src")

    room.correct(GiveSlap(room.game.plays[-1].number, "Cy"))
    visitor.sees("Double: Cy beats Bob", "dialog h2")
    expect(video).not_to_have_attribute("src", address)
    assert headline_shown() != before
    visitor.looks_at("overruled")


def test_the_seek_bar_points_at_each_hands_touch(visitor, begin, room):
    begin()
    room.play("7H 7S")
    room.slap("Bob", "Cy")
    touches = visitor.page.locator(".replaying .seek").get_by_role("img")
    expect(touches).to_have_count(2)
    visitor.presses(".")
    assert [touch.get_attribute("aria-label").split()[:2] for touch in touches.all()] == [
        ["Bob", "touches"],
        ["Cy", "touches"],
    ]
    visitor.looks_at("touches")
