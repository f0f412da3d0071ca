"""Times the generated script beside Detour and navcat, and then the commands and the viewer.

Python makes the maps and the script, and leaves each section's input in build/bench/SECTION/job.json.
A section can then be run alone: node --expose-gc bench/js/SECTION.mjs build/bench/SECTION/job.json
"""

import argparse
import json
import math
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from box3mob.config import config_from_data
from box3mob.generate import generate
from nodejs import node, npm

from bench import maps
from bench.commands import run_commands
from bench.encounters import run_encounters
from bench.viewer import run_viewer

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = ROOT / "build" / "bench"

MONSTER = {"mesh": "mesh/bench.vb", "speed": 4, "follow_range": 256, "move": {"climb": 1, "drop": 1}}
"""The agent that the peers are set up to match."""
MONSTER_CHANGES: dict[str, dict[str, object]] = {
    "movingai": {"step_weights": {"straight": 1, "diagonal": math.sqrt(2)}},
    # The peers' crowd agents are 0.6 across, and so is this one's proxy.
    "crowd": {"hitbox": [0.75, 2, 0.75]},
}
ARMY = {"targets": ".monster", "health": 1e6}
CREEP = {"health": 1e6}
TOWER = {
    "mesh": "mesh/bench.vb",
    "team": "players",
    "speed": 0,
    "aim": "first",
    "melee": False,
    "ranged": {"range": 10},
}
LANE = {"at": "gate", "lane": "stop", "rounds": [{"bench": 1000}], "cap": 300, "interval": 0.25, "lives": 10**6}
DEFENCE = {"waves": {"main": LANE | {"pause": 0, "autostart": False}}}
FLYER = MONSTER | {"move": {"fly": True}}
FLYERS = {"flyer": FLYER, **{f"flyer{width}": FLYER | {"hitbox": [width] * 3} for width in (1, 2, 3)}}
OWN_RUNNERS: dict[str, Callable[[argparse.Namespace], bool]] = {
    "encounters": lambda given: run_encounters(given.quick, node_command("encounters", given)),
    "commands": lambda given: run_commands(OUTPUT / "commands", given.seed, given.quick, given.row),
    "viewer": lambda given: run_viewer(),
}
"""The sections that bring their own input. Each says whether its answers were right."""


def default_maps() -> dict[str, list[str]]:
    """The sections in JavaScript, and what each runs on."""
    both = ["town", "terrain"]
    some_grids = [name for name in maps.grids() if name in {"Berlin_0_256", "lak303d", "room-64-64-8"}]
    return {
        "routes": [*both, *maps.voxel_maps(), *some_grids],
        "prepare": [*both, "terrain-160", "terrain-512"],
        "edit": both,
        "movingai": list(maps.grids()),
        "crowd": both,
        "armies": [*both, "field"],
        "towers": ["field"],
        "flight": [*both, *maps.voxel_maps()],
        "soak": ["town"],
    }


def parse_arguments(sections: list[str], known_maps: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(sections)}; all unless given")
    parser.add_argument("--seed", type=int, default=1, help="of the generated maps and of the queries")
    parser.add_argument("--quick", action="store_true", help="fewer queries and ticks")
    parser.add_argument("--map", action="append", choices=known_maps, metavar="NAME", help=", ".join(known_maps))
    parser.add_argument(
        "--row",
        action="append",
        help="routes: short, long, unreachable; crowd: such as 200x8; flight: chases, long, tick; commands: build",
    )
    parser.add_argument("--peers", choices=["all", "detour", "navcat", "none"], default="all")
    parser.add_argument("--profile", action="store_true", help="leave Node's .cpuprofile files in build/bench/SECTION")
    parser.add_argument("--node", default=node.path, help="another Node, for all but commands and viewer")
    arguments = parser.parse_args()
    for section in set(arguments.sections) - set(sections):
        parser.error(f"no section {section}; choose from {', '.join(sections)}")
    return arguments


def node_command(section: str, arguments: argparse.Namespace) -> list[str]:
    profile = ["--cpu-prof", f"--cpu-prof-dir={OUTPUT / section}"] if arguments.profile else []
    return [arguments.node, "--expose-gc", *profile]


def install_peers() -> None:
    if not all((ROOT / "node_modules" / name).is_dir() for name in ("navcat", "recast-navigation")):
        # Without their install scripts, the packages need no `node` on the PATH.
        npm.run(["ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=ROOT, check=True)


def write_job(section: str, chosen: dict[str, maps.Map], arguments: argparse.Namespace) -> Path:
    folder = OUTPUT / section
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    monster = MONSTER | MONSTER_CHANGES.get(section, {})
    armies = {team: monster | ARMY for team in ("red", "blue") if section == "armies"}
    config = {"monsters": {"bench": monster, **armies}}
    script = generate(config_from_data(config))
    if section == "towers":
        defence = generate(config_from_data(DEFENCE | {"monsters": {"bench": monster | CREEP, "tower": TOWER}}))
        (folder / "defence.js").write_text(defence, encoding="utf-8", newline="\n")
    (folder / "monsters.js").write_text(script, encoding="utf-8", newline="\n")
    if section == "flight":
        flyers = generate(config_from_data({"monsters": FLYERS}))
        (folder / "flyers.js").write_text(flyers, encoding="utf-8", newline="\n")
    for name, entry in chosen.items():
        (folder / f"{name}.blocks").write_bytes(entry.terrain.to_bytes())
    job = {
        "seed": arguments.seed,
        "quick": arguments.quick,
        "rows": arguments.row,
        "peers": [peer for peer in ("detour", "navcat") if arguments.peers in {"all", peer}],
        "maps": [{"name": name, "shape": it.terrain.shape, "problems": it.problems} for name, it in chosen.items()],
    }
    (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
    return folder / "job.json"


def main() -> int:
    """Exits with 1 if an answer was wrong. A missed target is printed, and is no error."""
    sections = default_maps()
    arguments = parse_arguments([*sections, *OWN_RUNNERS], [*maps.generated(0), *maps.voxel_maps(), *maps.grids()])
    makers = maps.generated(arguments.seed) | maps.voxel_maps() | maps.grids()
    chosen_sections = arguments.sections or [*sections, *OWN_RUNNERS]
    if arguments.peers != "none" and sections.keys() & chosen_sections:
        install_peers()
    failed = False
    OUTPUT.mkdir(parents=True, exist_ok=True)
    for section in chosen_sections:
        print(f"\n== {section}, seed {arguments.seed}", flush=True)
        if section in OWN_RUNNERS:
            failed |= not OWN_RUNNERS[section](arguments)
            continue
        chosen = {name: makers[name]() for name in arguments.map or sections[section]}
        if not chosen:
            print(f"Skipped: no public maps in {maps.PUBLIC}")
            continue
        job = write_job(section, chosen, arguments)
        command = [*node_command(section, arguments), str(ROOT / "bench" / "js" / f"{section}.mjs"), str(job)]
        failed |= subprocess.run(command, check=False).returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
