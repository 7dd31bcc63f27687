"""Text in any script: Roboto for Latin, Greek and Cyrillic, and the system's fonts for the rest."""

import unicodedata
from functools import cache, lru_cache

from PIL import ImageDraw, ImageFont

from referee.files.fonts import ROBOTO
from referee.replay.palette import Colour

SYSTEM_FONTS = (
    *("DejaVuSans-Bold.ttf", "segoeuib.ttf", "Arial Unicode.ttf"),
    *("NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "msyh.ttc", "YuGothB.ttc", "malgun.ttf", "wqy-zenhei.ttc"),
    *("Nirmala.ttc", "Nirmala.ttf", "LeelawUI.ttf", "ebrima.ttf", "DroidSansFallbackFull.ttf", "FreeSerif.ttf"),
    *("seguisym.ttf", "Apple Symbols.ttf"),
)
MAX_LETTERS = 160
SMALLEST_PX = 27  # a phone shows a third of that, so longer text is cut rather than set smaller
LEADING = 1.14
NO_GLYPH = "\U0010fffd"  # in no font, so it draws the font's box for a missing letter


def write(
    draw: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: Colour,
    *,
    room: float = 10_000,
    anchor: str = "lm",
    bold: bool = False,
) -> float:
    """Draws one line, made to fit in `room` pixels. Returns its width."""
    text, font = fitted(text, size, room, bold=bold)
    draw.text(at, text, colour, font, anchor)
    return font.getlength(text)


def write_wrapped(
    draw: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: Colour,
    *,
    room: float,
    bold: bool = False,
) -> None:
    """Draws one line or two, from the left and with their middle at `at`."""
    lines, size = wrapped(text, size, room, bold=bold)
    for row, line in enumerate(lines):
        y = at[1] + (row - (len(lines) - 1) / 2) * size * LEADING
        write(draw, (at[0], y), line, size, colour, room=room, bold=bold)


def wrapped(text: str, size: int, room: float, *, bold: bool = False) -> tuple[list[str], int]:
    """One line if that is nearly as large as wanted, or else two, parted at a colon or evenly. Also their size."""
    font, words = _font(font_for(text, bold), size), text.split()

    def size_for(lines: list[str]) -> int:
        return min(size, int(size * room / max(1, *map(font.getlength, lines))) - 1)

    lines = [" ".join(words)]
    if size_for(lines) < 0.88 * size and len(words) > 1:
        splits = [[" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words))]
        at_colon = [split for split in splits if split[0].endswith(":") and size_for(split) >= 0.8 * size]
        lines = min(at_colon or splits, key=lambda split: max(map(font.getlength, split)))
    return lines, max(SMALLEST_PX, size_for(lines))


def fitted(text: str, size: int, room: float, *, bold: bool = False) -> tuple[str, ImageFont.FreeTypeFont]:
    """Text that is too long is set smaller, and then cut."""
    letters = unicodedata.normalize("NFC", text)[:MAX_LETTERS]
    text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in letters)
    path = font_for(text, bold)
    font = _font(path, size)
    if (length := font.getlength(text)) > room:
        font = _font(path, max(min(size, SMALLEST_PX), int(size * room / length) - 1))
    while len(text) > 1 and font.getlength(text) > room:
        text = text[:-2].rstrip() + "…"
    return text, font


def font_for(text: str, bold: bool = False) -> str:
    """The first font that has every letter, or else the one that has most."""
    best = roboto = str(ROBOTO / f"Roboto-{'Bold' if bold else 'Regular'}.ttf")
    if not (fewest := missing_letters(roboto, text)):
        return roboto
    scripts = sorted({unicodedata.name(c, "?").split()[0].title() for c in text if c.isalpha() and not c.isascii()})
    for path in filter(None, map(_installed, (*SYSTEM_FONTS, *(f"NotoSans{s}-Regular.ttf" for s in scripts)))):
        if (missing := missing_letters(path, text)) < fewest:
            best, fewest = path, missing
        if not fewest:
            break
    return best


def missing_letters(path: str, text: str) -> int:
    return sum(_glyph(path, c) == _glyph(path, NO_GLYPH) for c in text if not c.isascii())


@lru_cache(maxsize=1024)
def _glyph(path: str, letter: str) -> bytes:
    return bytes(_font(path, 16).getmask(letter))


@cache
def _installed(name: str) -> str | None:
    try:
        return str(ImageFont.truetype(name).path)  # Pillow looks through the system's font folders
    except OSError:
        return None


@lru_cache(maxsize=48)
def _font(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)
