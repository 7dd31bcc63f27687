"""Packs an art folder into a small one, which --art and --photos take, to train on another machine.

It adds this machine's fonts and Debian's decks, so that the other machine needs neither. There, repeat a command such
as this one until the network is finished, and keep only runs/*.pt between its pieces:

\b
python -m datasets.train card_classifier --art OUT --tune models --rounds 2000
    --piece 8 --device cuda --bf16 --workers 12 --reuse 30 --batches 12

A GPU learns far faster than a core draws scenes, so it needs --workers (not on Windows) and --reuse, whose examples
take up to 2 GB, or 18 % of the GPU's memory. Training imports neither PyAV nor Ultralytics.
"""

import json
import logging
import tempfile
from pathlib import Path

import click
import cv2
from fontTools import subset

from datasets.art.lettering import LETTERS, fonts_in, installed_fonts
from datasets.art.printed import pictures_in, sheet_files
from datasets.art.stock import check_art
from referee.errors import UnusableInput
from referee.files.atomic import save_bytes
from referee.video.photos import read_photo

QUALITY = {"decks": 72, "rendered-decks": 55, "real-hands": 72, "tables": 75, "photos": 75, "sheets": 70}
"""WebP's quality for the pictures in each folder."""
LABELLED = ("rendered-decks/*", "real-hands/*", "photos")
TABLE_SIZE = 512
"""Scenes use no more of a table top than so many pixels each way."""


def pack(art: Path, out: Path) -> None:
    check_art(art)
    if out.exists() and any(out.iterdir()):
        raise UnusableInput(f"{out} is not empty")
    for folder in (*art.glob("decks/*/"), art / "tables"):
        for path in pictures_in(folder):
            _pack_picture(path, out / path.relative_to(art), path.relative_to(art).parts[0])
    for labels in (path for pattern in LABELLED for path in art.glob(f"{pattern}/labels.jsonl")):
        try:
            _pack_labelled(labels, out / labels.relative_to(art), labels.relative_to(art).parts[0])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise UnusableInput(f"{labels} can't be packed: {error!r}") from error
    for path in (*art.glob("*/*/NOTICE.txt"), *art.glob("hands/*.*")):
        save_bytes(out / path.relative_to(art), path.read_bytes())
    with tempfile.TemporaryDirectory() as cache:
        for sheet in sheet_files(art, Path(cache)):
            _pack_picture(sheet, out / "sheets" / sheet.name, "sheets")
    for font in [*fonts_in(art / "fonts"), *installed_fonts()]:
        _pack_font(font, out / "fonts" / font.name)


def _pack_picture(source: Path, target: Path, kind: str) -> None:
    picture = read_photo(source)
    if kind == "tables":
        picture = cv2.resize(picture, (TABLE_SIZE, TABLE_SIZE), interpolation=cv2.INTER_AREA)
    coded = cv2.imencode(".webp", picture, [cv2.IMWRITE_WEBP_QUALITY, QUALITY[kind]])[1]
    save_bytes(target.with_suffix(".webp"), coded.tobytes())


def _pack_labelled(labels: Path, target: Path, kind: str) -> None:
    """Frames of hands that have no mask are left out, since no scene uses them."""
    rows = [json.loads(line) for line in labels.read_text("utf-8").splitlines() if line.strip()]
    rows = [row for row in rows if kind != "real-hands" or "mask" in row]
    for row in rows:
        if not all(
            (labels.parent / row[key]).resolve().is_relative_to(labels.parent.resolve())
            for key in row.keys() & {"file", "mask"}
        ):
            raise UnusableInput(f"{labels} names a file outside its folder: {row['file']}")
        _pack_picture(labels.parent / row["file"], target.parent / row["file"], kind)
        row["file"] = Path(row["file"]).with_suffix(".webp").as_posix()
        if "mask" in row:
            save_bytes(target.parent / row["mask"], (labels.parent / row["mask"]).read_bytes())
        for hand in row.get("hands", ()):
            hand.pop("polygon", None)
    if rows:
        save_bytes(target, "".join(json.dumps(row) + "\n" for row in rows).encode())


def _pack_font(source: Path, target: Path) -> None:
    """Keeps only the letters that cards print."""
    options = subset.Options(layout_features=[], hinting=False, name_IDs=["*"], notdef_outline=True)
    font, subsetter = subset.load_font(source, options), subset.Subsetter(options)
    subsetter.populate(text=LETTERS)
    subsetter.subset(font)
    target.parent.mkdir(parents=True, exist_ok=True)
    subset.save_font(font, target, options)


@click.command(help=__doc__)
@click.argument("art", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
def main(art: Path, out: Path) -> None:
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # It warns of every table that it drops.
    try:
        pack(art, out)
    except UnusableInput as error:
        click.echo(f"pack: {error}", err=True)
        raise SystemExit(2) from error
    click.echo(f"{out}: {sum(path.stat().st_size for path in out.rglob('*') if path.is_file()) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
