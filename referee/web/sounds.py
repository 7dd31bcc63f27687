"""The calls as files, for a page that speaks. Safari plays only what it can fetch in parts, by `Range`."""

import zlib
from email.utils import formatdate

import anyio
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from referee.voice.check import SOUND_CHECK
from referee.voice.output import as_wav
from referee.web.answers import site_of


class _WavResponse(Response):
    """Starlette answers ranges only from a file, so the sound lies in one for as long as it is being sent."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A browser joins parts only if these two match, so they can't come from the new file's time.
        version = {"etag": f'"{zlib.crc32(self.body)}"', "last-modified": formatdate(0, usegmt=True)}
        async with anyio.TemporaryDirectory(prefix="referee-", ignore_cleanup_errors=True) as folder:
            await (path := anyio.Path(folder, "call.wav")).write_bytes(self.body)
            await FileResponse(path, headers=version, media_type="audio/wav")(scope, receive, send)


def _call(request: Request) -> Response:
    call = site_of(request).calls.at(request.url.path)
    return _WavResponse(as_wav(call)) if call else Response(status_code=404)


ROUTES = [
    Route("/calls/{name}.wav", _call),
    Route("/sound-check.wav", lambda _: _WavResponse(as_wav(SOUND_CHECK))),
]
