"""Tiny videos, and a pretend webcam and phone."""

import itertools
import threading
from contextlib import contextmanager, suppress
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import av
import cv2
import numpy as np

WIDTH, HEIGHT = 96, 64
GIVE_UP_READS = 2000  # so that a broken source fails its test instead of hanging it


def picture(n, size=(WIDTH, HEIGHT)):
    """Red at the top left, on a grey that tells the frames apart."""
    drawn = np.full((size[1], size[0], 3), 40 + 8 * (n % 20), np.uint8)
    drawn[: size[1] // 2, : size[0] // 2] = (0, 0, 220)
    return drawn


def number(drawn):
    return round((drawn[-8:, -8:].mean() - 40) / 8)


def is_red(pixel):
    return np.abs(pixel.astype(int) - (0, 0, 220)).max() < 12


def film(path, times, *, codec="libx264", pixels="yuv420p", size=(WIDTH, HEIGHT), rotation=0, options=None):
    with av.open(str(path), "w", options=options) as container:
        quiet = {"x265-params": "log-level=none"} if codec == "libx265" else {}
        stream = container.add_stream(codec, rate=30, options={"preset": "ultrafast", "crf": "10", **quiet})
        stream.width, stream.height, stream.pix_fmt = *size, pixels
        stream.time_base = stream.codec_context.time_base = Fraction(1, 1000)
        if rotation:
            stream.set_display_rotation(rotation)
        for n, t in enumerate(times):
            frame = av.VideoFrame.from_ndarray(picture(n, size), format="bgr24")
            frame.pts, frame.time_base = round(t * 1000), Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


def next_of(source, kind):
    for _ in range(GIVE_UP_READS):
        if isinstance(item := source.read(0.01), kind):
            return item
    raise AssertionError(f"no {kind.__name__} came")


class Webcam:
    """Stands in for OpenCV's capture and for the system's list of cameras."""

    def __init__(self, monkeypatch):
        self.state, self.number, self.settings, self.open_count = "working", 2, [], 0
        self.others = {0: "Built-in Camera"}
        self.unstuck = threading.Event()
        self._frames = itertools.count()
        monkeypatch.setattr(cv2, "VideoCapture", self._open)
        monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", self._list)

    def _list(self, _backend):
        names = self.others | ({} if self.state == "unplugged" else {self.number: "Logitech C920"})
        return [SimpleNamespace(index=index, name=name) for index, name in names.items()]

    def _open(self, index, _backend):
        self.open_count += 1
        opened = index == self.number and self.state not in ("unplugged", "busy", "stuck")
        return SimpleNamespace(
            isOpened=lambda: opened, read=self._read, set=self._set, get=lambda _: 0, release=self._shut
        )

    def _set(self, setting, value):
        self.settings.append((setting, value))
        return True

    def _shut(self):
        self.open_count -= 1

    def _read(self):
        self.unstuck.wait(None if self.state == "stuck" else 0.005)
        if self.state == "unplugged":
            return False, None
        return True, picture(0 if self.state == "frozen" else next(self._frames))


@contextmanager
def phone():
    """Serves MJPEG on loopback, as webcam apps do. Clearing `online` drops the stream and refuses new ones."""
    online, ended = threading.Event(), threading.Event()
    online.set()

    class App(BaseHTTPRequestHandler):
        def do_GET(self):
            if not online.is_set() or not self.path.startswith("/video"):
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                for n in itertools.count():
                    if not online.is_set() or ended.wait(0.01):
                        break
                    jpeg = cv2.imencode(".jpg", picture(n))[1].tobytes()
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                    self.wfile.write(head.encode() + jpeg + b"\r\n")
            return None

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), App) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}/video", online=online)
        finally:
            ended.set()
            server.shutdown()
