import numpy as np
import pytest

from datasets.art.ink import plain
from datasets.art.unusual import BlackMaker, LowVisionMaker
from datasets.rng import Rng
from datasets.scenes.shadows import coloured_shadow


def printing(face):
    return face.sprite.level(0)[..., :3].astype(int)


@pytest.mark.parametrize("seed", range(4))
def test_a_black_card_is_dark_and_its_index_is_brighter(seed):
    face = BlackMaker(Rng(seed)).face("8", "S")
    x, y = map(round, face.corners[0].suit_at)
    assert np.median(printing(face)) < 90
    assert printing(face)[y, x].max() > 110


@pytest.mark.parametrize("layout", ["under", "beside", "middle"])
def test_low_vision_cards_of_a_suit_differ_only_in_their_indices(layout):
    maker = LowVisionMaker(Rng(layout), layout=layout)
    maker.worn, maker.small_indices = False, []
    two, nine = maker.face("2", "H"), maker.face("9", "H")
    differs = np.abs(printing(two) - printing(nine)).max(axis=2) > 40
    assert differs.sum() > 500
    for corner in nine.corners:
        (x, y), (wide, tall) = corner.rank_at, corner.rank_size
        differs[
            max(0, int(y - tall / 2) - 2) : int(y + tall / 2) + 3, max(0, int(x - wide / 2) - 2) : int(x + wide / 2) + 3
        ] = False
    assert not differs.any()


def test_a_coloured_shadow_darkens_a_part_of_the_picture_and_is_mostly_orange():
    rng, white = Rng("shadows"), plain(64, 64, (240, 240, 240))
    pictures = np.stack([coloured_shadow(white, rng) for _ in range(40)]).astype(int)
    assert pictures.max() == 240
    assert 0.25 < (pictures.sum(axis=3) < 700).mean() < 0.75
    blue, green, red = pictures.mean(axis=(0, 1, 2))
    assert blue < green < red
