"""Serves the page to this computer."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from referee.app import Session, Viewers
from referee.films.drafts import clear_abandoned_drafts
from referee.films.library import Films
from referee.web.guard import LOOPBACK, Access
from referee.web.listening import listening, serving
from referee.web.routes import app_for
from referee.web.site import Site

USUAL_PORT = 7457  # the same each time, so that a page which was left open finds the referee again


@contextmanager
def open_page(
    session: Session | None, *, share: bool = False, port: int | None = None, game: Path | None = None
) -> Iterator[Site]:
    """With no session it shows only films, past games, and `game`, which may lie anywhere."""
    with listening(LOOPBACK, port, USUAL_PORT) as listener:
        access, films = Access(listener.getsockname()[1]), Films(gives_way=session is not None)
        site = Site(access, session.viewers if session else Viewers(), session, game, films=films)
        app = app_for(site)
        clear_abandoned_drafts()
        with closing(site.films), closing(site.packer), closing(site.sharing), serving(app, listener):
            if share:
                site.sharing.start(app, site.access)
            yield site
