"""The page's addresses. They are internal, and may change."""

import io
import mimetypes
from importlib.resources import files
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from referee.errors import UnusableInput
from referee.voice.check import SOUND_CHECK
from referee.voice.output import as_wav
from referee.web import past_routes
from referee.web.answers import as_json, site_of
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
        *past_routes.ROUTES,
        Mount("/fonts", StaticFiles(directory=str(files("font_roboto") / "files"))),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guard, site.access)],
        exception_handlers={UnusableInput: lambda _, error: as_json({"error": str(error)}, 400)},
        max_body_size=LARGEST_TAP,
    )
    app.state.site = site
    return app


async def _tap(request: Request) -> Response:
    site, body = site_of(request), await request.body()
    answer = await run_in_threadpool(take, site, request.path_params["name"], body, site.access.is_own(request))
    return as_json(answer or {})


def _picture(request: Request) -> Response:
    site = site_of(request)
    latest = site.session.snapshot.frame if site.session else None
    if latest is None:
        return Response(status_code=204)
    jpeg, marks = site.preview.of(*latest)
    return Response(jpeg, media_type="image/jpeg", headers={"X-Marks": marks})


def _call(request: Request) -> Response:
    session = site_of(request).session
    said = session and session.snapshot.game and session.snapshot.game.call
    return Response(as_wav(said.call), media_type="audio/wav") if said else Response(status_code=204)


def _share(request: Request) -> Response:
    address = site_of(request).access.shared_address
    if not address:
        raise UnusableInput("the page is not shared; start the referee with --share")
    drawing = io.BytesIO()
    qr_code(address).save(drawing, kind="svg", omitsize=True, light="#fff")
    return Response(drawing.getvalue(), media_type="image/svg+xml")
