"""The script's time in a tick while whole scenarios are played: the example maps, and archers in a fight."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from box3mob.config import config_from_data, load_config
from box3mob.generate import generate
from box3mob.presets import preset_configs
from box3mob.settings import Config
from box3mob.sim.scenario import Scenario, Trial, load_trials, prepare, run_trials
from box3mob.sim.scenario.run import Observer

PASS_TIMES = Observer(Path(__file__).with_name("js") / "pass-times.mjs")
ARCHER = {"mesh": "mesh/bench.vb", "follow_range": 256, "melee": False, "ranged": {"keep_away": 6}}
ROW = "{:<12}  {:<6}  {:<10}  {:<7}  {}"


def example(name: str) -> tuple[Config, Trial]:
    path = preset_configs()[name]
    config = load_config(path)
    return config, load_trials(path.with_name("scenario.yaml"), config)[0]


def archers() -> tuple[Config, Trial]:
    """Eight squads of 25, each after a player who runs in circles among pillars."""
    config = config_from_data({"monsters": {"archer": ARCHER}})
    middles = [(x, z) for x in (17, 41, 65, 89) for z in (29, 65)]
    pillars = [{"min": (x, 1, z), "max": (x + 1, 4, z + 1)} for x in range(4, 108, 12) for z in range(4, 96, 12)]
    scenario = {
        "terrain": {"ground": (110, 95), "boxes": pillars},
        "monsters": [{"at": (x + 5, 1, z + 17), "count": 25} for x, z in middles],
        "players": [{"at": (x + 5, 1, z), "circle": {"around": (x, 1, z), "radius": 5}} for x, z in middles],
        "expect": [{"hit": {"count": 100}}, {"survives": {"until": 30}}],
    }
    return config, prepare(Scenario.model_validate(scenario), config)[0]


def run_encounters(quick: bool, node: Sequence[str]) -> bool:
    """Returns whether every scenario passed."""
    repeats = 1 if quick else 5
    print(f"Each tick is the median of {repeats} identical plays, each in a new process. Preparing the map counts too.")
    print(ROW.format("scenario", "ticks", "most alive", "mean ms", "p99 ms"))
    plays = {"survival": example("survival"), "dungeon": example("dungeon"), "200 archers": archers()}
    passed = True
    for name, (config, trial) in plays.items():
        script = generate(config)
        outcomes = [run_trials(script, [trial], observer=PASS_TIMES, node=node)[0] for _ in range(repeats)]
        times = np.median([[tick["ms"] for tick in each.recording] for each in outcomes], axis=0)
        outcome = outcomes[0]
        most = max(tick["monsters"] for tick in outcome.recording)
        print(ROW.format(name, len(times), most, f"{np.mean(times):.3g}", f"{np.quantile(times, 0.99):.3g}"))
        if not outcome.passed:
            print(f"WRONG   {outcome}")
            passed = False
    return passed
