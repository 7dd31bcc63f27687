"""`python -m benchmarks.pages ADDRESS` keeps pages open on a referee, and asks of it what browsers would.

It ends when its input does, and prints how much it fetched.
"""

import json
import sys
import threading
import time
import urllib.request
from collections import Counter
from contextlib import suppress
from urllib.error import HTTPError
from urllib.parse import urlsplit

from websockets.sync.client import connect
from websockets.typing import Origin

PAGES = 2
PICTURE_SECONDS = 0.08  # as the page's own script waits
RELOAD_SECONDS = 7.0


def keep_open(host: str, stop: threading.Event, fetched: Counter[str]) -> None:
    opener, replays, call = urllib.request.build_opener(urllib.request.ProxyHandler({})), set[object](), None

    def fetch(kind: str, path: str) -> None:
        try:
            with opener.open(f"http://{host}{path}") as answer:
                answer.read()
            fetched[kind] += 1
        except HTTPError as refusal:  # the next game may have begun since the snapshot
            refusal.close()
            fetched["refusals"] += 1

    while not stop.is_set():
        fetch("page loads", "/")
        fetch("lists of past games", "/games")
        with connect(f"ws://{host}/feed", origin=Origin(f"http://{host}"), proxy=None) as feed:
            reload = time.monotonic() + RELOAD_SECONDS
            while time.monotonic() < reload and not stop.wait(PICTURE_SECONDS):
                fetch("pictures", "/picture.jpg")
                game = sound = None
                with suppress(TimeoutError):
                    while True:
                        snapshot = json.loads(feed.recv(timeout=0))
                        game, sound = snapshot.get("game"), snapshot.get("sound")
                        fetched["snapshots"] += 1
                if game and sound and game["call"] != call:
                    call = game["call"]
                    fetch("calls", sound)
                for play in game["plays"] if game else ():
                    if game and play.get("clip") and (game["number"], play["clip"]) not in replays:
                        replays.add((game["number"], play["clip"]))
                        fetch("replays", f"/games/this/video/{play['clip']}")


def main(address: str) -> None:
    stop, counts = threading.Event(), [Counter[str]() for _ in range(PAGES)]
    pages = [threading.Thread(target=keep_open, args=(urlsplit(address).netloc, stop, each)) for each in counts]
    for page in pages:
        page.start()
    sys.stdin.read()
    failed = not all(page.is_alive() for page in pages)
    stop.set()
    for page in pages:
        page.join()
    print(", ".join(f"{count:,} {kind}" for kind, count in sum(counts, Counter[str]()).most_common()))
    sys.exit(failed)


if __name__ == "__main__":
    main(sys.argv[1])
