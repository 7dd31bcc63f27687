"""The phone's HTTPS server and its certificate. Loopback stands in for the home network."""

import http.client
import json
import socket
import ssl
import stat
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from ipaddress import ip_address
from queue import Queue
from urllib.parse import urlencode, urlsplit

import pytest
from cryptography import x509

from referee.app import Resources
from referee.errors import UnusableInput
from referee.files.folders import demo_file
from referee.video.frame import Frame
from referee.video.phone.batch import LARGEST_BATCH
from referee.video.phone.link import PhoneLink
from referee.web import sharing
from referee.web.certificate import certificate_for
from referee.web.guard import LOOPBACK
from referee.web.phone_server import PhoneServer
from tests.app.stand_ins import TIMEOUT
from tests.video.footage import number, picture
from tests.video.handset import body_of, jpeg
from tests.web.test_guard import HOME, needs_two_addresses

NOW = datetime(2030, 1, 1, tzinfo=UTC)
QUERY = {"phone": "a", "run": "b", "sent": 1, "camera": "on", "codec": "mjpeg"}


def ask(address, path, body=None, code=None, **headers):
    """With the certificate checked as strictly as if the phone trusted it."""
    url = urlsplit(address)
    trust = ssl.create_default_context(cafile=certificate_for(url.hostname, datetime.now(UTC)).file)
    headers["Authorization"] = f"Bearer {url.fragment if code is None else code}"
    with closing(http.client.HTTPSConnection(url.hostname, url.port, context=trust)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def frames(**changes):
    return f"/frames?{urlencode(QUERY | changes)}"


def listens(address):
    with socket.socket() as probe:
        return probe.connect_ex((urlsplit(address).hostname, urlsplit(address).port)) == 0


@pytest.fixture
def resources(at_home):
    times = iter([0.0])
    with closing(Resources(partial(PhoneLink, PhoneServer, lambda: next(times, 1.0)))) as resources:
        yield resources


def test_only_the_holder_of_the_code_can_send_and_nobody_can_see(resources):
    with resources.open_source("phone-qr") as source:
        source.read(0)
        address = resources.phone.address
        for code in ("", "wrong", "é"):
            assert ask(address, frames(), body_of(jpeg(picture(1), 1)), code)[0] == 403
        assert ask(address, frames(), body_of(jpeg(picture(2), 1)))[0] == 200
        assert isinstance(frame := source.read(0), Frame) and number(frame.picture) == 2
        assert urlsplit(address).fragment not in ask(address, "/", code="")[1]
        for path in ("/picture.jpg", "/phone.svg", "/games", "/feed", "/../certificate.py"):
            assert ask(address, path)[0] == 404


def test_a_post_that_cannot_be_taken_is_told_why(resources):
    with resources.open_source("phone-qr"):
        address = resources.phone.address
        for path, body, cause in (
            (frames(sent="nan"), b"", "sent"),
            (frames(codec="gif"), b"", "codec"),
            ("/frames", b"", "the post has no phone"),
            (frames(), b"junk", "cut short"),
            (frames(), body_of(jpeg(picture(0, (4000, 3000)))), "larger than"),
        ):
            status, text = ask(address, path, body)
            assert (status, cause in json.loads(text)["error"]) == (400, True)
        # Refused by its stated length, with none of it sent.
        assert ask(address, frames(), b"", **{"Content-Length": str(LARGEST_BATCH + 1)})[0] == 413


def test_it_listens_from_when_the_phone_is_chosen_until_another_source_is(resources, home):
    assert (resources.phone.address, list(home.iterdir())) == (None, [])
    resources.open_source("phone-qr").close()
    assert listens(address := resources.phone.address)
    resources.open_source(demo_file("mp4")).close()
    assert (listens(address), resources.phone.address) == (False, None)
    resources.open_source("phone-qr").close()
    assert urlsplit(resources.phone.address).fragment == urlsplit(address).fragment


@needs_two_addresses
def test_it_follows_this_computer_to_another_address(at_home, monkeypatch):
    monkeypatch.setattr("referee.video.phone.source.LISTEN_S", 0.01)
    monkeypatch.setattr("referee.video.phone.source.SILENT_S", 0.5)
    addresses, times = Queue(), iter([0.0])
    with closing(PhoneLink(PhoneServer, lambda: next(times, 1.0), addresses.put)) as phone, phone.open() as source:
        source.read(0)
        monkeypatch.setattr(sharing, "home_address", lambda: HOME)
        old, new = addresses.get(timeout=TIMEOUT), addresses.get(timeout=TIMEOUT)
        assert (listens(old), urlsplit(new).hostname, ask(new, frames(), b"")[0]) == (False, HOME, 200)


def test_the_certificate_is_one_that_an_iphone_takes():
    certificate = x509.load_pem_x509_certificate(certificate_for("192.168.1.5", NOW).file.read_bytes())
    extension = certificate.extensions.get_extension_for_class
    assert list(extension(x509.SubjectAlternativeName).value) == [x509.IPAddress(ip_address("192.168.1.5"))]
    assert list(extension(x509.ExtendedKeyUsage).value) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(days=825)
    assert certificate.not_valid_before_utc < NOW - timedelta(days=1)
    assert certificate.signature_hash_algorithm.name == "sha256"


def test_it_is_kept_for_each_home_until_it_runs_out():
    first = certificate_for("192.168.1.5", NOW)
    assert certificate_for("10.0.0.7", NOW).code != first.code
    assert certificate_for("192.168.1.5", NOW + timedelta(days=800)) == first
    assert certificate_for("192.168.1.5", NOW + timedelta(days=817)).code != first.code


@pytest.mark.skipif(sys.platform == "win32", reason="there the user's own folder keeps others out")
def test_only_its_owner_can_read_the_key():
    file = certificate_for(LOOPBACK, NOW).file
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    file.chmod(0o644)
    assert stat.S_IMODE(certificate_for(LOOPBACK, NOW).file.stat().st_mode) == 0o600


def test_a_damaged_one_is_replaced():
    file, other = certificate_for(LOOPBACK, NOW).file, certificate_for("10.0.0.7", NOW).file.read_bytes()
    whole, mark = file.read_bytes(), b"-----BEGIN CERT"
    mixed = other[: other.index(mark)] + whole[whole.index(mark) :]
    for damaged in (b"", b"\xff" * 99, whole[:100], whole[:-99], other, mixed):
        file.write_bytes(damaged)
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate_for(LOOPBACK, NOW).file)
        assert file.read_bytes() != damaged


def test_a_folder_that_cannot_be_written_is_named(home):
    (home / "phone").touch()
    with pytest.raises(UnusableInput, match=r"can't keep the phone's certificate in .*phone"):
        certificate_for(LOOPBACK, NOW)
