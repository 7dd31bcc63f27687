"""The letters of an index: from the system's fonts, or stroked as card makers draw them."""

import re
import string
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
from PIL import ImageDraw, ImageFont

from datasets.art.ink import Ink, trimmed
from datasets.rng import Rng

Lettering = Callable[[str], Ink]

HEIGHT = 96
LETTERS = string.ascii_letters + string.digits + "$Д"
"""All that a drawn card prints in a font."""
FONT_FOLDERS = ("/usr/share/fonts", "/usr/share/texmf/fonts", "/System/Library/Fonts", "C:/Windows/Fonts")
# Symbol fonts draw other things for letters, and hairlines vanish at the size of an index.
UNFIT_FONTS = re.compile(
    r"ital|obli|Ita\b|I\.otf|_K\.|thin|hair|extralight|symbol|D05|ding|emoji|math|initial|Z003|chorus|noto|mdl2|icon",
    re.IGNORECASE,
)

# Strokes in a unit box. "|" lifts the pen, "~" rounds a corner, and a stroke that starts with "+" is a serif.
BOWL = ".5,0 ~1,0 ~1,1 ~0,1 ~0,0 .5,0"
STROKES = {
    "A": ["0,1 .5,0 1,1|.17,.7 .83,.7|+-.15,1 .22,1|+.78,1 1.15,1", "0,1 .42,0 .58,0 1,1|.15,.66 .85,.66"],
    "2": [
        "0,.27 ~0,0 ~1,0 ~1,.45 ~0,.62 0,1 1,1|+1,1 1,.82",
        "0,.25 ~0,0 ~1,0 ~1,.42 0,1 1,1|+1,1 1,.85",
    ],
    "3": [
        "0,0 1,0 .4,.4 ~1,.4 ~1,1 ~0,1 0,.76|+0,0 0,.17",
        "0,0 .95,0 .35,.38 ~1,.38 ~1,1 ~0,1 0,.82|+0,0 0,.14",
        "0,.22 ~0,0 ~.95,0 ~.95,.46 .35,.46|.35,.46 ~1,.46 ~1,1 ~0,1 0,.76",
    ],
    "4": [".75,1 .75,0 -.05,.7 1.05,.7|+.5,1 1,1", ".72,1 .72,0 -.05,.64 1.08,.64|+.45,1 1,1"],
    "5": [
        ".95,0 .05,0 .05,.46|.05,.46 ~.3,.36 ~1,.36 ~1,1 ~0,1 0,.78",
        ".92,0 .15,0 .05,.42|.05,.4 ~1,.33 ~1,1 ~0,1 0,.82",
    ],
    "6": [
        ".95,.17 ~.9,0 ~0,0 ~0,1 ~1,1 ~1,.4 ~0,.4 0,.7",
        ".75,0 ~0,.05 ~0,1 ~1,1 ~1,.39 ~0,.39 0,.7",
    ],
    "7": ["0,0 1,0 ~.45,.55 .38,1|+0,0 0,.18", "0,0 1,0 .3,1|+0,0 0,.16", "0,0 1,0 .4,1|+0,0 0,.18|+.15,1 .65,1"],
    "8": [".5,0 ~.94,0 ~.94,.45 ~.06,.45 ~.06,0 .5,0|.5,.45 ~1,.45 ~1,1 ~0,1 ~0,.45 .5,.45"],
    "9": [
        ".05,.83 ~.1,1 ~1,1 ~1,0 ~0,0 ~0,.6 ~1,.6 1,.3",
        ".25,1 ~1,.95 ~1,0 ~0,0 ~0,.61 ~1,.61 1,.3",
    ],
    "10": [
        "-.1,0 -.1,1|.75,0 ~1.15,0 ~1.15,1 ~.35,1 ~.35,0 .75,0",
        "-.35,.14 -.1,0 -.1,1|+-.32,1 .12,1|.8,0 ~1.2,0 ~1.2,1 ~.4,1 ~.4,0 .8,0",
    ],
    "J": [".8,0 ~.8,1 ~0,1 0,.7|+.5,0 1.08,0", ".78,0 ~.78,1 ~0,1 0,.76|.4,0 1.1,0"],
    "Q": [
        BOWL + "|.45,.72 1.12,1.06",
        BOWL + "|-.12,.7 ~.5,.62 ~.75,1.05 1.15,1.02",
        BOWL + "|.5,.85 ~.6,1.15 1.05,1.12",
        BOWL + "|.1,.8 ~.55,.6 1.1,1.05",
    ],
    "K": ["0,0 0,1|.92,0 0,.62|.36,.4 1,1|+-.2,0 .25,0|+-.2,1 .25,1|+.65,0 1.12,0|+.7,1 1.2,1"],
}


@cache
def installed_fonts() -> list[Path]:
    return fonts_in(*map(Path, FONT_FOLDERS))


def fonts_in(*folders: Path) -> list[Path]:
    found = (path for folder in folders for path in folder.rglob("*.[ot]tf"))
    return sorted(path for path in found if not UNFIT_FONTS.search(path.name))


def typeset(rng: Rng, fonts: Sequence[Path] = ()) -> Lettering:
    """Letters in one of those fonts, or else in an installed one."""
    fonts = fonts or installed_fonts()
    which = rng.random()  # one throw however many fonts there are, so that later throws agree
    font = ImageFont.truetype(fonts[int(which * len(fonts))], HEIGHT) if fonts else ImageFont.load_default(HEIGHT)
    weight = rng.choice([0, 0, 0, 1, 1, 2])

    def letters(text: str) -> Ink:
        page = PIL.Image.new("L", (HEIGHT * (len(text) + 1), HEIGHT * 2))
        ImageDraw.Draw(page).text((HEIGHT / 3, HEIGHT / 4), text, 255, font, stroke_width=weight)
        return trimmed(np.asarray(page))

    return letters


def stroked(rng: Rng, fonts: Sequence[Path] = ()) -> Lettering:
    width, nib = HEIGHT * rng.uniform(0.42, 0.7), round(HEIGHT * rng.uniform(0.08, 0.2))
    radius, serifs = width * rng.uniform(0.35, 0.9), rng.chance(0.7)
    others = typeset(rng, fonts)

    def letters(text: str) -> Ink:
        if text not in STROKES:
            return others(text)
        page = np.zeros((HEIGHT * 2, HEIGHT * 2), np.uint8)
        for stroke in rng.choice(STROKES[text]).split("|"):
            if serifs or not stroke.startswith("+"):
                path = _path(stroke.lstrip("+"), width, radius) + HEIGHT / 2
                thickness = round(nib * (0.8 if stroke.startswith("+") else 1))
                cv2.polylines(page, [path.round().astype(np.int32)], False, (255,), thickness, cv2.LINE_AA)
        return trimmed(page)

    return letters


def _path(stroke: str, width: float, radius: float) -> np.ndarray:
    words = stroke.split()
    corners = np.array([[float(part) for part in word.lstrip("~").split(",")] for word in words]) * (width, HEIGHT)
    along = np.linspace(0, 1, 8)[:, None]
    path = []
    for i, word in enumerate(words):
        if not word.startswith("~"):
            path.append(corners[i : i + 1])
            continue
        ends = []
        for j in (i - 1, i + 1):
            side = corners[j] - corners[i]
            most = 0.5 if words[j].startswith("~") else 1
            ends.append(corners[i] + side * min(most, radius / max(1, float(np.hypot(*side)))))
        path.append((1 - along) ** 2 * ends[0] + 2 * along * (1 - along) * corners[i] + along**2 * ends[1])
    return np.vstack(path)
