"""Passwords in a stream's address."""

import itertools

import pytest

from referee.address import holds_no_secret, public_name, well_formed
from referee.errors import UnusableInput
from referee.video.frame import Frame
from referee.video.opening import open_source
from referee.video.snapshots import SnapshotFeed
from tests.video.footage import next_of, phone

PASSWORDS = [f"{a}{mark}{b}" for a, b in [("xq", "zk"), ("77", "x.zk")] for mark in [*"/#?@: []%", "@/", "/@", "?=@#"]]
PLACES = ["rtsp://ann:{password}@{host}/live", "http://{host}/ann/{password}/video", "http://{host}?pwd={password}"]


@pytest.mark.parametrize("host", ["192.168.1.5", "192.168.1.5:8080", "[::1]:554", "phone.local", "cam.example:554"])
def test_a_stream_is_shown_by_its_scheme_host_and_port(host):
    for place, password in itertools.product(PLACES, PASSWORDS):
        assert public_name(place.format(host=host, password=password)) == f"{place.partition(':')[0]}://{host}"


@pytest.mark.parametrize("host", ["cam", "cam:8080", "cam.example"])
def test_a_host_that_could_be_a_part_of_the_password_is_left_out(host):
    for place, password in itertools.product(PLACES, PASSWORDS):
        assert public_name(place.format(host=host, password=password)).partition("://")[2] in (host, "…")
    assert public_name(f"rtsp://ann:x/y@{host}/live") == f"rtsp://{host}"


@pytest.mark.parametrize("page", ["video", "shot.jpg"])
@pytest.mark.parametrize("challenge", ["Basic", "Digest"])
@pytest.mark.parametrize(("typed", "meant"), [("1/a#b?c@d e", "1/a#b?c@d e"), ("a%2Fb+c", "a/b+c"), ("pä€ß", "pä€ß")])
def test_a_password_works_as_it_is_typed(page, challenge, typed, meant):
    with phone() as app:
        app.login, app.challenge = f"ann:{meant}", challenge
        with open_source(f"{app.host.replace('//', f'//ann:{typed}@')}/{page}") as source:
            assert next_of(source, Frame).t < next_of(source, Frame).t
        assert source.name == app.host


@pytest.mark.parametrize("challenge", ["Basic", "Digest"])
def test_a_password_follows_a_redirect_on_the_camera_and_goes_to_no_other_host(challenge):
    with phone() as app, phone() as other:
        app.login, app.challenge = other.login, other.challenge = "åsa:right", challenge
        redirecting = f"{app.host.replace('//', '//åsa:right@')}/to/"
        assert SnapshotFeed(redirecting + app.snapshot, "app").read()
        with pytest.raises(UnusableInput, match="no picture came"):
            SnapshotFeed(redirecting + other.snapshot, "app")


def test_pictures_do_not_go_through_the_proxy_of_the_environment(monkeypatch):
    with phone() as app, phone() as proxy:
        monkeypatch.setenv("http_proxy", proxy.host)
        monkeypatch.setenv("no_proxy", "")
        SnapshotFeed(app.snapshot, "app").close()
        open_source(app.url).close()
        assert (app.asked, proxy.asked) == (2, 0)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("http://ann:se/cr#et@{host}/video", "name or password is wrong"),
        ("http://ann:right@{host}/secret/video?pwd=secret", "404"),
        ("ftp://ann:secret@{host}/", "starts with one of"),
        ("ann:secret@http://{host}/", "starts with one of"),
        ("ann:secret@{host}/video.mp4", "such as http://"),
        ("{host}/video?pwd=secret", "such as http://"),
        ("//ann:secret@{host}/video", "such as http://"),
        ("no-such.invalid/ann/secret/video", "such as http://"),
        ("cam:8080/video;pwd=secret", "such as http://"),
        ("cam/user=ann_password=secret", "such as http://"),
        ("http://ann:secret/video", "not a valid URL"),
        ("http://{host}/secret\n/video", "not a valid URL"),
        ("http://{host}/" + "secret" * 400, "limit is 2,000"),
    ],
)
def test_no_refusal_tells_the_password(typed, cause):
    with phone() as app, pytest.raises(UnusableInput, match=cause) as refusal:
        app.login = "ann:right"
        open_source(typed.format(host=app.host.removeprefix("http://")))
    assert not any(part in str(refusal.value) for part in ("ann", "secret", "se/", "cr#"))


@pytest.mark.parametrize("url", ["udp://@:1234", "udp://@239.0.0.1:1234", "srt://:9000?mode=listener", "http://a/b@c"])
def test_an_address_with_no_password_is_opened_as_it_is(url):
    assert well_formed(url) == url


def test_a_table_file_may_keep_only_an_address_that_is_plainly_no_secret():
    plain = ["", "/", "/video", "/shot.jpg", "/mjpegfeed", "/h264.sdp", "/Streaming/Channels/101"]
    assert all(holds_no_secret(f"http://10.0.0.2:8080{path}") for path in plain)
    secret = ["/ann/tulip/video", "/video/1234", "/kJ8dQw2", "/video?pwd=1", "/video#1", "/live@1"]
    assert not any(holds_no_secret(f"http://10.0.0.2:8080{path}") for path in secret)
    assert not holds_no_secret("rtsp://cam:1@cam/live")
