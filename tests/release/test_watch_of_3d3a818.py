"""`model-3d3a818/` is a model folder as that release's `python -m datasets.fit` wrote it. It is never edited."""

from pathlib import Path

from click.testing import CliRunner

from referee.cli import main
from tests.release.released import CLIP, parsed


def test_its_watch_plays_as_the_bundled_one_does_and_says_that_the_bundled_one_helps():
    def played(*flags):
        result = CliRunner().invoke(main, ["play", "--table", "clip.table.toml", *flags, *CLIP], catch_exceptions=False)
        return [event["card"] for event in parsed(result.stdout) if event["type"] == "flip"], result.stderr

    flips, said = played("--model", str(Path(__file__).with_name("model-3d3a818")))
    assert flips == played()[0] != []
    assert "bundled" in said
