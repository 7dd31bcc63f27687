"""The examples on the pages about rules and scripting are true."""

import re
from pathlib import Path

from click.testing import CliRunner

from referee.cli import main
from referee.rules import events
from referee.rules.house import COMBINATIONS, KEYS, PRESETS
from referee.rulesfile import load_rules
from referee.table import load_table

DOCS = Path(__file__).parent.parent / "docs"
RULES, SCRIPTING = ((DOCS / name).read_text(encoding="utf-8") for name in ("rules.md", "scripting.md"))


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_the_python_example_runs():
    names = {}
    exec(example(SCRIPTING, "python"), names)
    assert len(names["game"].steps) == 2


def test_judge_prints_what_is_shown():
    command, _, shown = example(SCRIPTING, "console").partition("\n")
    typed, arguments = re.fullmatch(r"\$ printf '(.*)' \| referee (.*)", command).groups()
    assert CliRunner().invoke(main, arguments, input=typed.replace("\\n", "\n")).stdout == shown


def test_the_example_files_load(tmp_path):
    (tmp_path / "rules.toml").write_text(example(RULES, "toml"))
    (tmp_path / "table.toml").write_text(example(SCRIPTING, "toml"))
    assert (load_rules(tmp_path / "rules.toml").penalty, load_table(tmp_path / "table.toml").deck) == (2, "nordic")


def test_every_rule_and_event_is_described():
    assert [name for name in (*KEYS, *COMBINATIONS, *PRESETS) if f"`{name}`" not in RULES] == []
    assert [kind.type for kind in events.Event.__subclasses__() if f"`{kind.type}`" not in SCRIPTING] == []
