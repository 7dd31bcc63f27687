"""The deciding frames of a scramble, side by side."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from referee.files.atomic import replacing
from referee.replay.lettering import write
from referee.replay.palette import MIST, NIGHT, OUTCOMES, WHITE
from referee.replay.panel import MARGIN_PX, draw_cards, draw_verdict
from referee.replay.shot import shot, view_around
from referee.replay.sprites import rounded
from referee.replay.story import Seats, Story, offset_text
from referee.video.ring import Kept

FRAMES = 4
SHOT_PX, GAP_PX = 380, 12
HEAD_PX, FOOT_PX = 160, 84
SETTLED_S = 0.12  # after the second hand, when it shows which lies on top
VIEW_MARGIN = 1.05


def deciding_frames(frames: Sequence[Kept], story: Story) -> list[Kept]:
    """The last frame with no hand down, the first with one, the first with two, and the hands at rest."""

    def first_from(t: float) -> int:
        return next((i for i, kept in enumerate(frames) if kept.t >= t), len(frames) - 1)

    landed = first_from(story.first)
    chosen = {max(0, landed - 1), landed, first_from(story.second), first_from(story.second + SETTLED_S)}
    spare = sorted(set(range(len(frames))) - chosen, key=lambda i: abs(frames[i].t - story.first))
    return [frames[i] for i in sorted([*chosen, *spare][:FRAMES])]


def photo_finish(frames: Sequence[Kept], story: Story, seats: Seats) -> Image.Image:
    width = 2 * MARGIN_PX + FRAMES * (SHOT_PX + GAP_PX) - GAP_PX
    image = Image.new("RGB", (width, HEAD_PX + SHOT_PX + FOOT_PX), NIGHT)
    draw, size, right = ImageDraw.Draw(image), (SHOT_PX, SHOT_PX), width - MARGIN_PX
    third = MARGIN_PX + 2 * (SHOT_PX + GAP_PX)
    draw_verdict(image, story, MARGIN_PX, 24, third - 2 * MARGIN_PX)
    write(draw, (third, 34), "THE PILE", 13, MIST, bold=True)
    draw_cards(image, story.cards, third, 50)
    if story.margin_text:
        write(draw, (right, 34), "MARGIN", 13, MIST, anchor="rm", bold=True)
        write(draw, (right, 84), story.margin_text, 48, OUTCOMES[story.outcome][1], anchor="rm", bold=True)
    view, corners = view_around(frames[0], size, VIEW_MARGIN), rounded(*size, 12, WHITE)
    for place, kept in enumerate(deciding_frames(frames, story)):
        left, below = MARGIN_PX + place * (SHOT_PX + GAP_PX), HEAD_PX + SHOT_PX
        image.paste(Image.fromarray(shot(kept, size, view, seats)[:, :, ::-1]), (left, HEAD_PX), corners)
        write(draw, (left + 2, below + 26), offset_text(kept.t - story.first), 22, WHITE, bold=True)
        write(draw, (left + 2, below + 54), _who_is_down(story, kept.t), 18, MIST, room=SHOT_PX - 8)
    return image


def write_photo_finish(path: Path, frames: Sequence[Kept], story: Story, seats: Seats) -> None:
    with replacing(path) as draft:
        photo_finish(frames, story, seats).save(draft, "JPEG", quality=88, subsampling=0)


def _who_is_down(story: Story, now: float) -> str:
    down = [name for name, t in story.landings if t <= now]
    if not down:
        return "No hand is down"
    if story.outcome == "too_close" and len(down) == 1:
        return "The hands are landing"  # naming one would be the guess that the verdict declines
    return f"{down[0]} is down" if len(down) == 1 else f"{', '.join(down[:-1])} and {down[-1]} are down"
