"""Films somebody teaching a deck: the cards in order, each laid on the last."""

from collections.abc import Sequence
from pathlib import Path

from datasets.art.face import Deck
from datasets.art.stock import Stock
from datasets.art.tables import table_top
from datasets.rng import Rng
from datasets.simulator.camera import Camera
from datasets.simulator.film import Film
from datasets.simulator.habits import Habits
from datasets.simulator.stage import Stage
from referee.video.clips import ClipWriter

SECONDS_A_CARD = 2.2
CAMERA = Camera(960, 720, fps=10, card_width=150)


def film_lesson(path: Path, deck: Deck, names: Sequence[str], stock: Stock, camera: Camera = CAMERA) -> float:
    """Returns the clip's length in seconds."""
    rng = Rng("lesson")
    stage, t = Stage(rng, ["Ann"], Habits(looseness=0.15)), 1.0
    for name in names:
        t = stage.flip("Ann", name, t, travel=0.45) + SECONDS_A_CARD
        for buried in stage.pile[:-6]:
            buried.until = min(buried.until, t - SECONDS_A_CARD)
    film = Film(rng, stage, camera, table_top(rng, stock.tables), deck, [stock.person(rng)])
    with ClipWriter(path, fps=camera.fps, preset="ultrafast") as clip:
        for frame in range(round(t * camera.fps)):
            clip.add(film.picture(frame / camera.fps))
    return t
