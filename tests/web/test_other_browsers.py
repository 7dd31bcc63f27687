"""What Safari and Windows need of the page's server, and the page with a damaged settings file."""

import asyncio
import urllib.request

import pytest
from starlette.responses import PlainTextResponse

from referee.files.folders import settings_file
from referee.files.settings import load_settings
from referee.voice.output import Output
from referee.web.guard import LOOPBACK
from referee.web.listening import listening, serving


@pytest.fixture
def no_speaker(room):
    def output(_):
        (dumb := Output(notify=room.notices.notify)).trouble.report("No sound, because no speaker was found.")
        return dumb

    room.open_output = output


def test_each_call_has_an_address_of_its_own_that_answers_ranges(visitor, begin, room, no_speaker):
    def heard(cards):
        with visitor.page.expect_response("**/calls/*.wav") as call:
            room.play(cards)
        return call.value.url

    def fetched(address, part):
        answer = visitor.page.request.get(address, headers={"Range": f"bytes={part}"})
        return answer.status, answer.headers["content-range"], answer.body()

    begin(mute=False)
    first = heard("7H 7S")
    whole = visitor.page.request.get(first).body()
    assert heard("QD") != first
    size = len(whole)
    assert fetched(first, "0-1") == (206, f"bytes 0-1/{size}", b"RI")
    assert fetched(first, "44-") == (206, f"bytes 44-{size - 1}/{size}", whole[44:])
    assert fetched(first, "-8")[2] == whole[-8:]
    assert fetched(first, f"{size}-")[:2] == (416, f"bytes */{size}")


def test_a_page_that_cannot_play_says_so(visitor, begin, room, no_speaker):
    visitor.page.route("**/calls/*.wav", lambda route: route.fulfill(body="no sound"))
    begin(mute=False)
    room.play("7H 7S")
    visitor.sees("This browser can't play the calls")


def test_the_server_does_not_take_the_systems_own_event_loop(monkeypatch):
    async def app(scope, receive, send):
        await PlainTextResponse(type(asyncio.get_running_loop()).__name__)(scope, receive, send)

    class Selector(asyncio.SelectorEventLoop):
        pass

    monkeypatch.setattr(asyncio, "SelectorEventLoop", Selector)
    monkeypatch.setattr("uvicorn.Server.run", pytest.fail)  # which takes the Proactor on Windows
    with listening(LOOPBACK, 0) as listener, serving(app, listener):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{LOOPBACK}:{listener.getsockname()[1]}/") as answer:
            assert answer.read() == b"Selector"


def test_the_page_mends_a_damaged_settings_file(visitor, serve):
    settings_file().write_text("keep_clips_mb = lots")
    visitor.page.goto(f"{serve().access.address}#games")
    visitor.sees("The settings file is damaged")
    visitor.page.get_by_label("Megabytes of replays").fill("5000")
    visitor.button("Set the limit").click()
    visitor.sees("The newest 5,000 MB")
    assert load_settings().keep_clips_mb == 5000
