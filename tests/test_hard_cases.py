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
LONGEST = "08-nobody-can-get-there"
"""Its runs cost a second each, so only two of its eight orientations are repeated with skipped ticks."""


@cache
def all_monsters():
    return load_config(FOLDER / "monsters.yaml")


@cache
def script_with(kinds):
    """Only the monsters that a scenario uses, so that no case leans on a feature that its user would not have."""
    kinds |= {name for kind in kinds for phase in all_monsters().monsters[kind].phases for name in phase.summon}
    monsters = {kind: monster for kind, monster in all_monsters().monsters.items() if kind in kinds}
    return generate(all_monsters().model_copy(update={"monsters": monsters}))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(path):
    trials = load_trials(path, all_monsters())
    script = script_with(frozenset(spawn["kind"] for spawn in trials[0].data["monsters"]))
    if path.parent.name == "cases":
        repeated = trials[::5] if path.stem == LONGEST else trials
        trials += [
            replace(trial, name="with skipped ticks", data={**trial.data, "skip_every": 5}) for trial in repeated
        ]
    failed = [str(outcome) for outcome in run_trials(script, trials) if not outcome.passed]
    assert not failed, f"{len(failed)} of {len(trials)} runs failed\n" + "\n".join(failed[:4])
