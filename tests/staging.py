"""Plays a scenario that is written inline on the script of a config that is written beside it."""

import yaml
from box3mob.sim.scenario import Scenario, prepare, run_trials
from harness import build


def _data(written):
    return yaml.safe_load(written) if isinstance(written, str) else written


def outcomes_of(monsters, scenario, config="{}", /, **changes):
    """Each argument is YAML text or a mapping. Every monster is given a mesh, and `changes` replace scenario keys."""
    kinds = {name: {"mesh": "m", **settings} for name, settings in _data(monsters).items()}
    settings, script = build({"monsters": kinds, **_data(config)})
    return run_trials(script, prepare(Scenario.model_validate({**_data(scenario), **changes}), settings))


def passes(monsters, scenario, config="{}", /, **changes):
    outcomes = outcomes_of(monsters, scenario, config, **changes)
    failed = [str(outcome) for outcome in outcomes if not outcome.passed]
    assert not failed, f"{len(failed)} of {len(outcomes)} runs failed\n" + "\n".join(failed[:4])
    return outcomes
