"""Asks pip whether the dependencies have wheels for each system and Python. It downloads about 2 GB."""

import re
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

import click
from packaging.requirements import Requirement
from packaging.tags import mac_platforms

PROJECT = Path(__file__).parent.parent / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")


@dataclass(frozen=True)
class System:
    name: str  # as `platform.system` gives it
    machine: str
    tags: tuple[str, ...]


def linux(machine: str, glibc: int = 31) -> System:
    tags = [f"manylinux_2_{minor}_{machine}" for minor in range(glibc, 16, -1)]
    return System("Linux", machine, (*tags, f"manylinux2014_{machine}"))


def mac(version: int, machine: str) -> System:
    return System("Darwin", machine, tuple(mac_platforms((version, 0), machine)))


SYSTEMS = {
    "windows": System("Windows", "AMD64", ("win_amd64",)),
    "windows-arm": System("Windows", "ARM64", ("win_arm64",)),
    "mac-14-arm": mac(14, "arm64"),
    "mac-13-arm": mac(13, "arm64"),
    "mac-13-intel": mac(13, "x86_64"),
    "linux": linux("x86_64"),
    "linux-arm": linux("aarch64"),
}


def needed(system: System, python: str) -> list[str]:
    """pip would judge the markers by this computer."""
    there = {"platform_system": system.name, "platform_machine": system.machine, "python_version": python}
    wanted = map(Requirement, tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["dependencies"])
    return [f"{each.name}{each.specifier}" for each in wanted if not each.marker or each.marker.evaluate(there)]


def missing(system: System, python: str, folder: str) -> str | None:
    """The first that has no wheel."""
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", f"--dest={folder}"]
    pip += [f"--python-version={python}", *(f"--platform={tag}" for tag in system.tags)]
    done = subprocess.run([*pip, *needed(system, python)], capture_output=True, text=True)
    found = re.search(r"No matching distribution found for ([\w.-]+)", done.stderr)
    if done.returncode and not found:
        raise click.ClickException(done.stderr)
    return found[1] if found else None


@click.command(help=__doc__)
@click.argument("systems", nargs=-1, type=click.Choice(list(SYSTEMS)))
def main(systems: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in systems or SYSTEMS:
            for python in PYTHONS:
                lacking = missing(SYSTEMS[name], python, folder)
                click.echo(f"{name:13} {python}  {'no wheel of ' + lacking if lacking else 'resolves'}")


if __name__ == "__main__":
    main()
