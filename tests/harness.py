"""Drives the very script that a user pastes, on the mock engine, from a few lines of JavaScript."""

import json
from functools import cache
from pathlib import Path

import yaml
from box3mob.config import config_from_data
from box3mob.generate import generate
from box3mob.sim.assets import assets_for
from box3mob.sim.node import PATIENCE, Job, run_jobs
from box3mob.terrain import Terrain

ENTRY = Path(__file__).with_suffix(".mjs")


@cache
def _built(text):
    config = config_from_data(json.loads(text))
    return config, generate(config)


def run_job(job, patience=PATIENCE):
    """Everything that one job sends."""
    messages = []
    run_jobs([job], messages.append, patience)
    return messages


def build(config):
    """The validated config and its script, from YAML text or a mapping."""
    return _built(json.dumps(yaml.safe_load(config) if isinstance(config, str) else config))


def script_for(config):
    return build(config)[1]


def drive(config, terrain, js_body, *, editor="arena", input=None, allow_faults=False, patience=60, **engine_options):
    """Runs `js_body` as the body of a function and returns what it returns, through JSON.

    `terrain` is a Terrain, a list of them, or None for flat ground of 32x32 on which feet stand at y = 1.
    The script is loaded and no tick has run. In scope are `engine`, `Box3Mob`, `world`, `voxels`, `input`, `script`,
    `terrains`, `assert` and:

        run(ticks)
        until(predicate, ticks = 500)    steps until it holds; returns whether it did
        feet(monster | player | entity)  {x, y, z}, from the engine's true box
        fill([x, y, z], [x, y, z], block = "stone")    both corners included, through voxels.setVoxel
        watchClient(engine, {delayMs})   what a player sees and hears from then on: see docs/mock.md
        fresh(options)                   another engine, as {engine, Box3Mob, world, voxels, run, until, feet, fill};
                                         the options are createEngine's, such as {terrain: terrains[1]}

    `engine_options` go to createEngine, but for `skip_every=5`, which skips every fifth tick.
    Every mesh, motion and sound that the config names exists unless they say
    otherwise. A fault in any engine fails the test, unless `allow_faults` is set.
    """
    settings, script = build(config)
    terrains = terrain if isinstance(terrain, list) else [terrain or Terrain.flat()]
    options = {"editor": editor, **assets_for(settings), **engine_options}
    data = {"script": script, "body": js_body, "input": input, "options": options}
    [outcome] = run_job(Job(ENTRY, data, terrains), patience)
    context = f"\nfaults: {outcome['faults']}\nconsole: {outcome['console']}"
    assert "error" not in outcome, outcome["error"] + context
    assert allow_faults or not outcome["faults"], context
    return outcome.get("result")
