"""Which frames of a clip mark a touch. The clip carries that in a tag, for the page's seek bar."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

import av

from referee.replay.footage import Still, first_from
from referee.replay.palette import seat_colour
from referee.replay.story import Seats, Story

TAG = "description"  # An MP4 file keeps only tags of well-known names.


class TouchFrame(TypedDict):
    name: str
    frame: int
    """Counted from 0."""
    colour: str
    """As CSS writes it."""


def touches_tag(story: Story, seats: Seats, slow: Sequence[Still], first_frame: int) -> dict[str, str]:
    """`slow` are the stills of the slow motion, which begins at the clip's `first_frame`."""
    frames = {hand.name: first_frame + first_from(slow, hand.t) for hand in story.touches}
    return {TAG: json.dumps([(name, frame, seat_colour(name, seats)) for name, frame in frames.items()])}


def touch_frames(clip: Path) -> list[TouchFrame]:
    """Empty for a clip that has no such tag, or is damaged."""
    try:
        with av.open(f"file:{clip}", format="mp4") as container:
            return [
                TouchFrame(name=str(name), frame=int(frame), colour=f"#{bytes((red, green, blue)).hex()}")
                for name, frame, (red, green, blue) in json.loads(container.metadata.get(TAG, "[]"))
            ]
    except (av.FFmpegError, OSError, ValueError, TypeError, OverflowError):
        return []
