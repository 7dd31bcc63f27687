"""Cuts replays out of the ring as the game goes on, and hands them to the worker."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self

from referee.replay.films import AFTER_S, BEFORE_S, write_last_seconds, write_scramble
from referee.replay.photo_finish import write_photo_finish
from referee.replay.story import Seats, Story
from referee.replay.worker import Job, Saved, Worker
from referee.video.frame import Frame
from referee.video.marks import Mark
from referee.video.ring import Kept, Ring

CLIPS = "clips"


class Replays:
    """For one thread. The clips are encoded on another."""

    def __init__(
        self, game_dir: Path, ring: Ring, seats: Seats | Iterable[str] = (), *, blocking: bool = False
    ) -> None:
        self.ring = ring
        self.seats = dict(seats) if isinstance(seats, Mapping) else dict.fromkeys(seats)
        self._game_dir = game_dir
        self._waiting: list[tuple[Story, str]] = []
        numbers = (path.stem.rpartition("-")[2] for path in game_dir.glob("*/*-*.*"))
        self._number = max((int(number) for number in numbers if number.isdecimal()), default=0)  # for a resumed game
        self._worker = Worker(blocking=blocking)

    def add(self, frame: Frame, marks: Iterable[Mark] = ()) -> None:
        self.ring.add(frame, marks)
        self._cut_those_over_by(frame.t)

    def next_clip(self, kind: str = "slap") -> str:
        self._number += 1
        return f"{CLIPS}/{kind}-{self._number:04d}.mp4"

    def scramble(self, story: Story, clip: str | None = None) -> str:
        """The clip is cut with the next frame, or once the slowest hand has had time to land."""
        clip = clip or self.next_clip()
        self.seats |= {name: None for name, _ in story.landings if name not in self.seats}
        self._waiting.append((story, clip))
        return clip

    def last_seconds(self, *, plain: bool = False, clip: str | None = None) -> str:
        clip = clip or self.next_clip("plain" if plain else "last")
        frames, seats, path = self.ring.between(), dict(self.seats), self._game_dir / clip
        self._submit(frames, clip, None, lambda: write_last_seconds(path, frames, seats, plain=plain))
        return clip

    def saved(self) -> list[Saved]:
        """The clips that were finished since the last time."""
        return self._worker.saved()

    def flush(self) -> None:
        """No frames are coming for now, so waiting clips are cut from those that there are."""
        self._cut_those_over_by(float("inf"))

    def close(self) -> None:
        self.flush()
        self._worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _cut_those_over_by(self, now: float) -> None:
        while self._waiting and self._waiting[0][0].first + AFTER_S <= now:
            self._cut(*self._waiting.pop(0))

    def _cut(self, story: Story, clip: str) -> None:
        frames, seats = self.ring.between(story.first - BEFORE_S, story.first + AFTER_S), dict(self.seats)
        photo = Path(clip).with_suffix(".jpg").as_posix()

        def write() -> None:
            write_photo_finish(self._game_dir / photo, frames, story, seats)
            write_scramble(self._game_dir / clip, frames, story, seats)

        self._submit(frames, clip, photo, write)

    def _submit(self, frames: Sequence[Kept], clip: str, photo: str | None, write: Callable[[], None]) -> None:
        if frames:
            self._worker.submit(Job(write, sum(kept.bytes for kept in frames), Saved(clip, photo, frames[0].t)))
        else:
            self._worker.refuse("there are no pictures of that moment")
