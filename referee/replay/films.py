"""The clips: a scramble at speed and then in slow motion, and the last ten seconds."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from referee.replay.palette import NIGHT, SLATE, WHITE, seat_colour
from referee.replay.panel import panel
from referee.replay.shot import shot, view_around
from referee.replay.sprites import as_picture, lay, rounded, tag
from referee.replay.story import Seats, Story, offset_text
from referee.video.clips import write_clip
from referee.video.frame import Frame, Image
from referee.video.ring import Kept

BEFORE_S, AFTER_S = 0.9, 0.6  # at speed: from the card's landing to the last hand of the scramble
SLOW_BEFORE_S, SLOW_AFTER_S = 0.17, 0.17  # before the first hand, and after the second
SLOWER = 8
LANDING_PAUSE_S = 0.7  # on the frame that first shows a deciding hand down
END_PAUSE_S = 1.5
MIN_STEP_S = 1 / 40  # at speed, a 60 fps camera is shown at 30
VIEW_PX, PANEL_PX = (600, 540), (360, 540)
VIEW_MARGIN = 1.2
BAR_PX = 44
LAST_SECONDS_PX = 960


def write_scramble(path: Path, frames: Sequence[Kept], story: Story, seats: Seats) -> None:
    write_clip(path, scramble_frames(frames, story, seats), crf=23, preset="ultrafast")


def scramble_frames(frames: Sequence[Kept], story: Story, seats: Seats) -> Iterator[Frame]:
    """Slow motion holds each frame for longer and invents none, so stepping through it shows what the camera saw."""
    view = view_around(frames[0], VIEW_PX, VIEW_MARGIN)
    words = as_picture(panel(story, seats, PANEL_PX))
    span = (frames[0].t, frames[-1].t)

    def drawn(kept: Kept, slow: bool) -> Image:
        picture = shot(kept, VIEW_PX, view, seats, clear_px=BAR_PX + 4)
        _draw_timeline(picture, kept.t, span, story, seats)
        lay(picture, tag(f"SLOW MOTION  1/{SLOWER}" if slow else "REPLAY", NIGHT, WHITE, 15), 14, 14)
        if slow:
            clock = tag(offset_text(kept.t - story.first), NIGHT, WHITE, 15)
            lay(picture, clock, VIEW_PX[0] - 14 - clock.width, 14)
        return np.hstack([picture, words])

    for kept in _at_most_30_fps(frames):
        yield Frame(drawn(kept, slow=False), kept.t - span[0])
    slow = [kept for kept in frames if story.first - SLOW_BEFORE_S <= kept.t <= story.second + SLOW_AFTER_S]
    slow = slow or [frames[-1]]
    pauses = {next((kept.t for kept in slow if kept.t >= t), None) for t in (story.first, story.second)}
    t = span[1] - span[0] + 0.3
    for kept, following in zip(slow, [*slow[1:], slow[-1]], strict=True):
        picture = drawn(kept, slow=True)
        yield Frame(picture, t)
        t += (following.t - kept.t) * SLOWER + LANDING_PAUSE_S * (kept.t in pauses)
    yield Frame(picture, t + END_PAUSE_S)


def write_last_seconds(path: Path, frames: Sequence[Kept], seats: Seats, *, plain: bool) -> None:
    """A plain clip has the camera's own size and nothing drawn on it, so that it can be refereed again."""
    if plain:
        write_clip(path, (Frame(kept.picture(), kept.t) for kept in frames), crf=18, preset="superfast")
        return
    width, height = frames[0].size
    scale = LAST_SECONDS_PX / max(width, height)
    size = (round(width * scale), round(height * scale))
    shots = (Frame(shot(kept, size, (0, 0, 1, 1), seats, cards=True), kept.t) for kept in _at_most_30_fps(frames))
    write_clip(path, shots, crf=25, preset="ultrafast")


def _at_most_30_fps(frames: Sequence[Kept]) -> Iterator[Kept]:
    shown = float("-inf")
    for kept in frames:
        if kept.t - shown >= MIN_STEP_S:
            shown = kept.t
            yield kept


def _draw_timeline(picture: Image, now: float, span: tuple[float, float], story: Story, seats: Seats) -> None:
    width, height = VIEW_PX
    picture[-BAR_PX:] = NIGHT[::-1]
    y = height - BAR_PX // 2

    def x(t: float) -> int:
        return round(24 + (width - 48) * min(1, max(0, (t - span[0]) / max(span[1] - span[0], MIN_STEP_S))))

    picture[y - 2 : y + 2, 24 : width - 24] = SLATE[::-1]
    picture[y - 2 : y + 2, 24 : x(now)] = WHITE[::-1]
    for order, (name, t) in enumerate(story.landings):  # above and below by turns, so that a dead heat shows both
        lay(picture, rounded(6, 14, 3, seat_colour(name, seats)), x(t) - 3, y + 3 if order % 2 else y - 17)
    lay(picture, rounded(12, 12, 6, WHITE), x(now) - 6, y - 6)
