import pytest

from referee.errors import UnusableInput
from referee.files.folders import agreement_file, settings_file
from referee.files.settings import load_settings
from referee.game.agreement import load_agreement


def test_a_setting_may_be_typed_in_any_letter_case():
    settings_file().write_text("Keep-Clips-MB = 5")
    assert load_settings().keep_clips_mb == 5


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("\nkeep_clips_mb = -1", "line 2: keep_clips_mb must be a whole number from 0 up, not -1"),
        ('keep_clips_mb = "5"', "not the text '5'"),
        ("keep_clips = 5", "line 1: unknown setting 'keep_clips'; did you mean 'keep_clips_mb'"),
    ],
)
def test_a_fault_in_the_settings_is_named(text, complaint):
    settings_file().write_text(text)
    with pytest.raises(UnusableInput, match=complaint):
        load_settings()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("hints = 1", "line 1: hints must be true or false, not 1"),
        ('rules = "kids"', "line 1: rules must be a heading with rules, not the text 'kids'"),
        ("[rules]\npenalty = 100", "line 2: penalty must be a whole number from 0 to 99"),
        ('[rules]\npenalty = "two"\nhover = "penalty"', "line 2 or 3: penalty must be"),
    ],
)
def test_a_fault_in_the_agreement_is_named(text, complaint):
    agreement_file().write_text(text)
    with pytest.raises(UnusableInput, match=complaint):
        load_agreement()
