"""Films on the page. The first test judges a cut of the demo with the real models."""

import base64
import json
import re
import socket
import sys
from itertools import islice
from types import SimpleNamespace

import av
import cv2
import pytest
from playwright.sync_api import expect

from referee.files.folders import demo_file, films_folder, table_file
from referee.films import drafts
from referee.game.archive import past_games
from referee.game.past import past_game
from referee.table import load_table, save_table
from referee.video.clips import frame_times
from referee.video.opening import open_source
from referee.web.guard import COOKIE, LOOPBACK
from referee.web.server import open_page
from tests.app.stand_ins import TIMEOUT, write_video
from tests.video.footage import encode
from tests.web.test_guard import HOME, ask

DROP = """([name, type, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(bytes), (each) => each.charCodeAt(0))], name, { type }));
    for (const kind of ["dragover", "drop"])
        document.body.dispatchEvent(new DragEvent(kind, { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(visitor, name, data, kind="video/quicktime"):
    visitor.page.evaluate(DROP, [name, kind, base64.b64encode(data).decode()])


def from_a_phone(path):
    """HEVC, stored on its side, at an uneven rate. Three players flip a sandwich, and the first two slap it."""
    with open_source(demo_file("mp4"), fast=True) as source:
        frames = (frame for number, frame in enumerate(islice(source, 30, 210)) if number % 5 in (0, 2, 4))
        small = ((frame.t - 1, cv2.resize(frame.picture, (864, 486), interpolation=cv2.INTER_AREA)) for frame in frames)
        turned = ((t, cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)) for t, picture in small)
        return encode(path, turned, codec="libx265", pixels="yuv420p", size=(486, 864), rate=18, crf=20, rotation=90)


def left_over():
    return list(films_folder().glob("drafts/*"))


@pytest.fixture
def site():
    with open_page(None, port=0) as site:
        yield site


def test_a_film_is_dropped_named_searched_and_saved_and_joins_the_season_when_asked(visitor, site, tmp_path):
    page, film = visitor.page, visitor.page.locator(".film video")
    save_table(saved := load_table(demo_file("table.toml")), table_file())
    page.goto(site.access.address)
    visitor.sees("No games yet")
    drop(visitor, "IMG 0042.MOV", from_a_phone(tmp_path / "phone.mov").read_bytes())
    expect(page.get_by_role("progressbar")).to_be_visible()

    visitor.sees("Whose is each arm?")
    for number in (1, 2, 3):
        expect(page.get_by_alt_text(f"The arm of Player {number}")).to_have_js_property("naturalWidth", 400)
    visitor.looks_at("arms")
    page.get_by_label("Whose is arm 1?").click()
    for name in ("Xan", "xan", ""):
        visitor.types(name)
    visitor.sees("Two players are called 'xan'")
    page.get_by_label("Whose is arm 2?").fill('Yül "Y"')
    visitor.button("Show the film").click()

    visitor.sees('0:04Sandwich: Xan beats Yül "Y"', ".slaps")
    expect(film).to_have_js_property("videoWidth", 864)
    page.locator(".slap-mark").click()
    assert film.evaluate("video => video.currentTime") == pytest.approx(4.4, abs=0.3)
    visitor.looks_at("film")
    visitor.button("Look here").click()
    visitor.sees("0:04 · Xan wins 3 cards", "dialog h2")
    expect(page.get_by_alt_text("The four deciding frames")).to_have_js_property("naturalWidth", 1920)
    touch = int(page.locator("dialog .touch").first.get_attribute("aria-label").split()[-1])
    visitor.sees(f"{touch - 1} /", "dialog output")
    visitor.presses(".")
    visitor.sees(f"{touch} /", "dialog output")
    with page.expect_download() as saving:
        visitor.button("Save").click()
    assert "Xan" in saving.value.suggested_filename and frame_times(saving.value.path())[-1] > 3

    visitor.presses("Escape")
    page.get_by_label("Time in the film").fill("2.6")  # where the second player flips
    visitor.presses("l")
    visitor.sees("0:02 · No ruling", "dialog h2")
    expect(page.locator("dialog .touch")).to_have_accessible_name(re.compile('^Yül "Y" touches'))
    visitor.looks_at("look")
    visitor.presses("Escape")

    assert (past_games(), left_over(), load_table(table_file())) == ([], [], saved)
    visitor.button("Add it to the season").click()
    page.get_by_role("link", name="This game is in the season").click()
    visitor.sees('Xan, Yül "Y" and Player 3', "h1")
    page.get_by_role("link", name="Films").click()
    visitor.sees("In the season")
    visitor.looks_at("films")
    visitor.button("Remove IMG 0042.MOV").click()
    visitor.presses("y")
    expect(page.locator(".list li")).to_have_count(0)
    [game] = map(past_game, past_games())
    assert [bool(each.clip) for each in game.scrambles] == [True] and not game.record.damage
    assert not list(films_folder().glob("film-*"))


def test_a_file_that_is_no_film_or_too_large_is_refused_and_leaves_nothing(visitor, site, monkeypatch):
    visitor.page.goto(f"{site.access.address}#films")
    visitor.sees("Up to 64 GB")
    drop(visitor, "table.jpg", b"\xff\xd8", "image/jpeg")
    visitor.sees("table.jpg: not a video.")
    for data, why in ((b"", "the file is empty"), (b"\0\0\0\x18ftypqt  " * 9, "the recording was cut short")):
        visitor.page.get_by_label("The film").set_input_files({"name": "a.mov", "mimeType": "", "buffer": data})
        visitor.sees(f"a.mov: {why}")
    monkeypatch.setattr(drafts.shutil, "disk_usage", lambda _: SimpleNamespace(free=drafts.GB // 10))
    drop(visitor, "long.mov", b"x")
    visitor.sees("which has 0.1 GB free")
    assert (site.films.names(), left_over()) == ([], [])


def begin_upload(access, stated):
    connection = socket.create_connection((LOOPBACK, access.port), TIMEOUT)
    at = f"{LOOPBACK}:{access.port}"
    head = f"POST /films HTTP/1.1\r\nHost: {at}\r\nOrigin: http://{at}\r\nContent-Length: {stated}\r\n\r\n"
    connection.sendall(head.encode())
    return connection


def test_a_film_over_the_limit_is_refused_before_any_of_it_is_sent(site):
    with begin_upload(site.access, drafts.LARGEST_FILM + drafts.GB) as connection, connection.makefile("rb") as answer:
        assert b" 400 " in answer.readline()
    assert "the limit is 64 GB" in ask(site.access, f"/films/room?bytes={65 * drafts.GB}").text


def test_an_upload_goes_to_the_disk_as_it_comes_and_is_cleared_when_it_breaks_off():
    sent = 64 * 2**20  # more than the sockets between can hold
    with open_page(None, port=0) as site, begin_upload(site.access, 2 * sent) as connection:
        connection.sendall(bytes(sent))
        [draft] = left_over()
        assert (draft / "upload").stat().st_size > sent / 2
    assert left_over() == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address")
def test_a_phone_with_the_link_sends_a_film_during_a_game_and_changes_no_season(serve, room, monkeypatch, tmp_path):
    def from_the_phone(path, body, token=None):
        answer = ask(site.access, path, body, HOME, Cookie=f"{COOKIE}={token or site.access.token}")
        return json.loads(answer.text) if answer.status != 403 else None

    monkeypatch.setattr("referee.web.sharing.home_address", lambda: HOME)
    site, film = serve(playing=True, share=True), write_video(tmp_path / "blank.mp4").read_bytes()
    room.pause(False)
    assert from_the_phone("/films", film, token="wrong") is None
    name = from_the_phone("/films?title=blank.mp4", film)["name"]
    room.play("7H 7S")
    room.until(lambda: not site.films.busy)
    assert "no card was seen" in from_the_phone(f"/films/{name}", None)["trouble"][0]
    assert from_the_phone(f"/films/{name}/do/look", '{"t": 1e6}')["clip"].startswith("clips/look-")
    for tap in ("join", "remove"):
        assert "own computer" in from_the_phone(f"/films/{name}/do/{tap}", "{}")["error"]
    assert (len(room.state.pile.cards), past_games()) == (2, [room.game.folder])


def test_slow_motion_keeps_the_films_own_times(site, tmp_path):
    with av.open(str(path := tmp_path / "slow.mp4"), "w", options={"movflags": "use_metadata_tags"}) as slow:
        slow.metadata["com.android.capture.fps"] = "120"
        with av.open(str(write_video(tmp_path / "plain.mp4", seconds=20))) as plain:
            stream = slow.add_stream_from_template(plain.streams.video[0])
            for packet in (packet for packet in plain.demux() if packet.size):
                packet.stream = stream
                slow.mux(packet)
    name = site.films.add(path)
    site.films.work(name).ended.result(TIMEOUT)
    assert json.loads(ask(site.access, f"/films/{name}").text)["seconds"] == pytest.approx(19.9)
    assert frame_times(films_folder() / name / "film.mp4") == pytest.approx(frame_times(path), abs=0.001)
    assert json.loads(ask(site.access, f"/films/{name}/do/look", '{"t": 12.5}').text)["text"].startswith("0:12 ")


def test_a_film_that_is_stopped_while_it_is_judged_leaves_nothing(visitor, site):
    visitor.page.goto(f"{site.access.address}#films")
    visitor.page.get_by_label("The film").set_input_files(demo_file("mp4"))
    visitor.sees("demo.mp4", "h1")
    visitor.button("Stop").click()
    visitor.sees("Choose a film")
    assert list(films_folder().glob("*/*")) == [] and not site.films.busy


def test_look_here_works_on_the_last_seconds_of_a_game(visitor, begin, room):
    begin()
    room.play("7H 4S")
    visitor.presses("l")
    visitor.sees("/", "dialog output")
    visitor.presses("l")
    expect(visitor.page.get_by_alt_text("The four deciding frames")).to_have_js_property("naturalWidth", 1920)
    visitor.looks_at("live-look")
    with visitor.page.expect_download() as saving:
        visitor.button("Save").click()
    assert "look-" in saving.value.suggested_filename
    visitor.button("Back to the ten seconds").click()
    expect(visitor.page.locator("dialog video")).to_have_count(1)
    assert room.game.view.paused and len(room.game.plays) == 2
    visitor.presses("Escape")
    room.until(lambda: not room.game.view.paused)
