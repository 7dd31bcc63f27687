"""Each part knows only of those upstream of it."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "referee"
FILES = {"files", "table", "rulesfile"}
EYES = {"video", "sight", "watch"}
GAME = FILES | {"rules", "game", "video", "voice", "replay", "app"}
MAY_IMPORT = {
    "__init__": set(),
    "errors": set(),
    "rules": set(),
    **dict.fromkeys(FILES, FILES | {"rules"}),
    "video": {"files"},
    "sight": {"video", "files", "rules.cards", "rules.spelling"},
    "watch": {"video", "sight", "table", "rules.cards", "rules.plays", "rules.hint"},
    "calibration": {"video", "sight", "watch", "table", "rules"},
    "voice": {"rules", "files"},
    "replay": {"video", "files"},
    "game": FILES | {"rules"},
    "app": GAME | EYES | {"calibration"},
    "web": GAME | {"calibration"},
    "cli": GAME | EYES | {"calibration", "web"},
    "__main__": {"cli"},
}
PARTS = sorted({path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")})


def imports_of(part):
    for path in [*PACKAGE.glob(f"{part}.py"), *(PACKAGE / part).rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("part", PARTS)
def test_imports_run_one_way(part):
    allowed = tuple(f"referee.{other}." for other in (*MAY_IMPORT[part], part, "errors"))
    ours = {name for name in imports_of(part) if name.startswith("referee.")}
    assert {name for name in ours if not f"{name}.".startswith(allowed)} == set()


def test_the_rules_need_only_the_standard_library_and_no_clock_or_file():
    libraries = {name.partition(".")[0] for name in imports_of("rules")} - {"referee"}
    assert libraries <= sys.stdlib_module_names - {"time", "datetime", "os", "io", "pathlib", "random"}


def test_playing_needs_nothing_from_training():
    libraries = {name.partition(".")[0] for part in PARTS for name in imports_of(part)}
    assert not libraries & {"torch", "ultralytics", "datasets"}


def test_judge_loads_no_heavy_library():
    code = "import sys, referee.cli.judge, referee.cli.play; print({'numpy', 'cv2', 'av', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=PACKAGE.parent, text=True).strip() == "set()"


def test_a_game_with_no_page_loads_no_web_library():
    code = "import sys, referee.cli._running; print({'starlette', 'uvicorn', 'websockets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=PACKAGE.parent, text=True).strip() == "set()"
