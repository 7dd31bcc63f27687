"""The addresses of past games and their replays."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

from referee.errors import UnusableInput
from referee.game.past import clip_in
from referee.video.clips import frame_times
from referee.web import past_games
from referee.web.answers import as_json, site_of


def _folder(request: Request) -> Path:
    return site_of(request).folder_of(request.path_params["game"])


def _clip(request: Request, suffix: str) -> Path:
    path = clip_in(_folder(request), request.path_params["clip"], suffix)
    if path is None:
        raise UnusableInput("that replay is not there; old ones are cleared to make room")
    return path


ROUTES = [
    Route("/games", lambda _: as_json(past_games.games())),
    Route("/games/{game}", lambda request: as_json(past_games.game(_folder(request)))),
    Route("/games/{game}/video/{clip:path}", lambda request: FileResponse(_clip(request, ".mp4"))),
    Route("/games/{game}/photo/{clip:path}", lambda request: FileResponse(_clip(request, ".jpg"))),
    Route("/games/{game}/frames/{clip:path}", lambda request: as_json(frame_times(_clip(request, ".mp4")))),
]
