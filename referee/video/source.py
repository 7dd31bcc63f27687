"""What cameras, streams and files have in common: frames captured on a thread, and a clock."""

import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from referee.errors import UnusableInput
from referee.video.backlog import Backlog
from referee.video.frame import Frame
from referee.video.tls import CameraCertificate

RATE_FRAMES = 60  # the frame rate is measured over this many
WAKE_S = 0.25  # Windows delivers Ctrl-C only between waits
CLOSE_S = 2.0  # a driver that hangs must not keep the program from ending


@dataclass(frozen=True)
class Lost:
    """The picture has gone. The source reconnects by itself."""

    t: float
    reason: str


@dataclass(frozen=True)
class Back:
    """The picture is back after `blind` seconds."""

    t: float
    blind: float


class Source(ABC):
    """Frames in order of time, for one reader. Capture and the clock start with the first read."""

    recorded = False
    """Whether it is a video, in a file or on a server, and so has an end."""
    slowed = 1.0
    """For slow motion, the seconds that a player takes to show one second of the source's clock."""

    def __init__(self, name: str, size: tuple[int, int], stated_fps: float) -> None:
        self.name = name
        self.size = size
        """Width and height."""
        self.newest = 0.0
        """The time of the newest frame that has been captured, read or not."""
        self.damage: str | None = None
        """What was wrong with a file that could be played only in part."""
        self.untrusted: CameraCertificate | None = None
        """What keeps a camera that was lost from coming back, until the user trusts it."""
        self._stated_fps = stated_fps
        self._times: deque[float] = deque(maxlen=RATE_FRAMES)
        self._backlog = Backlog()
        self._news: deque[Lost | Back] = deque()
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._finished = False
        self._failure: Exception | None = None
        self._started: float | None = None
        self._thread = threading.Thread(target=self._run, name="capture", daemon=True)

    @abstractmethod
    def _capture(self) -> None:
        """Offers frames until there are no more or the source is closed."""

    @abstractmethod
    def _release(self) -> None:
        """Lets go of the device or file."""

    def set_slowed(self, slowed: float) -> None:
        """Takes a video for slow motion of that factor, whatever it states. Call it before the first read."""
        raise UnusableInput(f"--slowed needs a video file, and {self.name} is live")

    def thin(self) -> None:  # noqa: B027 (most sources gain nothing)
        """Says that fewer frames will do from now on."""

    def hold_settings(self) -> bool:
        """Keeps focus and exposure locked whenever that does no harm. Says whether the device may take either."""
        return False

    def release_settings(self) -> None:  # noqa: B027 (most sources have none)
        """Leaves focus and exposure to the device again."""

    def now(self) -> float:
        """Seconds on the source's clock. A stream's own timestamps may run a little ahead, and the clock follows."""
        return 0.0 if self._started is None else max(self.newest, time.perf_counter() - self._started)

    @property
    def dropped(self) -> int:
        return self._backlog.dropped

    @property
    def fps(self) -> float:
        """As measured, since cameras slow down in dim light without saying so."""
        with self._changed:
            times = self._times
            return (len(times) - 1) / (times[-1] - times[0]) if len(times) > 5 else self._stated_fps

    @property
    def ended(self) -> bool:
        with self._changed:
            return self._closed.is_set() or (self._finished and not self._backlog.frames and not self._failure)

    def read(self, timeout: float = WAKE_S) -> Frame | Lost | Back | None:
        """The next frame or piece of news; None at the end, or when nothing came in time."""
        with self._changed:
            if self._started is None and not self._closed.is_set():
                self._started = time.perf_counter()
                self._thread.start()
            self._changed.wait_for(lambda: self._backlog.frames or self._news or self._failure or self.ended, timeout)
            frames = self._backlog.frames
            if self._closed.is_set():
                return None
            if self._news and (not frames or self._news[0].t <= frames[0].t):
                return self._news.popleft()
            if not frames:
                if self._failure:
                    raise self._failure
                return None
            frame = frames.popleft()
            self._changed.notify_all()
        return frame

    def __iter__(self) -> Iterator[Frame | Lost | Back]:
        while not self.ended:
            if (item := self.read()) is not None:
                yield item

    def close(self) -> None:
        with self._changed:
            unused = self._started is None and not self._closed.is_set()
            self._closed.set()
            self._changed.notify_all()
        if unused:
            self._release()
        elif self._thread.is_alive():
            self._thread.join(CLOSE_S)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        try:
            self._capture()
        except Exception as error:  # raised again in the reader, who would otherwise wait for ever
            self._failure = error
        finally:
            self._release()
            with self._changed:
                self._finished = True
                self._changed.notify_all()

    def _offer(self, frame: Frame) -> None:
        """Hands a frame over as a camera does: without waiting for the reader."""
        with self._changed:
            self._backlog.add(frame)
            self._note(frame)
            self._changed.notify_all()

    def _note(self, frame: Frame) -> None:
        self._times.append(frame.t)
        self.newest = frame.t

    def _tell(self, news: Lost | Back) -> None:
        with self._changed:
            self._news.append(news)
            self._times.clear()
            self._changed.notify_all()
