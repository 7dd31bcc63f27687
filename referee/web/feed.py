"""Keeps each open page up to date. A slow page gets fewer snapshots, and never holds up the game."""

import asyncio
import json
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from referee.web.site import Site
from referee.web.snapshot import snapshot, urgent_mark

GLANCE_SECONDS = 0.02  # a play or a call is on the page within this
SNAPSHOT_SECONDS = 0.2  # and any other change within this


async def feed(socket: WebSocket) -> None:
    site: Site = socket.app.state.site
    await socket.accept()
    site.viewers.arrive()
    page = _Page(socket, site)
    tasks = [asyncio.create_task(page.listen()), asyncio.create_task(page.send_changes())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        with suppress(WebSocketDisconnect):
            done.pop().result()
    finally:
        site.viewers.leave()
        for task in tasks:
            task.cancel()


class _Page:
    """After each tap's answer the page sends a text. A snapshot that has that text as its `ack` shows the tap."""

    def __init__(self, socket: WebSocket, site: Site) -> None:
        self._socket, self._site = socket, site
        self._ack: str | None = None

    async def listen(self) -> None:
        while (message := await self._socket.receive())["type"] != "websocket.disconnect":
            self._ack = message.get("text")

    async def send_changes(self) -> None:
        site, sent = self._site, None
        own = site.access.is_own(self._socket)
        while True:
            ack, mark = self._ack, urgent_mark(site)
            if (latest := await run_in_threadpool(snapshot, site, own) | {"ack": ack}) != sent:
                await self._socket.send_text(json.dumps(sent := latest, default=float))
            for _ in range(round(SNAPSHOT_SECONDS / GLANCE_SECONDS)):
                await asyncio.sleep(GLANCE_SECONDS)
                if (self._ack, urgent_mark(site)) != (ack, mark):
                    break
