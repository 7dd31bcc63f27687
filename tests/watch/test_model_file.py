"""A `watch.npz` of another version serves as far as it can, and never fails in mid-game."""

import numpy as np
import pytest

from referee.errors import UnusableInput
from referee.sight.network import SHIPPED
from referee.watch.loading import Models
from referee.watch.model import VERSION
from referee.watch.questions import Question
from tests.heard import Heard


def stored(folder, change):
    """The shipped file with other biases, so that its weights can be told from the shipped ones."""
    with np.load(SHIPPED / "watch.npz") as shipped:
        arrays = {name: shipped[name] + 1 if name.endswith("output_bias") else shipped[name] for name in shipped}
    np.savez(folder / "watch.npz", **change(arrays))
    return folder


@pytest.fixture
def heard():
    return Heard()


def replaced(folder, heard):
    own, shipped = Models(folder, notify=heard).watch.weights, Models().watch.weights
    return {each for each in Question if (own[each].output_bias == shipped[each].output_bias).all()}


def test_a_file_of_this_version_is_used_whole_and_without_a_word(tmp_path, heard):
    assert (replaced(stored(tmp_path, dict), heard), heard.text) == (set(), "")


def test_one_with_no_version_keeps_all_but_its_questions_about_hands(tmp_path, heard):
    folder = stored(tmp_path, lambda arrays: {name: each for name, each in arrays.items() if name != "version"})
    assert replaced(folder, heard) == {Question.PURPOSE, Question.OWNER, Question.ORDER}
    assert "purpose, owner, order, so the bundled model does" in heard.text


def test_a_question_that_is_missing_or_wants_a_dropped_feature_is_taken_from_the_bundled_model(tmp_path, heard):
    def change(arrays):
        arrays["rank.features"] = np.array(["long gone", *arrays["rank.features"][1:]])
        return {name: each for name, each in arrays.items() if not name.startswith("suit.")}

    assert replaced(stored(tmp_path, change), heard) == {Question.RANK, Question.SUIT}
    assert "rank, suit" in heard.text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda arrays: arrays | {"version": VERSION + 1}, "later version"),
        (lambda _: {"a": 1}, "no model of the watch"),
    ],
)
def test_a_later_file_and_a_strange_one_are_refused(tmp_path, change, cause):
    with pytest.raises(UnusableInput, match=cause):
        _ = Models(stored(tmp_path, change)).watch
