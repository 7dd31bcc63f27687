"""The frames that wait between the capturing thread and the reader."""

from collections import deque

from referee.video.frame import Frame, at_most_30_fps

MAX_FRAMES = 10  # enough to ride out a hiccup; 62 MB at 1080p
MAX_AGE_S = 0.5  # a call later than this comes after the slap
BEHIND_S = 0.15  # a reader that is this far behind is given no more than about 30 frames a second


class Backlog:
    """A short backlog is worked off. A long one is thinned evenly, so a card that shows for two frames is seen."""

    def __init__(self, most_frames: int = MAX_FRAMES) -> None:
        self._most_frames = most_frames
        self.frames: deque[Frame] = deque()
        self.dropped = 0

    def add(self, frame: Frame) -> None:
        waiting = [old for old in self.frames if frame.t - old.t <= MAX_AGE_S]
        if waiting and frame.t - waiting[0].t > BEHIND_S:
            waiting = list(at_most_30_fps(waiting))
        if len(waiting) >= self._most_frames:
            waiting = waiting[::2]
        self.dropped += len(self.frames) - len(waiting)
        self.frames = deque([*waiting, frame])
