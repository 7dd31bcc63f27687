"""Names the cards in photo files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from referee.errors import UnusableInput
from referee.sight.drawing import save_drawing
from referee.sight.photo import SeenCard
from referee.video.photos import read_photo
from referee.watch.loading import Models


def read_photos(
    images: Iterable[str], models: Models, draw: Path | None = None
) -> Iterator[tuple[str, list[SeenCard] | UnusableInput]]:
    """Each photo with its cards, or with why it can't be used. `draw` gets each with what was found drawn on it."""
    reader = models.photo_reader()
    for image in images:
        try:
            picture = read_photo(Path(image))
        except UnusableInput as error:
            yield image, error
            continue
        seen = reader.cards_in(picture)
        yield image, seen
        if draw:
            save_drawing(picture, seen, draw, Path(image).stem)
