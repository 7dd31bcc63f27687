"""A camera's password goes only to a certificate that is checked. Each test asks a server on loopback what it got."""

import json
import re
import shlex
from contextlib import ExitStack
from functools import partial

import pytest

from referee.errors import UnusableInput
from referee.files.folders import streams_file, table_file
from referee.files.text import write_toml
from referee.table import default_table, table_as_keys
from referee.video import watchdog
from referee.video.frame import Frame
from referee.video.opening import open_source
from referee.video.source import Back, Lost
from tests.video.encrypted import Identity, rtsp_camera
from tests.video.footage import NEVER, film, next_of, number, phone

LOGIN = "ann:tulip"
KINDS = {"stream": (phone, "/video"), "snapshot": (phone, "/shot.jpg"), "rtsps": (rtsp_camera, "/live")}
any_kind = pytest.mark.parametrize("kind", KINDS)


@pytest.fixture(autouse=True)
def quick_to_reconnect(monkeypatch):
    monkeypatch.setattr(watchdog, "Timeouts", partial(watchdog.Timeouts, retry=0.01, tick=0.01, silent=NEVER))


@pytest.fixture
def camera(tmp_path):
    """Starts one that wants a password. Its `address` holds that."""
    with ExitStack() as stack:

        def start(kind="stream", *, encrypted=True, **certificate):
            (serve, path), identity = KINDS[kind], Identity(tmp_path, **certificate)
            app = stack.enter_context(serve(identity.tls if encrypted else None))
            app.login, app.identity, app.root = LOGIN, identity, app.host.replace("//", f"//{LOGIN}@")
            app.address = app.root + path
            return app

        yield start


@pytest.fixture
def trusted(camera, referee):
    def start(kind="stream"):
        app = camera(kind)
        assert referee("trust", "--source", app.address, "--fingerprint", app.identity.fingerprint).exit_code == 0
        assert app.heard == []
        return app

    return start


def follow(referee, message):
    """Runs the command that the message ends with."""
    return referee(*shlex.split(re.findall("`referee (.*?)`", message)[-1]))


def assert_opens(address):
    with open_source(address) as source:
        assert next_of(source, Frame).t < next_of(source, Frame).t


@any_kind
def test_nothing_is_sent_until_the_remedy_has_been_followed_which_needs_no_terminal(referee, camera, kind):
    app = camera(kind)
    for command in ("play --no-ui --mute", "calibrate --no-ui", "learn odd"):
        refused = referee(*command.split(), "--source", app.address)
        assert (refused.exit_code, refused.stderr.count("\n")) == (2, 1)
        assert "nobody vouches" in refused.stderr and "tulip" not in refused.stderr
    asked = follow(referee, refused.stderr)
    assert (asked.exit_code, app.identity.fingerprint in asked.stderr) == (2, True)
    assert (follow(referee, asked.stderr).exit_code, app.heard) == (0, [])
    assert_opens(app.address)
    assert any(app.heard)
    assert "trusted already" in referee("trust", "--source", app.address).stdout


def test_the_doctor_sends_nothing_and_names_the_remedy(referee, camera, monkeypatch):
    monkeypatch.setattr("referee.doctor.SPEED_FRAMES", 1)
    app = camera()
    result = referee("doctor", "--mute", "--source", app.address)
    assert re.search(f"MEND +camera .*`referee trust --source {app.host}`", result.stdout)
    assert (result.exit_code, app.heard) == (1, [])


@pytest.mark.parametrize(("answer", "status"), [("y\n", 0), ("n\n", 2), ("\n", 2)])
def test_a_terminal_is_asked_about_the_camera_that_a_release_has_stored(referee, camera, monkeypatch, answer, status):
    app = camera()
    stand_in = f"{app.host}/kept-3fa2c1"
    streams_file().write_text(stored := json.dumps({stand_in: app.address}, indent=1))
    write_toml(table_file(), table_as_keys(default_table()) | {"camera": stand_in})
    assert "referee trust" in referee("play", "--no-ui", "--mute").stderr
    monkeypatch.setattr("referee.cli.trust.at_a_terminal", lambda: True)
    result = referee("trust", input=answer)
    assert (result.exit_code, app.identity.fingerprint in result.stdout, app.heard) == (status, True, [])
    assert (referee("trust", input="n\n").exit_code, streams_file().read_text()) == (status, stored)


def test_a_fingerprint_is_taken_as_others_print_it_and_only_if_it_is_the_cameras(referee, camera):
    app = camera()
    for wrong in ("", app.identity.fingerprint[:16], "0" * 64):
        assert "another fingerprint" in referee("trust", "--source", app.host, "--fingerprint", wrong).stderr
    printed = f"sha256 Fingerprint={bytes.fromhex(app.identity.fingerprint).hex(':').upper()}"
    assert referee("trust", "--source", app.host, "--fingerprint", printed).exit_code == 0


def test_what_cannot_be_trusted_is_told_why(referee, camera):
    plain = camera(encrypted=False)
    for source, cause in [
        ([], "has no certificate"),
        (["--source", plain.address], "has no certificate"),
        (["--source", plain.address.replace("http", "https")], "check the address"),
        (["--source", "https://ann:tulip@127.0.0.1:99999"], "not a valid URL"),
    ]:
        result = referee("trust", *source)
        assert (result.exit_code, cause in result.stderr, "tulip" in result.output) == (2, True, False)


@any_kind
def test_an_authoritys_certificate_needs_no_trust_if_it_is_valid_and_that_hosts(camera, tmp_path, monkeypatch, kind):
    authority = Identity(tmp_path, valid=True, authority=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.file))
    assert_opens(camera(kind, by=authority, address="127.0.0.1", valid=True).address)
    for address, valid in (("127.0.0.9", True), ("127.0.0.1", False)):
        app = camera(kind, by=authority, address=address, valid=valid)
        with pytest.raises(UnusableInput, match="nobody vouches"):
            open_source(app.address)
        assert app.heard == []


@any_kind
def test_a_certificate_that_changes_in_mid_game_gets_nothing_until_it_is_trusted(referee, trusted, tmp_path, kind):
    app, impostor = trusted(kind), Identity(tmp_path)
    with open_source(app.address) as source:
        next_of(source, Frame)
        app.identity.give_way_to(impostor)
        app.online.clear()
        while "another certificate" not in (reason := next_of(source, Lost).reason):
            pass
        app.heard.clear()
        app.online.set()
        assert "another certificate" in referee("play", "--no-ui", "--mute", "--source", app.address).stderr
        asked = follow(referee, reason)
        assert ("not the one that you trusted" in asked.stderr, app.heard) == (True, [])
        follow(referee, asked.stderr)
        assert next_of(source, Back).t <= next_of(source, Frame).t


@pytest.mark.parametrize("damage", [b"", b"\xff\x00"])
def test_a_pin_that_is_damaged_trusts_nobody(referee, trusted, home, damage):
    app = trusted()
    next(home.glob("trusted/*")).write_bytes(damage)
    assert "referee trust" in referee("play", "--no-ui", "--mute", "--source", app.address).stderr
    assert app.heard == []


@pytest.mark.parametrize("kind", ["stream", "snapshot"])
def test_a_redirect_leads_to_no_unchecked_certificate_and_not_into_the_clear(referee, camera, trusted, kind):
    unknown, plain, app = camera(kind), camera(kind, encrypted=False), trusted()
    for first, then, cause in [
        (app, unknown, f"--source {unknown.host}`"),
        (camera(encrypted=False), unknown, f"--source {unknown.host}`"),
        (app, plain, "not encrypted"),
    ]:
        assert cause in referee("play", "--no-ui", "--mute", "--source", f"{first.root}/to/{then.address}").stderr
        assert then.heard == []


@pytest.mark.parametrize("encrypted", [True, False])
def test_an_rtsps_camera_cannot_pass_the_password_on(referee, camera, trusted, encrypted):
    app, other = trusted("rtsps"), camera("rtsps", encrypted=encrypted)
    app.moved_to = f"{other.host}/live"
    assert "redirects" in referee("play", "--no-ui", "--mute", "--source", app.address).stderr
    assert other.heard == []


def playlist(*segments):
    entries = "".join(f"#EXTINF:1,\n{segment}\n" for segment in segments)
    return f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n{entries}#EXT-X-ENDLIST\n".encode()


def test_a_playlist_leads_only_to_checked_certificates(referee, camera, trusted, tmp_path):
    app, unknown, plain = trusted(), camera(), camera(encrypted=False)
    segment = film(tmp_path / "a.ts", [n / 30 for n in range(10)]).read_bytes()
    files = {"/a.ts": segment, "/own.m3u8": playlist("a.ts", f"{app.host}/a.ts")}
    app.files = unknown.files = plain.files = files
    files["/unknown.m3u8"], files["/plain.m3u8"] = playlist(f"{unknown.root}/a.ts"), playlist(f"{plain.root}/a.ts")
    with open_source(f"{app.root}/own.m3u8", fast=True) as source:
        assert [number(frame.picture) for frame in source] == [*range(10)] * 2
    play = partial(referee, "play", "--no-ui", "--mute", "--source")
    assert ("not encrypted" in play(f"{app.root}/plain.m3u8").stderr, plain.heard) == (True, [])
    for lister in (app, plain):
        assert (f"--source {unknown.host}`" in play(f"{lister.root}/unknown.m3u8").stderr, unknown.heard) == (True, [])


def test_a_recording_whose_index_comes_last_is_played_whole(trusted, tmp_path):
    app = trusted()
    app.files["/game.mp4"] = film(tmp_path / "a.mp4", [n / 30 for n in range(12)]).read_bytes()
    with open_source(f"{app.root}/game.mp4", fast=True) as source:
        assert ([number(frame.picture) for frame in source], source.damage) == ([*range(12)], None)


@any_kind
def test_a_trusted_camera_says_when_the_password_is_wrong(referee, trusted, kind):
    address = trusted(kind).address.replace("tulip", "rose")
    assert "name or password is wrong" in referee("play", "--no-ui", "--mute", "--source", address).stderr
