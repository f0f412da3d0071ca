"""The whole of `box3mob test --map`: survey the map, then play its chases on the script that is pasted."""

import os
import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

from box3mob.config import load_config
from box3mob.generate import generate
from box3mob.i18n import _
from box3mob.maps import GameMap, read_map
from box3mob.problems import InputError, Problem
from box3mob.settings import Config
from box3mob.sim.scenario import Outcome, prepare, run_trials
from box3mob.survey.chases import ENTRY_SECONDS, Chase, chase_scenario, hunts_players
from box3mob.survey.map_survey import MapSurvey, MonsterSurvey, survey_map
from box3mob.survey.regions import Region
from box3mob.terrain import Point

CHASES = 60
CHASES_PER_ENGINE = 30
"""Fixed, so that the results do not depend on the number of cores."""


@dataclass(frozen=True)
class PlayedChase:
    chase: Chase
    outcome: Outcome
    replay: str
    """The command that shows it."""

    @property
    def caught_seconds(self) -> float | None:
        [met] = self.outcome.met
        return None if met is None or not self.outcome.passed else max(0, met - ENTRY_SECONDS)


@dataclass(frozen=True)
class MonsterReport:
    survey: MonsterSurvey
    chases: tuple[PlayedChase, ...]
    hunts_players: bool

    @property
    def misses(self) -> list[PlayedChase]:
        return [played for played in self.chases if played.caught_seconds is None]

    @property
    def catch_times(self) -> list[float]:
        return [played.caught_seconds for played in self.chases if played.caught_seconds is not None]

    @property
    def passed(self) -> bool:
        return self.survey.ground > 0 and not self.misses and not any(it.is_dead for it in self.survey.markers)


@dataclass(frozen=True)
class MapReport:
    path: Path
    game_map: GameMap
    seed: int
    player_places: int
    monsters: Mapping[str, MonsterReport]

    @property
    def passed(self) -> bool:
        return all(monster.passed for monster in self.monsters.values())

    def to_json(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "map": {"file": str(self.path), "shape": self.game_map.terrain.shape, "player_places": self.player_places},
            "seed": self.seed,
            "monsters": {kind: _monster_json(monster) for kind, monster in self.monsters.items()},
        }


def report_on_map(configs: Sequence[Path], path: Path, seed: int, progress: Callable[[int, int], None]) -> MapReport:
    config, game_map = load_config(configs), read_map(path)
    # Each monster's survey counts for as much as its chases.
    half = CHASES * len(config.monsters)
    survey = survey_map(
        config, game_map, lambda done, _all: progress(CHASES * done, 2 * half), chases=CHASES, seed=seed
    )
    if not len(survey.player_cells):
        message = _("There is nowhere on this map for a player to stand.")
        raise InputError([Problem(message, _("Export a map that has ground."), path)])
    outcomes = iter(
        _play(config, game_map, survey, lambda done, total: progress(half + half * done // total, 2 * half))
    )
    monsters = {
        kind: MonsterReport(
            found,
            tuple(PlayedChase(it, next(outcomes), replay_command(configs, path, kind, it)) for it in found.chases),
            hunts_players(config.monsters[kind]),
        )
        for kind, found in survey.monsters.items()
    }
    return MapReport(path, game_map, seed, len(survey.player_cells), monsters)


def _play(config: Config, game_map: GameMap, survey: MapSurvey, progress: Callable[[int, int], None]) -> list[Outcome]:
    scenarios = (
        chase_scenario(config, kind, chase.start, chase.to, chase.allowed_seconds)
        for kind, found in survey.monsters.items()
        for chase in found.chases
    )
    trials = [trial for scenario in scenarios for trial in prepare(scenario, config, game_map=game_map)]
    done = count(1)
    return run_trials(
        generate(config), trials, on_outcome=lambda _it: progress(next(done), len(trials)), per_engine=CHASES_PER_ENGINE
    )


def replay_command(configs: Sequence[Path], map_path: Path, kind: str, chase: Chase) -> str:
    # A word that starts with a dash would be taken for an option.
    files = [f".{os.sep}{path}" if str(path).startswith("-") else str(path) for path in (*configs, map_path)]
    monster = [f"--monster={kind}"] if kind.startswith("-") else ["--monster", kind]
    places = ["--from", _argument(chase.start), "--to", _argument(chase.to)]
    words = ["box3mob", "preview", *files[:-1], "--map", files[-1], *monster, *places]
    return " ".join(map(_quote, words))


def _argument(point: Point) -> str:
    x, y, z = point
    return f"{x:.1f},{y:g},{z:.1f}"


def _quote(word: str) -> str:
    if os.name == "nt":  # cmd and PowerShell share only double quotes, and PowerShell makes a list of 1,2,3.
        return word if re.fullmatch(r"[\w.:\\/=-]+", word) else '"' + word.replace('"', '""') + '"'
    return word if re.fullmatch(r"[\w.,/=-]+", word) else shlex.quote(word)


def _monster_json(monster: MonsterReport) -> dict[str, Any]:
    survey, times = monster.survey, monster.catch_times
    return {
        "passed": monster.passed,
        "hunts_players": monster.hunts_players,
        "ground": survey.ground,
        "caught": len(times),
        "median_seconds": round(median(times), 2) if times else None,
        "chases": [_chase_json(played) for played in monster.chases],
        "safe_places": [_region_json(region) for region in survey.safe_places],
        "traps": [_region_json(region) for region in survey.traps],
        "markers": [asdict(marker) for marker in survey.markers],
    }


def _chase_json(played: PlayedChase) -> dict[str, Any]:
    chase, seconds = played.chase, played.caught_seconds
    return {
        "from": chase.start,
        "to": chase.to,
        "caught": seconds is not None,
        "seconds": seconds and round(seconds, 2),
        "walking_seconds": round(chase.walking_seconds, 2),
        "allowed_seconds": round(chase.allowed_seconds, 2),
        "failures": [asdict(failure) for failure in played.outcome.failures],
        "replay": played.replay,
    }


def _region_json(region: Region) -> dict[str, Any]:
    return {
        "size": len(region.cells),
        "cause": region.cause,
        "at": region.middle,
        "min": region.low,
        "max": region.high,
    }
