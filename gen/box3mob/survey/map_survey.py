"""Surveys a map for each monster of a config, without playing anything."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from box3mob.maps import GameMap
from box3mob.settings import Config
from box3mob.sim.node import core_count
from box3mob.survey.ask import Oracle
from box3mob.survey.chases import LONGEST_CHASE, Chase, hunts_players, propose_targets, time_chase
from box3mob.survey.markers import Marker, excuse_entities, judge, list_markers
from box3mob.survey.players import Prop, find_player_places
from box3mob.survey.regions import Indices, Region, group_cells

LOOSE_MARGIN = 3.5
"""No chase starts this near to an entity that can be pushed: half of the widest body, and a little."""
MAX_PROCESSES = 4


@dataclass(frozen=True)
class MonsterSurvey:
    ground: int
    """How many places it can get to. 0 if it fits nowhere."""
    safe_places: tuple[Region, ...]
    traps: tuple[Region, ...]
    markers: tuple[Marker, ...]
    chases: tuple[Chase, ...]


@dataclass(frozen=True)
class MapSurvey:
    player_cells: Indices
    """Everywhere that a player can get to and stand."""
    monsters: Mapping[str, MonsterSurvey]


def survey_map(
    config: Config,
    game_map: GameMap,
    progress: Callable[[int, int], None] | None = None,
    *,
    chases: int = 0,
    seed: int = 1,
) -> MapSurvey:
    """`progress` gets the number of monsters done and their total. Up to `chases` fair ones are chosen for each."""
    seed %= 2**32
    oracle = Oracle(config, game_map)
    [entities] = oracle.ask([{}]) if game_map.entities else [{"boxes": [], "tagged": []}]
    props = [Prop(box["lo"], box["hi"], box["fixed"]) for box in entities["boxes"]]
    places = find_player_places(game_map, props)
    markers = {kind: list_markers(config, kind, entities["tagged"]) for kind in config.monsters}
    subjects = [_subject(config, kind, markers[kind]) for kind in config.monsters]
    question = {
        "places": places.cells.ravel().tolist(),
        "ground": np.flatnonzero(places.is_main_ground).tolist(),
        "targets": propose_targets(places, seed) if chases else [],
        "loose": [
            {"lo": np.subtract(prop.low, LOOSE_MARGIN).tolist(), "hi": np.add(prop.high, LOOSE_MARGIN).tolist()}
            for prop in props
            if not prop.fixed
        ],
        "chases": chases,
        "seed": seed,
    }
    processes, done = min(core_count(), MAX_PROCESSES, len(subjects)), count(1)
    answers = oracle.ask(
        [{**question, "subjects": subjects[first::processes]} for first in range(processes)],
        lambda: progress(next(done), len(subjects)) if progress else None,
    )
    by_kind = {answer["kind"]: answer for answer in answers}
    for kind, monster in config.monsters.items():
        found = iter(by_kind[kind]["markers"])
        markers[kind] = [judge(it, next(found) if it.point else None, monster, game_map) for it in markers[kind]]
    judged = excuse_entities(markers, config)
    monsters = {kind: _read(by_kind[kind], config, game_map, places.cells, judged[kind]) for kind in config.monsters}
    return MapSurvey(places.cells, monsters)


def _subject(config: Config, kind: str, markers: Sequence[Marker]) -> dict[str, Any]:
    monster = config.monsters[kind]
    return {
        "kind": kind,
        "walks": monster.speed > 0,
        "hunts": hunts_players(monster),
        # A patrol takes its leash along.
        "leash": None if monster.patrol else monster.leash,
        "markers": [{"point": it.point, "spawns": it.source in ("spawner", "waves")} for it in markers if it.point],
    }


def _read(
    answer: Mapping[str, Any], config: Config, game_map: GameMap, cells: Indices, markers: tuple[Marker, ...]
) -> MonsterSurvey:
    monster = config.monsters[answer["kind"]]
    chases = (time_chase(monster, game_map.physics, it["route"], tuple(it["to"])) for it in answer["chases"])
    return MonsterSurvey(
        answer["ground"],
        group_cells({"out_of_reach": cells[answer["safe"]], "safe_zone": cells[answer["sheltered"]]}),
        group_cells({"walks_in": _cells(answer["walkedInto"]), "knocked_in": _cells(answer["knockedInto"])}),
        markers,
        tuple(chase for chase in chases if chase.allowed_seconds <= LONGEST_CHASE),
    )


def _cells(feet: Sequence[Sequence[float]]) -> Indices:
    return np.array(feet).reshape(-1, 3).astype(np.intp)
