"""A relay on this computer that treats a connection as poor Wi-Fi does."""

import asyncio
import math
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

LOOPBACK = "127.0.0.1"
CHUNK_BYTES = 16 * 1024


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
            answers, onward = await asyncio.open_connection(LOOPBACK, port)
            await asyncio.gather(carry(reader, onward, True), carry(answers, writer, False))

    with asyncio.Runner() as runner:
        server, ended = runner.run(asyncio.start_server(connect, LOOPBACK, 0)), asyncio.Event()
        loop = runner.get_loop()
        thread = threading.Thread(target=loop.run_until_complete, args=(ended.wait(),), daemon=True)
        thread.start()
        try:
            yield server.sockets[0].getsockname()[1]
        finally:
            loop.call_soon_threadsafe(ended.set)
            thread.join()
            server.close()
