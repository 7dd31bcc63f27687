"""The page's addresses. They are internal, and may change."""

import io
import json
import mimetypes
from importlib.resources import files
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from referee.errors import UnusableInput
from referee.game.past import clip_in
from referee.video.clips import frame_times
from referee.voice.check import SOUND_CHECK
from referee.voice.output import as_wav
from referee.web import past_games
from referee.web.feed import feed
from referee.web.guard import Guard
from referee.web.sharing import qr_code
from referee.web.site import Site
from referee.web.taps import take

LARGEST_TAP = 16 * 1024  # bytes: the longest holds a stream's address


def app_for(site: Site) -> Starlette:
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)  # Windows may have them wrong in its registry, and a module then won't load
    routes = [
        WebSocketRoute("/feed", feed),
        Route("/do/{name}", _tap, methods=["POST"]),
        Route("/picture.jpg", _picture),
        Route("/call.wav", _call),
        Route("/sound-check.wav", lambda _: Response(as_wav(SOUND_CHECK), media_type="audio/wav")),
        Route("/share.svg", _share),
        Route("/games", lambda _: _json(past_games.games())),
        Route("/games/{game}", lambda request: _json(past_games.game(_folder(request)))),
        Route("/games/{game}/video/{clip:path}", lambda request: FileResponse(_clip(request, ".mp4"))),
        Route("/games/{game}/photo/{clip:path}", lambda request: FileResponse(_clip(request, ".jpg"))),
        Route("/games/{game}/frames/{clip:path}", lambda request: _json(frame_times(_clip(request, ".mp4")))),
        Mount("/fonts", StaticFiles(directory=str(files("font_roboto") / "files"))),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guard, site.access)],
        exception_handlers={UnusableInput: lambda _, error: _json({"error": str(error)}, 400)},
        max_body_size=LARGEST_TAP,
    )
    app.state.site = site
    return app


def _json(value: object, status: int = 200) -> Response:
    """In ASCII, since a path may hold bytes that are no text."""
    return Response(json.dumps(value), status, media_type="application/json")


def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _tap(request: Request) -> Response:
    site, body = _site(request), await request.body()
    answer = await run_in_threadpool(take, site, request.path_params["name"], body, site.access.is_own(request))
    return _json(answer or {})


def _picture(request: Request) -> Response:
    site = _site(request)
    latest = site.session.snapshot.frame if site.session else None
    if latest is None:
        return Response(status_code=204)
    jpeg, marks = site.preview.of(*latest)
    return Response(jpeg, media_type="image/jpeg", headers={"X-Marks": marks})


def _call(request: Request) -> Response:
    session = _site(request).session
    said = session and session.snapshot.game and session.snapshot.game.call
    return Response(as_wav(said.call), media_type="audio/wav") if said else Response(status_code=204)


def _share(request: Request) -> Response:
    address = _site(request).access.shared_address
    if not address:
        raise UnusableInput("the page is not shared; start the referee with --share")
    drawing = io.BytesIO()
    qr_code(address).save(drawing, kind="svg", omitsize=True, light="#fff")
    return Response(drawing.getvalue(), media_type="image/svg+xml")


def _folder(request: Request) -> Path:
    return _site(request).folder_of(request.path_params["game"])


def _clip(request: Request, suffix: str) -> Path:
    path = clip_in(_folder(request), request.path_params["clip"], suffix)
    if path is None:
        raise UnusableInput("that replay is not there; old ones are cleared to make room")
    return path
