"""A stand-in for a phone's page, with a clock that only the test moves."""

import itertools
import threading
from contextlib import contextmanager
from fractions import Fraction
from types import SimpleNamespace

import av
import cv2

from referee.video.phone.batch import HEADER, Batch, Packet
from referee.video.phone.link import PhoneLink
from tests.heard import Heard
from tests.video.footage import picture

AHEAD = 5000.0  # seconds by which the phone's clock differs from ours


def no_server(_link):
    return SimpleNamespace(listen=lambda: "https://home.invalid/#code", close=lambda: None)


def jpeg(drawn, captured=0.0, number=0):
    return Packet(captured, number, True, cv2.imencode(".jpg", drawn)[1].tobytes())


def body_of(*packets):
    return b"".join(HEADER.pack(each.captured, each.number, each.key, len(each.data)) + each.data for each in packets)


class Home:
    """A link, and the time."""

    def __init__(self):
        self.now, self.heard = 0.0, Heard()
        self.link = PhoneLink(no_server, lambda: self.now, notify=self.heard)


class Handset:
    def __init__(self, home, name="Ann's"):
        self.home, self.name, self.run, self.ahead = home, name, "first", AHEAD
        self._numbers, self._encoder = itertools.count(), None

    def film(self, drawn, t, key=False):
        """A key frame begins a new stream."""
        if key or self._encoder is None or self._encoder.width != drawn.shape[1]:
            encoder = self._encoder = av.CodecContext.create("libx264", "w")
            encoder.height, encoder.width = drawn.shape[:2]
            encoder.pix_fmt, encoder.time_base, encoder.thread_count = "yuv420p", Fraction(1, 30), 1
            encoder.options = {"preset": "ultrafast", "tune": "zerolatency", "crf": "18"}
        [packet] = self._encoder.encode(av.VideoFrame.from_ndarray(drawn, format="bgr24"))
        return Packet(t + self.ahead, next(self._numbers), packet.is_keyframe, bytes(packet))

    def post(self, *packets, sent=None, **more):
        """It arrives now."""
        sent = self.home.now if sent is None else sent
        batch = Batch(self.name, self.run, sent + self.ahead, packets=packets, **more)
        return self.home.link.receive(batch, self.home.now)

    def send(self, n=0, **more):
        """The next frame, with no delay."""
        self.home.now += 1 / 30
        return self.post(self.film(picture(n), self.home.now), **more)


@contextmanager
def sending(link):
    """A phone that sends all the time."""
    ended = threading.Event()

    def send():
        for n in itertools.count():
            if ended.wait(0.01):
                return
            now = link.clock()
            link.receive(Batch("Ann's", "first", now, codec="mjpeg", packets=(jpeg(picture(n), now, n),)), now)

    (thread := threading.Thread(target=send)).start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
