"""Plays fights on every core, and saves one as files that `box3mob test` replays."""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import yaml
from box3mob.config import config_from_data
from box3mob.files import write_files
from box3mob.generate import generate
from box3mob.problems import CheckFailed
from box3mob.sim.node import NODE, core_count
from box3mob.sim.scenario import Outcome, Scenario, Trial, prepare, run_trials
from box3mob.sim.scenario.outcome import Failure
from box3mob.sim.scenario.run import SHORT_TRIAL_OPTIONS

from tools.fights.aloft import aloft, is_aloft
from tools.fights.draw import GUARANTEES, Fight, draw_fight
from tools.fights.floor import game_map_at
from tools.fights.twists import has_twists, twisted

FIGHTS_PER_PROCESS = 64
"""Enough to repay warming up the mock, and few enough that the cores finish together."""
# Every core is busy, so V8's helper threads would only take turns with the fights.
COMMAND = (*NODE, *SHORT_TRIAL_OPTIONS, "--single-threaded")


@dataclass(frozen=True)
class Result:
    fight: Fight
    outcome: Outcome


def sweep(
    seeds: Sequence[int],
    checks: tuple[str, ...] = GUARANTEES,
    cores: int | None = None,
    twists: Callable[[int], bool] = has_twists,
) -> Iterator[Result]:
    """In the order of `seeds`. `twists` says which of them get those of twists.py, unless they are aloft."""
    cores = cores or core_count()
    size = min(FIGHTS_PER_PROCESS, -(-len(seeds) // cores))
    pool = ThreadPoolExecutor(cores)
    try:
        shares = (seeds[first : first + size] for first in range(0, len(seeds), size))
        for results in pool.map(partial(_play, checks=checks, twists=twists), shares):
            yield from results
    finally:
        pool.shutdown(cancel_futures=True)


def save(fight: Fight, folder: Path) -> list[Path]:
    """The config's file and the scenario's."""
    # Through JSON, or a list that is used twice would be written as an alias.
    config, scenario = json.loads(json.dumps([fight.config, fight.scenario]))
    files = {folder / "monsters.yaml": config, folder / "scenario.yaml": scenario}
    write_files({path: yaml.safe_dump(data, sort_keys=False, default_flow_style=None) for path, data in files.items()})
    return list(files)


def _staged(fight: Fight) -> tuple[str, Trial]:
    config = config_from_data(fight.config)
    scenario = Scenario.model_validate(fight.scenario)
    game_map = game_map_at(Path(scenario.terrain.map)) if scenario.terrain.map else None
    [trial] = prepare(scenario, config, game_map=game_map)
    return generate(config), trial


def _play(seeds: Sequence[int], checks: tuple[str, ...], twists: Callable[[int], bool]) -> list[Result]:
    drawn = (draw_fight(seed, checks) for seed in seeds)
    fights = [aloft(it) if is_aloft(it.seed) else twisted(it) if twists(it.seed) else it for it in drawn]
    scripts, trials = zip(*map(_staged, fights), strict=True)
    outcomes: list[Outcome] = []
    while (done := len(outcomes)) < len(fights):
        try:
            run_trials(scripts[done:], trials[done:], on_outcome=outcomes.append, node=COMMAND, most_processes=1)
        except CheckFailed as error:  # A fight that hangs or ends Node fails alone.
            outcomes.append(Outcome(trials[len(outcomes)], 0, (Failure("no_answer", str(error)),), (), ()))
    return [Result(fight, outcome) for fight, outcome in zip(fights, outcomes, strict=True)]
