"""The words beside a replay: the verdict, the cards, the order of the hands and the margin."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from referee.replay.lettering import write
from referee.replay.palette import MIST, NIGHT, OUTCOMES, SLATE, WHITE, seat_colour
from referee.replay.sprites import card_face, rounded, tag
from referee.replay.story import Seats, Story, offset_text

MARGIN_PX = 26
CARD_PX, CARD_GAP_PX = 52, 9
TOP_CARDS = 4  # enough for a run or a hoagie; the pile's first card is shown too, for top-bottom


def panel(story: Story, seats: Seats, size: tuple[int, int]) -> Image.Image:
    image = Image.new("RGB", size, NIGHT)
    draw, left, right = ImageDraw.Draw(image), MARGIN_PX, size[0] - MARGIN_PX
    draw_verdict(image, story, left, 24, right - left)
    write(draw, (left, 170), "THE PILE", 13, MIST, bold=True)
    draw_cards(image, story.cards, left, 186)
    write(draw, (left, 302), "THE HANDS", 13, MIST, bold=True)
    bottom = size[1] - (84 if story.margin_text else 16)
    step = min(36, (bottom - 316) // len(story.landings))
    letters = min(20, step - 2)
    for row, (name, t) in enumerate(story.landings):
        y = 316 + step * row + step // 2
        dot = rounded(12, 12, 6, seat_colour(name, seats))
        image.paste(dot, (left, y - 6), dot)
        won = row == 0 and story.outcome == "good"
        write(draw, (left + 22, y), name, letters, WHITE, room=right - left - 120, bold=won)
        when = "first" if won else offset_text(t - story.landings[0][1])
        write(draw, (right, y), when, letters, WHITE if won else MIST, anchor="rm", bold=won)
    if story.margin_text:
        draw.line((left, bottom + 8, right, bottom + 8), SLATE, 2)
        write(draw, (left, bottom + 45), "MARGIN", 13, MIST, bold=True)
        write(draw, (right, bottom + 45), story.margin_text, 32, OUTCOMES[story.outcome][1], anchor="rm", bold=True)
    return image


def draw_verdict(image: Image.Image, story: Story, left: int, top: int, room: int) -> None:
    draw, badge = ImageDraw.Draw(image), tag(*OUTCOMES[story.outcome], size=15)
    image.paste(badge, (left, top), badge)
    write(draw, (left, top + 56), story.headline, 32, WHITE, room=room, bold=True)
    write(draw, (left, top + 93), story.detail, 20, MIST, room=room)


def draw_cards(image: Image.Image, cards: Sequence[str], left: int, top: int) -> None:
    draw = ImageDraw.Draw(image)
    skipped = len(cards) > TOP_CARDS + 1
    shown = [cards[0], *cards[-TOP_CARDS:]] if skipped else cards
    for place, card in enumerate(shown):
        face = card_face(card, CARD_PX)
        x = left + place * (CARD_PX + CARD_GAP_PX) + (12 if skipped and place else 0)
        image.paste(face, (x, top), face)
        caption = "top" if place == len(shown) - 1 else "" if place else "bottom"
        write(draw, (x + CARD_PX / 2, top + face.height + 12), caption, 13, MIST, anchor="mm")
    if skipped:
        write(draw, (left + CARD_PX + 11, top + 32), "…", 18, MIST, anchor="mm")
