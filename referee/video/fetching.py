"""Fetches a camera's picture over HTTP, with the name and password from its address."""

import time
from contextlib import closing
from urllib.parse import unquote_to_bytes, urlsplit

import httpx

from referee.errors import UnusableInput

MOST_REQUESTS = 10  # for one picture, counting redirects and the login
HEADERS = {"Cache-Control": "no-cache", "Connection": "close", "Accept-Encoding": "identity"}
LOGINS = {"digest": httpx.DigestAuth, "basic": httpx.BasicAuth}  # Digest is preferred, as it hides the password.


class Fetcher:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self._url = httpx.URL(parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl())
        except (ValueError, httpx.InvalidURL):
            raise UnusableInput("the stream's address is not a valid URL") from None
        self._login = unquote_to_bytes(parts.username or ""), unquote_to_bytes(parts.password or "")
        self._auth: httpx.Auth | None = None  # The camera's first refusal says which kind it wants.
        # Phone apps sign their own certificates, and a proxy from the environment would take pictures out of the home.
        self._client = httpx.Client(headers=HEADERS, verify=False, trust_env=False)

    def fetch(self, seconds: float, most_bytes: int) -> bytes | None:
        """The file, or None if it doesn't come in time. A longer one is cut off soon after `most_bytes`."""
        file, deadline = bytearray(), time.perf_counter() + seconds
        try:
            with closing(self._answer(seconds)) as answer:
                for part in answer.raise_for_status().iter_raw():
                    if time.perf_counter() > deadline:
                        return None
                    file += part
                    if len(file) > most_bytes:
                        break
        # httpx raises the last three for a Digest challenge that it can't meet. Their texts may hold the address.
        except (httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError, NotImplementedError):
            return None
        return bytes(file)

    def close(self) -> None:
        self._client.close()

    def _answer(self, seconds: float) -> httpx.Response:
        """Redirects are followed here, since a Digest login holds for one path, and is for the camera's host alone."""
        request = self._client.build_request("GET", self._url, timeout=seconds)
        for _ in range(MOST_REQUESTS):
            own = request.url.netloc == self._url.netloc
            request.headers.encoding = "utf-8"  # Digest sends the name as it is, which may have an accent.
            answer = self._client.send(request, auth=self._auth if own else None, stream=True)
            offered = [way.partition(" ")[0].lower() for way in answer.headers.get_list("www-authenticate", True)]
            kind = next((LOGINS[way] for way in LOGINS if way in offered), None)
            if answer.next_request:
                request = answer.next_request
            elif answer.status_code == httpx.codes.UNAUTHORIZED and own and kind and not self._auth:
                self._auth = kind(*self._login)
            else:
                return answer
            answer.close()
        raise httpx.TooManyRedirects("the camera redirects without end")
