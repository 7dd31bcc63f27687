"""The calls as files, for a page that speaks. Safari plays only what it can fetch in parts, by `Range`."""

import re

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from referee.voice.call import Call
from referee.voice.check import SOUND_CHECK
from referee.voice.output import as_wav
from referee.web.answers import site_of
from referee.web.snapshot import last_said

RANGE = re.compile(r"bytes=(\d{0,12})-(\d{0,12})")


def _call(request: Request) -> Response:
    call = site_of(request).calls.at(request.url.path)
    return _wav(request, call) if call else Response(status_code=404)


def _latest_call(request: Request) -> Response:
    session = site_of(request).session
    said = session and last_said(session.snapshot)
    return _wav(request, said.call) if said else Response(status_code=204)


def _wav(request: Request, call: Call) -> Response:
    wav, headers = as_wav(call), {"Accept-Ranges": "bytes"}
    asked = RANGE.fullmatch(request.headers.get("range", ""))
    if not asked or not any(asked.groups()):
        return Response(wav, 200, headers, "audio/wav")
    first, last = asked.groups()
    start = int(first) if first else max(0, len(wav) - int(last))
    part = wav[start : int(last) + 1 if first and last else None]
    if not part:
        return Response(None, 416, {"Content-Range": f"bytes */{len(wav)}"})
    headers["Content-Range"] = f"bytes {start}-{start + len(part) - 1}/{len(wav)}"
    return Response(part, 206, headers, "audio/wav")


ROUTES = [
    Route("/calls/{name}.wav", _call),
    Route("/call.wav", _latest_call),
    Route("/sound-check.wav", lambda request: _wav(request, SOUND_CHECK)),
]
