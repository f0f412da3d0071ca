"""Terrain, crowds and player tactics that beat monsters elsewhere, played on the generated script."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from box3mob.config import load_config
from box3mob.generate import generate
from box3mob.sim.scenario import load_trials, run_trials

FOLDER = Path(__file__).with_name("scenarios")
SCENARIOS = sorted(FOLDER.glob("*/*.yaml"))


@cache
def built():
    config = load_config(FOLDER / "monsters.yaml")
    return config, generate(config)


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(path):
    config, script = built()
    trials = load_trials(path, config)
    if path.parent.name == "cases":
        trials += [
            replace(trial, name="one tick in five skipped", data={**trial.data, "skip_every": 5}) for trial in trials
        ]
    failed = [str(outcome) for outcome in run_trials(script, trials) if not outcome.passed]
    assert not failed, f"{len(failed)} of {len(trials)} runs failed\n" + "\n".join(failed[:4])
