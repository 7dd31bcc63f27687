import random

import numpy as np
import pytest
from PIL import Image

from referee.errors import UnusableInput
from referee.video import photos
from referee.video.photos import read_photo
from tests.video.footage import is_red, picture

PHOTO = Image.fromarray(picture(0)[:, :, ::-1])


@pytest.mark.parametrize("name", ["mes cartes é.jpg", "カード.png", "a.webp", "a.tiff", "a.bmp"])
def test_common_formats_under_any_name(tmp_path, name):
    PHOTO.save(tmp_path / name)
    assert is_red(read_photo(tmp_path / name)[5, 5])


def test_exif_rotation_is_applied(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    PHOTO.save(tmp_path / "a.jpg", exif=exif)
    upright = read_photo(tmp_path / "a.jpg")
    assert upright.shape == (96, 64, 3)
    assert is_red(upright[5, -5])


@pytest.mark.parametrize(
    ("image", "name", "grey"),
    [
        (Image.new("L", (8, 8), 77), "a.png", 77),
        (Image.new("I;16", (8, 8), 77 * 257), "a.png", 77),
        (Image.new("RGBA", (8, 8), (255, 0, 0, 0)), "a.png", 96),
        (Image.new("LA", (8, 8), (77, 255)), "a.png", 77),
        (Image.new("CMYK", (8, 8), (0, 0, 0, 178)), "a.jpg", 77),
    ],
)
def test_every_kind_of_pixel_becomes_colour(tmp_path, image, name, grey):
    image.save(tmp_path / name)
    assert np.array_equal(read_photo(tmp_path / name), np.full((8, 8, 3), grey))


def test_what_cannot_be_read_gets_its_cause(tmp_path, monkeypatch):
    PHOTO.save(tmp_path / "whole.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "whole.png").read_bytes()[:100])
    (tmp_path / "text.jpg").write_text("7H")
    (tmp_path / "a.heic").write_text("7H")
    causes = {"cut.png": "cut short", "text.jpg": "not a photo", "a.heic": "JPEG", "no.jpg": "no.jpg", "": "not a file"}
    for name, cause in causes.items():
        with pytest.raises(UnusableInput, match=cause):
            read_photo(tmp_path / name)
    monkeypatch.setattr(photos, "MAX_PIXELS", 1000)
    with pytest.raises(UnusableInput, match="too large"):
        read_photo(tmp_path / "whole.png")


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_damage_anywhere_gives_a_picture_or_a_message(tmp_path, name):
    PHOTO.save(path := tmp_path / name)
    whole, chance = path.read_bytes(), random.Random(1)
    for _ in range(100):
        broken = bytearray(whole)
        broken[chance.randrange(len(broken))] = chance.randrange(256)
        path.write_bytes(broken)
        try:
            assert read_photo(path).shape[2] == 3
        except UnusableInput as error:
            assert name in str(error)
