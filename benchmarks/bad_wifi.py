"""A relay on this computer that treats a connection as poor Wi-Fi does."""

import asyncio
import math
import random
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field

LOOPBACK = "127.0.0.1"
CHUNK_BYTES = 16 * 1024
CLOSE_SECONDS = 2


@dataclass
class Wifi:
    """What it does to the phone's uploads. An outage stops the answers too."""

    burst: float = 0.0  # seconds between the moments at which anything gets through
    jitter: float = 0.0  # the longest of an evenly spread delay, in seconds
    bits: float = math.inf  # a second
    outage: tuple[float, float] = (0.0, 0.0)  # from and to, on `time.monotonic`
    carried: int = 0  # bytes
    rng: random.Random = field(default_factory=lambda: random.Random(0))
    _free_at: float = 0.0

    def delivery(self, now: float, size: int) -> float:
        self.carried += size
        self._free_at = max(now, self._free_at) + 8 * size / self.bits
        t = self._free_at + self.rng.uniform(0, self.jitter)
        return self.after_outage(math.ceil(t / self.burst) * self.burst if self.burst else t)

    def after_outage(self, t: float) -> float:
        return self.outage[1] if self.outage[0] <= t < self.outage[1] else t


@contextmanager
def relay(port: int, wifi: Wifi) -> Iterator[int]:
    """Gives the port that leads to `port`."""

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, upwards: bool) -> None:
        queue: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while (item := await queue.get())[1]:
                await asyncio.sleep(item[0] - time.monotonic())
                writer.write(item[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while chunk := await reader.read(CHUNK_BYTES):
                now = time.monotonic()
                queue.put_nowait((wifi.delivery(now, len(chunk)) if upwards else wifi.after_outage(now), chunk))
        queue.put_nowait((0, b""))
        await delivering

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            # Or an answer's body would wait 40 ms behind its head, which no Wi-Fi does.
            writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            answers, onward = await asyncio.open_connection(LOOPBACK, port)
            await asyncio.gather(carry(reader, onward, True), carry(answers, writer, False))

    async def serve() -> None:
        with closing(await asyncio.start_server(connect, sock=listener)):
            await asyncio.wrap_future(ended)

    listener, ended = socket.create_server((LOOPBACK, 0)), Future[None]()
    thread = threading.Thread(target=asyncio.run, args=(serve(),), daemon=True)  # Playwright has this thread's loop
    thread.start()
    try:
        yield listener.getsockname()[1]
    finally:
        ended.set_result(None)
        thread.join(CLOSE_SECONDS)
