"""Packing art for another machine. It needs the `train` extra."""

import importlib.util
import json
import os

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from datasets.art.lettering import installed_fonts, typeset
from datasets.art.stock import HELD_OUT_DECKS, load_stock
from datasets.rng import Rng
from tests.acting import FELT, deck

pytestmark = pytest.mark.skipif(
    not importlib.util.find_spec("fontTools") and not os.environ.get("REFEREE_TEST_TRAINING"),
    reason="needs the train extra",
)


@pytest.fixture
def art(tmp_path, monkeypatch):
    monkeypatch.setattr("datasets.pack.installed_fonts", lambda: installed_fonts()[:1])
    monkeypatch.setattr("datasets.art.printed.SHEETS", ())
    for part, names in (("decks/mine", ["2S", "7H"]), (f"rendered-decks/{HELD_OUT_DECKS[0]}", ["2S", "QD"])):
        (folder := tmp_path / "art" / part).mkdir(parents=True)
        for name in names:
            cv2.imwrite(str(folder / f"{name}.jpg"), deck()[name].sprite.level(0)[..., :3])
    (folder / "labels.jsonl").write_text("".join(json.dumps({"file": f"{n}.jpg", "card": n}) + "\n" for n in names))
    (tmp_path / "art/tables").mkdir()
    cv2.imwrite(str(tmp_path / "art/tables/felt.jpg"), FELT)
    return tmp_path / "art"


def packed(art):
    from datasets.pack import main

    return CliRunner().invoke(main, [str(art), str(art.with_name("small"))], catch_exceptions=False)


def test_packed_art_holds_the_same_cards_and_keeps_the_held_out_decks_out(art):
    assert packed(art).exit_code == 0
    whole, small = load_stock(art), load_stock(art.with_name("small"))
    assert (len(small.photographed), len(small.rendered), len(small.tables)) == (1, 0, 1)
    before, after = (stock.photographed[0].deck["7H"].sprite.level(0).astype(int) for stock in (whole, small))
    assert np.abs(before - after).mean() < 3
    assert list(load_stock(art.with_name("small"), held_out=True).rendered[0].deck) == ["2S", "QD"]


@pytest.mark.skipif(not installed_fonts(), reason="needs a font")
def test_a_packed_font_prints_as_the_installed_one(art):
    packed(art)
    fonts = load_stock(art.with_name("small")).fonts
    assert [font.name for font in fonts] == [installed_fonts()[0].name]
    before, after = (cv2.resize(typeset(Rng(0), each)("Q"), (16, 16)) for each in (installed_fonts()[:1], fonts))
    assert np.corrcoef(before.ravel(), after.ravel())[0, 1] > 0.85


@pytest.mark.parametrize(
    ("line", "complaint"), [("{", "can't be packed"), ('{"file": "../../tables/felt.jpg"}', "outside its folder")]
)
def test_broken_labels_are_refused(art, line, complaint):
    next(art.rglob("labels.jsonl")).write_text(line)
    refusal = packed(art)
    assert refusal.exit_code == 2
    assert complaint in refusal.stderr


def test_a_folder_that_holds_something_is_not_packed_into(art):
    packed(art)
    assert "is not empty" in packed(art).stderr
