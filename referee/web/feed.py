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
    site.audience.arrive()
    nudged = asyncio.Event()
    tasks = [asyncio.create_task(_listen(socket, nudged)), asyncio.create_task(_send_changes(socket, site, nudged))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        with suppress(WebSocketDisconnect):
            done.pop().result()
    finally:
        site.audience.leave()
        for task in tasks:
            task.cancel()


async def _listen(socket: WebSocket, nudged: asyncio.Event) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        nudged.set()  # the page has just tapped, and wants to see what came of it


async def _send_changes(socket: WebSocket, site: Site, nudged: asyncio.Event) -> None:
    own, sent = site.door.is_own(socket), None
    while True:
        nudged.clear()
        mark = urgent_mark(site)
        if (latest := await run_in_threadpool(snapshot, site, own)) != sent:
            await socket.send_text(json.dumps(sent := latest, default=float))
        for _ in range(round(SNAPSHOT_SECONDS / GLANCE_SECONDS)):
            await asyncio.sleep(GLANCE_SECONDS)
            if nudged.is_set() or urgent_mark(site) != mark:
                break
