"""The clips: a scramble at speed and then in slow motion, and the last ten seconds."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from referee.replay.footage import Still, comment_for, still_of, view_around
from referee.replay.name_tags import draw_names, with_names
from referee.replay.palette import NIGHT, SLATE, WHITE, seat_colour
from referee.replay.panel import BAR_PX, VIEW_PX, panel
from referee.replay.sprites import as_picture, lay, tag
from referee.replay.story import Seats, Story
from referee.video.clips import write_clip
from referee.video.frame import Frame, Image
from referee.video.ring import Kept

BEFORE_S, AFTER_S = 0.9, 0.6  # at speed: at most this long before the first hand, and until the scramble is over
BEFORE_CARD_S = 0.3
SETTLED_S = 0.12  # after a hand's landing, when it shows where the hand lies
SLOW_S = 0.17  # before the first hand, and after the second
GUESSED_SLOW_S, GUESSED_AFTER_S = 0.35, 1.5  # where nobody timed the hands
SLOWER = 8
BEFORE_SLOW_S = 0.3  # on the last frame at speed
LANDING_PAUSE_S = 0.7  # on the frame that first shows a deciding hand down
END_PAUSE_S = 1.5
MIN_STEP_S = 1 / 40  # outside the slow motion, a 60 fps camera is shown at 30
VIEW_MARGIN = 1.05
TAGS_PX = 56  # the top of the picture, where the speed and the clock stand
LAST_SECONDS_PX = 960


def span_of(story: Story) -> tuple[float, float]:
    """From just before the card's landing until the last hand is down."""
    start = max(story.first - BEFORE_S, min(story.card_t or 0, story.first) - BEFORE_CARD_S)
    return start, max(story.first + (GUESSED_AFTER_S if story.timing == "guessed" else AFTER_S), story.last + SETTLED_S)


def stills_for(frames: Sequence[Kept], story: Story, seats: Seats) -> list[Still]:
    view, wanted = view_around(frames[0], VIEW_PX, VIEW_MARGIN), {kept.t for kept in _at_most_30_fps(frames)}
    return [still_of(kept, VIEW_PX, view, seats) for kept in frames if kept.t in wanted or _is_slow(kept.t, story)]


def write_scramble(path: Path, stills: Sequence[Still], story: Story, seats: Seats) -> None:
    write_clip(path, scramble_frames(stills, story, seats), crf=23, preset="ultrafast", comment=comment_for(stills))


def scramble_frames(stills: Sequence[Still], story: Story, seats: Seats) -> Iterator[Frame]:
    """Slow motion holds each frame for longer and invents none, so stepping through it shows what the camera saw.

    The pass at speed is left bare, since `footage.stills_in` reads it back.
    """
    words, span = as_picture(panel(story, seats)), (stills[0].t, stills[-1].t)

    def framed(picture: Image, now: float) -> Image:
        whole = words.copy()
        whole[: VIEW_PX[1], : VIEW_PX[0]] = picture
        _draw_timeline(whole[VIEW_PX[1] : VIEW_PX[1] + BAR_PX, : VIEW_PX[0]], now, span, story, seats)
        return whole

    for still in stills:
        yield Frame(framed(still.picture(), still.t), still.t - span[0])
    t = span[1] - span[0] + BEFORE_SLOW_S
    for still, seconds in _slow_motion(stills, story):
        picture = with_names(still, stills, story, seats, TAGS_PX)
        label = tag(f"Slow  {story.clock(still.t)}".strip(), NIGHT, WHITE, 26)
        lay(picture, label, VIEW_PX[0] - 8 - label.width, 8)  # the page's own button lies on the left
        yield Frame(whole := framed(picture, still.t), t)
        t += seconds
    yield Frame(whole, t)


def slow_landing(stills: Sequence[Still], story: Story) -> tuple[float, float]:
    """Seconds into the clip at which the slow motion shows the first hand down, and at which the clip ends."""
    start, slow = stills[-1].t - stills[0].t + BEFORE_SLOW_S, list(_slow_motion(stills, story))
    return start + sum(held for still, held in slow[:-1] if still.t < story.first), start + sum(s for _, s in slow)


def first_from(stills: Sequence[Still], t: float) -> int:
    """The place of the first still that shows this moment, or else of the last."""
    return next((place for place, still in enumerate(stills) if still.t >= t), len(stills) - 1)


def _is_slow(t: float, story: Story) -> bool:
    around = GUESSED_SLOW_S if story.timing == "guessed" else SLOW_S
    return story.first - around <= t <= story.second + around


def _slow_motion(stills: Sequence[Still], story: Story) -> Iterator[tuple[Still, float]]:
    """Each still with how long it is held: the race, and then the slower hands at rest."""
    slow = [still for still in stills if _is_slow(still.t, story)] or [stills[first_from(stills, story.first)]]
    pauses = () if story.timing == "guessed" else {first_from(slow, t) for t in (story.first, story.second)}
    for place, still in enumerate(slow[:-1]):
        yield still, (slow[place + 1].t - still.t) * SLOWER + LANDING_PAUSE_S * (place in pauses)
    if story.last > slow[-1].t:
        yield slow[-1], LANDING_PAUSE_S
        yield stills[first_from(stills, story.last + SETTLED_S)], END_PAUSE_S
    else:
        yield slow[-1], END_PAUSE_S


def write_last_seconds(path: Path, frames: Sequence[Kept], seats: Seats, *, plain: bool) -> None:
    """A plain clip has the camera's own size and nothing drawn on it, so that it can be refereed again."""
    if plain:
        write_clip(path, (Frame(kept.picture(), kept.t) for kept in frames), crf=18, preset="superfast")
        return
    width, height = frames[0].size
    scale = LAST_SECONDS_PX / max(width, height)
    size = (round(width * scale), round(height * scale))
    marked = (Frame(_with_marks(kept, size, seats), kept.t) for kept in _at_most_30_fps(frames))
    write_clip(path, marked, crf=25, preset="ultrafast")


def _with_marks(kept: Kept, size: tuple[int, int], seats: Seats) -> Image:
    still = still_of(kept, size, (0, 0, 1, 1), seats)
    picture = still.picture()
    for mark in kept.marks:
        if mark.kind == "card":
            label = tag(mark.label, NIGHT, WHITE, 20)
            lay(picture, label, round(mark.x * size[0]) + 12, round(mark.y * size[1]) - label.height - 6)
    draw_names(picture, still.palms, seats)
    return picture


def _at_most_30_fps(frames: Sequence[Kept]) -> Iterator[Kept]:
    shown = float("-inf")
    for kept in frames:
        if kept.t - shown >= MIN_STEP_S:
            shown = kept.t
            yield kept


def _draw_timeline(bar: Image, now: float, span: tuple[float, float], story: Story, seats: Seats) -> None:
    middle = BAR_PX // 2

    def x(t: float) -> int:
        return round(16 + (VIEW_PX[0] - 32) * min(1, max(0, (t - span[0]) / max(span[1] - span[0], MIN_STEP_S))))

    bar[middle - 2 : middle + 2, 16:-16] = SLATE[::-1]
    bar[middle - 2 : middle + 2, 16 : x(now)] = WHITE[::-1]
    for order, hand in enumerate(() if story.timing == "guessed" else story.hands):
        half = bar[middle:] if order % 2 else bar[:middle]  # by turns, so that a dead heat shows both
        half[:, x(hand.t) - 4 : x(hand.t) + 4] = seat_colour(hand.name, seats)[::-1]
