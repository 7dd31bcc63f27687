"""Fitting the costs of the search."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import datasets
import referee

pytest.importorskip("scipy")
from datasets.fitting.linear import Choice, Likelihood, Sum


def test_a_claim_that_is_right_once_in_five_costs_the_log_of_four():
    start = np.array([3.0])
    claim = 2 * Sum.of(start[0], np.ones(1)) + 0.5
    choices = [Choice.between([0.5, claim], [each > 0, each == 0], start) for each in range(5)]
    assert 2 * Likelihood(choices).best(start, [(0, 7)], stiffness=0)[0] == pytest.approx(np.log(4), abs=1e-3)


def test_the_fit_changes_the_numbers_of_the_costs_and_nothing_else(tmp_path):
    for package in (referee, datasets):
        shutil.copytree(Path(package.__file__).parent, tmp_path / package.__name__)
    costs = tmp_path / "referee" / "game" / "reconciling" / "costs.py"
    before = costs.read_text().splitlines()
    command = [sys.executable, "-m", "datasets.fit_costs", "--games=1", "--passes=1", "--jobs=1"]
    subprocess.run(command, cwd=tmp_path, check=True)
    changed = [(old, new) for old, new in zip(before, costs.read_text().splitlines(), strict=True) if old != new]
    assert len(changed) > 10
    assert all(old.split(" = ")[0] == new.split(" = ")[0] for old, new in changed)
