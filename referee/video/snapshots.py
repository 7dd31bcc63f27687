"""A camera whose address gives one picture, a newer one each time that it is asked."""

import hashlib
import ssl
import time
import urllib.request as web
from collections.abc import Callable
from http.client import HTTPException
from io import BytesIO
from urllib.parse import quote, unquote, urlsplit

from referee.errors import UnusableInput
from referee.video.decoding import MAX_PIXELS, MIN_SIDE_PX
from referee.video.frame import Image
from referee.video.opencv import cv2
from referee.video.photos import decode_photo
from referee.video.pictures import bounded

FPS = 30  # it is asked no more often than this
REPEAT_S = 0.5  # a picture that stays the same for this long is given again, so that the watchdog sees it frozen
FETCH_S = 4.0
MAX_BYTES = 32_000_000


class SnapshotFeed:
    def __init__(self, url: str, name: str) -> None:
        self.name, self.fps = name, float(FPS)
        self._asked, self._file = 0.0, b""
        try:
            self._opener, self._url = _client(url)
        except ValueError:
            raise UnusableInput("the stream's address is not a valid URL") from None
        self._refresh()
        self._first: Image | None = self._picture
        self.size = (self._picture.shape[1], self._picture.shape[0])

    def read(self) -> tuple[Image, None] | None:
        first, self._first = self._first, None
        deadline = time.perf_counter() + REPEAT_S
        while first is None:
            try:
                if self._refresh() or time.perf_counter() > deadline:
                    break
            except UnusableInput:  # a camera may be busy for a moment, or serve a file that is half written
                if time.perf_counter() > deadline:
                    return None
        return self._picture, None

    def hold_settings(self) -> bool:
        return False

    def release_settings(self) -> None:
        pass

    def close(self) -> None:
        """No connection outlasts its picture."""

    def _refresh(self) -> bool:
        """Says whether the picture is a new one."""
        time.sleep(max(0, self._asked + 1 / FPS - time.perf_counter()))
        self._asked = time.perf_counter()
        if (file := self._fetch()) == self._file and file:
            return False
        picture = decode_photo(BytesIO(file), len(file), self.name, MAX_PIXELS, MAX_BYTES)
        height, width = picture.shape[:2]
        if min(width, height) < MIN_SIDE_PX:
            raise UnusableInput(f"{self.name}: {width}×{height} is outside the limits, 16 pixels to 8K")
        self._file, self._picture = file, cv2.resize(picture, bounded(width, height), interpolation=cv2.INTER_AREA)
        return True

    def _fetch(self) -> bytes:
        file = bytearray()
        try:
            with self._opener.open(self._url, timeout=FETCH_S) as answer:
                while len(file) <= MAX_BYTES and (part := answer.read1(1 << 20)):
                    if time.perf_counter() > self._asked + FETCH_S:
                        raise TimeoutError
                    file += part
        except (OSError, HTTPException, ValueError):  # their texts may hold the address
            raise UnusableInput(f"{self.name}: no picture came: check that the camera's app is running") from None
        return bytes(file)


class _Digest(web.HTTPDigestAuthHandler):
    """Python's own takes only ASCII. This one takes the bytes of UTF-8 as Latin-1 letters, as a header holds them."""

    def get_algorithm_impls(self, algorithm: str) -> tuple[Callable[[str], str], Callable[[str, str], str]]:
        def hashed(text: str) -> str:
            name = {"SHA": "sha1"}.get(algorithm, algorithm.replace("-", "").lower())
            return hashlib.new(name, text.encode("latin-1")).hexdigest()

        return hashed, lambda secret, data: hashed(f"{secret}:{data}")


def _client(url: str) -> tuple[web.OpenerDirector, str]:
    """The password goes from the address to the client, which gives it to that host alone."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2]
    basic, digest = web.HTTPPasswordMgrWithDefaultRealm(), web.HTTPPasswordMgrWithDefaultRealm()
    if parts.username is not None:
        for passwords, letters in ((basic, "utf-8"), (digest, "latin-1")):
            login = (unquote(quote(part, safe="%"), letters) for part in (parts.username, parts.password or ""))
            passwords.add_password(None, host, *login)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE  # phone apps sign their own certificates
    opener = web.build_opener(
        web.ProxyHandler({}),  # pictures stay in the home
        web.HTTPSHandler(context=tls),
        web.HTTPBasicAuthHandler(basic),
        _Digest(digest),
    )
    opener.addheaders.append(("Cache-Control", "no-cache"))
    return opener, quote(parts._replace(netloc=host).geturl(), safe="%/:=&?~#+!$,;'@()*[]")
