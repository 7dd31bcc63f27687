"""The touch network learns from a pack. It needs the `train` extra."""

import re

import pytest

from referee.packs.archive import write_pack
from referee.sight.network import SHIPPED
from referee.sight.touch import TouchNetwork
from tests.datasets.test_training import pytestmark
from tests.packs.saving import DRILL, MISTAKE, save

__all__ = ["pytestmark"]


def windows(*truth):
    from datasets.training.real_episodes import windows_of

    return [(round(each.start, 2), round(each.end, 2), each.struck) for each in windows_of(truth)]


def test_a_prompt_that_was_answered_labels_its_window():
    assert windows(*DRILL) == [(0.3, 1.4, False), (3.4, 4.56, True)]


def test_a_mistake_labels_its_slaps_and_the_time_between_unless_it_is_in_doubt():
    about, cancelled = MISTAKE[0] | {"seconds": 10}, {"type": "slap", "verdict": "bad", "fine": "cancelled", "t": 8}
    assert windows(about, *MISTAKE[1:], cancelled) == [
        (2.26, 5.26, True),
        (0.3, 2.26, False),
        (5.49, 6.5, False),
        (9.5, 10, False),
    ]
    assert windows(about | {"flips_only": True}, *MISTAKE[1:4])[0] == (2.26, 5.26, True)
    assert windows({"type": "about", "seconds": 10, "flips_only": True}, *MISTAKE[1:4]) == []


def test_the_network_learns_that_what_it_took_for_a_slap_was_a_fake(tmp_path, capsys):
    from datasets.train import main

    fake = save(tmp_path / "drill.mp4", (*DRILL[:2], DRILL[3] | {"act": "fake", "t": 3.0}))
    with (tmp_path / "pack.zip").open("wb") as file:
        write_pack([fake], file)
    flags = f"--rounds 6 --scenes 8 --shards 1 --without depth --rate 0.01 --work {tmp_path} --out {tmp_path}/model"
    with pytest.raises(SystemExit, match="0"):
        main(["touch", "--tune", str(SHIPPED), "--pack", str(tmp_path / "pack.zip"), *flags.split()])
    before, after = map(float, re.findall(r"real episodes: loss ([\d.]+)", capsys.readouterr().out))
    assert after < 0.7 * before
    assert (tmp_path / "model/touch.onnx").is_file()
    TouchNetwork(tmp_path / "model")
