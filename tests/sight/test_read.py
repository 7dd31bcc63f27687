import json

import cv2
import pytest
from click.testing import CliRunner

from datasets.art.face import CENTRE
from datasets.scenes.canvas import Canvas, placed
from referee.cli import main
from referee.sight.network import SHIPPED
from tests.acting import FELT, deck, maker


def photo(path, names, scale=0.6, faces=None):
    canvas = Canvas(cv2.resize(FELT, (round(1100 * scale), round(400 * scale))))
    for place, name in enumerate(names):
        at = complex(190 + 360 * place, 200) * scale
        canvas.lay((faces or deck())[name].sprite, placed(CENTRE, at, 0.5 + 2 * place, scale))
    path.write_bytes(cv2.imencode(".png", canvas.picture)[1].tobytes())
    return str(path)


def read(*arguments):
    return CliRunner().invoke(main, ["read", *map(str, arguments)])


@pytest.mark.parametrize("scale", [0.4, 1, 3])
def test_each_card_is_named_once_at_any_size_and_angle(tmp_path, scale):
    file = photo(tmp_path / "trois cartes é.png", ["10H", "6S", "9D"], scale)
    answer = json.loads(read("--json", file).stdout)
    assert answer["file"] == file
    assert sorted(card["card"] for card in answer["cards"]) == ["10H", "6S", "9D"]
    assert all(0.6 <= card["confidence"] <= 1 for card in answer["cards"])


def test_a_card_with_no_index_that_the_index_detector_knows_is_named_by_its_face(tmp_path):
    file = photo(tmp_path / "a.png", ["8D", "3S"], faces=maker(jumbo=True, beside=True).deck())
    assert sorted(card["card"] for card in json.loads(read("--json", file).stdout)["cards"]) == ["3S", "8D"]
    assert read(file, "--draw", tmp_path / "drawn").exit_code == 0


def test_a_bare_table_has_no_cards(tmp_path):
    assert read(photo(tmp_path / "bare.png", [])).stdout.endswith(": no cards\n")


def test_drawings_never_overwrite_each_other(tmp_path):
    file = photo(tmp_path / "a.png", ["QC"])
    assert read(file, file, "--draw", tmp_path / "drawn").exit_code == 0
    drawings = sorted((tmp_path / "drawn").iterdir())
    assert [path.name for path in drawings] == ["a.cards-2.jpg", "a.cards.jpg"]
    assert (cv2.absdiff(cv2.imread(str(drawings[0])), cv2.imread(file)) > 80).sum() > 200


def test_a_broken_photo_is_named_and_the_others_are_still_read(tmp_path):
    (tmp_path / "notes.jpg").write_text("no picture")
    result = read(tmp_path / "notes.jpg", photo(tmp_path / "a.png", ["AS"]))
    assert result.exit_code == 2
    assert "notes.jpg" in result.stderr
    assert result.stdout.endswith(": AS\n")


@pytest.mark.parametrize(
    ("index_detector", "complaint"),
    [
        (None, "is no model folder"),
        (b"junk", "can't be loaded"),
        ("segmenter", "is no index_detector for this referee"),
    ],
)
def test_a_wrong_model_is_refused(tmp_path, index_detector, complaint):
    if index_detector:
        content = (
            index_detector if isinstance(index_detector, bytes) else (SHIPPED / f"{index_detector}.onnx").read_bytes()
        )
        (tmp_path / "index_detector.onnx").write_bytes(content)
    result = read(photo(tmp_path / "a.png", ["AS"]), "--model", tmp_path)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert complaint in result.stderr
