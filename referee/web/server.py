"""Serves the page on its own thread."""

import errno
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import uvicorn

from referee.app.session import Session
from referee.app.viewers import Viewers
from referee.errors import UnusableInput
from referee.web import sharing
from referee.web.guard import LOOPBACK, Access
from referee.web.routes import LARGEST_TAP, app_for
from referee.web.site import Site

USUAL_PORT = 7457  # the same each time, so that a page which was left open finds the referee again
CLOSE_SECONDS = 2


@contextmanager
def open_page(
    session: Session | None, *, share: bool = False, port: int | None = None, game: Path | None = None
) -> Iterator[Site]:
    """With no session it shows only past games, and `game`, which may lie anywhere."""
    home = sharing.home_address() if share else None
    with ExitStack() as stack:
        sockets = [stack.enter_context(_listening(LOOPBACK, port))]
        access = Access(sockets[0].getsockname()[1], home)
        sockets += [stack.enter_context(_listening(home, access.port))] if home else []
        site = Site(access, session.viewers if session else Viewers(), session, game)
        config = uvicorn.Config(
            app_for(site),
            ws="websockets-sansio",
            ws_max_size=LARGEST_TAP,
            ws_per_message_deflate=False,
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=CLOSE_SECONDS,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=(sockets,), name="page", daemon=True)
        thread.start()
        try:
            yield site
        finally:
            server.should_exit = True
            thread.join(2 * CLOSE_SECONDS)


def _listening(address: str, port: int | None) -> socket.socket:
    try:
        return socket.create_server((address, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(address, 0)
        cause = "another program has it" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        raise UnusableInput(f"the page can't use port {port} of {address}: {cause}; try another --port") from error
