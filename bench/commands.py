"""Times the commands as a user runs them: a new process each time, from its start to its exit."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import yaml
from box3mob.presets import preset_configs

from bench.worlds import town, write_terrain

TYPICAL_KINDS = ("zombie", "runner", "archer")
ROW = "{:<10}  {:<24}  {:<8}  {}"


def write_config(path: Path, copies: int) -> None:
    """Each copy has a speed of its own, so that no two kinds play the same."""
    monsters: dict[str, object] = {}
    for kind in TYPICAL_KINDS:
        monster = yaml.safe_load(preset_configs()[kind].read_text(encoding="utf-8"))["monsters"][kind]
        monsters |= {f"{kind}{copy}": monster | {"speed": monster["speed"] + copy / 10} for copy in range(copies)}
    path.write_text(json.dumps({"monsters": monsters}, ensure_ascii=False), encoding="utf-8")


def write_inputs(folder: Path, seed: int) -> list[tuple[str, str, list[str]]]:
    """Returns the rows to time: a command, a description of its input, and its arguments."""
    folder.mkdir(parents=True, exist_ok=True)
    configs = {f"{copies * len(TYPICAL_KINDS)} kinds": copies for copies in (1, 10)}
    for copies in configs.values():
        write_config(folder / f"config-{copies}.yaml", copies)
    towns = {f"town {size}x{size}, 1 kind": size for size in (64, 256)}
    for size in towns.values():
        write_terrain(folder / f"town-{size}.gz", town(seed, size))
    zombie = str(preset_configs()["zombie"])
    return [
        ("--help", "", ["--help"]),
        *(("build", name, ["build", f"config-{copies}.yaml"]) for name, copies in configs.items()),
        *(("test", name, ["test", f"config-{copies}.yaml"]) for name, copies in configs.items()),
        *(("test --map", name, ["test", zombie, "--map", f"town-{size}.gz"]) for name, size in towns.items()),
        *(("preview", name, ["preview", zombie, "--map", f"town-{size}.gz"]) for name, size in towns.items()),
    ]


def run_commands(folder: Path, seed: int, quick: bool, only: list[str] | None) -> bool:
    """Returns whether every command succeeded. `only` holds commands or inputs, such as "build" or "3 kinds"."""
    repeats = 1 if quick else 5
    print(f"Wall time of {repeats} run(s). The kinds are the presets {', '.join(TYPICAL_KINDS)}, and variants of them.")
    print(ROW.format("command", "input", "median s", "slowest s"))
    passed = True
    for command, name, arguments in write_inputs(folder, seed):
        if only and command not in only and name not in only:
            continue
        times = []
        for _repeat in range(repeats):
            start = time.perf_counter()
            run = subprocess.run(
                [sys.executable, "-m", "box3mob", *arguments], cwd=folder, capture_output=True, check=False
            )
            times.append(time.perf_counter() - start)
            if run.returncode != 0:
                print(f"WRONG   {command}, {name}:\n{(run.stdout + run.stderr).decode(errors='replace')[-2000:]}")
                passed = False
                break
        print(ROW.format(command, name, f"{statistics.median(times):.2f}", f"{max(times):.2f}"), flush=True)
    return passed
