"""The manual's examples are true, its links lead somewhere, and it leaves out no flag, rule or event."""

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
    (tmp_path / "own.toml").write_text(example(RULES.partition("### Your own")[2], "toml"))
    assert [own.name for own in load_rules(tmp_path / "own.toml").combination] == ["Emergency", "Thirteen", "Even ten"]


def test_every_rule_and_event_is_described():
    assert [name for name in (*KEYS, *COMBINATIONS, *PRESETS) if f"`{name}`" not in RULES] == []
    assert [kind.type for kind in events.Event.__subclasses__() if f"`{kind.type}`" not in SCRIPTING] == []


def test_every_command_and_flag_is_described():
    commands = [main.get_command(None, name) for name in main.list_commands(None)]
    words = [f"referee {command.name}" for command in commands]
    words += [flag.opts[0] for command in commands for flag in command.params if flag.opts[0].startswith("--")]
    assert [word for word in words if word not in SCRIPTING] == []


def test_every_link_between_the_pages_leads_to_a_heading_or_a_file():
    def headings(page):
        titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]

    broken = []
    for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")):
        for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / file if file else page
            if not target.exists() or (heading and heading not in headings(target)):
                broken.append(f"{page.name}: {file}#{heading}")
    assert broken == []
