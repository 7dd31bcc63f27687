"""Tiny videos, and a pretend webcam and phone."""

import base64
import hashlib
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
NEVER = 1e6  # seconds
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


def encode(path, timed_pictures, *, codec, pixels, size, rate, crf, rotation=0, mirrored=False, options=None, tags=()):
    with av.open(str(path), "w", options=options) as container:
        container.metadata.update(tags)
        quiet = {"x265-params": "log-level=none"} if codec == "libx265" else {}
        stream = container.add_stream(codec, rate=rate, options={"preset": "ultrafast", "crf": str(crf), **quiet})
        context = stream.codec_context
        context.width, context.height, context.pix_fmt = *size, pixels
        stream.time_base = context.time_base = Fraction(1, 1000)
        if rotation or mirrored:
            stream.set_display_rotation(rotation, hflip=mirrored)
        for t, drawn in timed_pictures:
            frame = av.VideoFrame.from_ndarray(drawn, format="bgr24")
            frame.pts, frame.time_base = round(t * 1000), Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


def film(path, times, *, codec="libx264", pixels="yuv420p", size=(WIDTH, HEIGHT), **how):
    pictures = ((t, picture(n, size)) for n, t in enumerate(times))
    return encode(path, pictures, codec=codec, pixels=pixels, size=size, rate=30, crf=10, **how)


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
def phone(tls=None):
    """A webcam app on loopback, with MJPEG at `url` and one picture at `snapshot`.

    Clearing `online` drops the stream and refuses new ones. `/to/ADDRESS` redirects. A path with "lengthless" in it
    states no length, and one with "raw" has pictures with nothing between them. It also serves `files`, by their paths,
    and `heard` has the `Authorization` of every request.
    """
    app = SimpleNamespace(online=threading.Event(), frames=itertools.count(), login=None, challenge="Basic", asked=0)
    app.file = lambda suffix: cv2.imencode(suffix, picture(next(app.frames)))[1].tobytes()
    app.files, app.heard = {}, []
    app.online.set()
    ended = threading.Event()

    class App(BaseHTTPRequestHandler):
        def do_GET(self):
            app.asked += 1
            app.heard.append(self.headers.get("Authorization"))
            with suppress(OSError):
                if self.path.startswith("/to/"):
                    self.begin(302, Location=self.path.removeprefix("/to/"))
                elif app.login and not knows(app.login, self.headers.get("Authorization", ""), self.path):
                    self.begin(401, WWW_Authenticate=f'{app.challenge} realm="app", nonce="1"', Content_Length=0)
                elif self.path in app.files:
                    self.send_part(app.files[self.path])
                elif not app.online.is_set() or not self.path.startswith(("/video", "/shot")):
                    self.send_error(404)
                elif self.path.startswith("/video"):
                    self.stream()
                else:
                    file = app.file(".png" if ".png" in self.path else ".jpg")
                    self.begin(200, **{} if "lengthless" in self.path else {"Content_Length": len(file)})
                    self.wfile.write(file)

        def send_part(self, file):
            first, _, last = self.headers.get("Range", "bytes=0-").removeprefix("bytes=").partition("-")
            part = file[int(first) : int(last or len(file)) + 1]
            span = f"bytes {first}-{int(first) + len(part) - 1}/{len(file)}"
            self.begin(206, Content_Length=len(part), Content_Range=span)
            self.wfile.write(part)

        def stream(self):
            raw = "raw" in self.path
            self.begin(200, Content_Type="image/jpeg" if raw else "multipart/x-mixed-replace; boundary=frame")
            while app.online.is_set() and not ended.wait(0.01):
                jpeg = app.file(".jpg")
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(jpeg if raw else head.encode() + jpeg + b"\r\n")

        def begin(self, status, **headers):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), App) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        app.host = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        app.url, app.snapshot = f"{app.host}/video", f"{app.host}/shot.jpg"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield app
        finally:
            ended.set()
            server.shutdown()


def knows(login, authorization, path):
    """By HTTP's Basic scheme, or by its Digest."""

    def md5(text):
        return hashlib.md5(text.encode()).hexdigest()

    digest = md5(f"{md5(login.replace(':', ':app:', 1))}:1:{md5(f'GET:{path}')}")
    return authorization == f"Basic {base64.b64encode(login.encode()).decode()}" or digest in authorization
