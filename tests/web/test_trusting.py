"""A camera that signs its own certificate is trusted on the page, and hears nothing until then."""

from contextlib import closing

import pytest

from tests.app.test_stream_address import NetworkRoom
from tests.video.encrypted import Identity
from tests.video.footage import phone
from tests.web.test_guard import ask


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setattr("referee.video.preview.RETRY_SECONDS", 0)
    with closing(NetworkRoom()) as room:
        yield room


def test_a_certificate_is_trusted_before_the_deal_and_again_when_it_changes_in_the_game(visitor, serve, tmp_path):
    def trusts(identity, screen):
        visitor.looks_at(screen)
        visitor.button("See its certificate").click()
        visitor.sees(bytes.fromhex(identity.fingerprint).hex(" ").upper(), "dialog")
        visitor.looks_at(f"{screen}-dialog")
        assert "not trusted" in ask(access, "/do/trust-camera", '{"fingerprint": "00"}').text
        assert app.heard == []
        visitor.button("Trust it").click()
        visitor.sees_picture()

    first, second = Identity(tmp_path), Identity(tmp_path)
    with phone(first.tls) as app:
        app.login, access = "ann:tulip", serve().access
        visitor.page.goto(access.address)
        ask(access, "/do/camera", f'{{"source": "{app.url.replace("//", "//ann:tulip@")}"}}')
        visitor.sees("certificate is not trusted yet")
        trusts(first, "untrusted")
        visitor.button("Ready to deal").click()
        visitor.sees("Shuffle and deal")

        first.give_way_to(second)
        app.online.clear()
        visitor.sees("certificate has changed")
        app.heard.clear()
        app.online.set()
        trusts(second, "changed")
        assert "tulip" not in visitor.page.content()
