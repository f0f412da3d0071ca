"""Chases: one monster, one standing player, and the time within which a hit must land."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist
from typing import Any

import numpy as np

from box3mob.maps import MapPhysics
from box3mob.plan.units import TICK_SECONDS
from box3mob.settings import Config, Monster
from box3mob.sim.habits import blows_of, goes_for_players, plain_form
from box3mob.sim.scenario import Scenario
from box3mob.sim.scenario.fields import MAX_SECONDS
from box3mob.survey.players import PlayerPlaces
from box3mob.terrain import Point

SPARE_SECONDS = 3
USUAL_ATTACK_SECONDS = 1
"""So much of the spare time is for turning round and striking. A monster that needs more for it gets more."""
ENTRY_SECONDS = 0.256
"""The monster appears once the script has had time to see the player."""
LONGEST_CHASE = MAX_SECONDS - 1
ARRIVAL_DISTANCE = 1


@dataclass(frozen=True)
class Chase:
    start: Point
    """The monster's feet."""
    to: Point
    """The player's."""
    walking_seconds: float
    allowed_seconds: float


class _ChaseScenario(Scenario):
    PREPARED = True


def hunts_players(monster: Monster) -> bool:
    return goes_for_players(monster) and bool(blows_of(plain_form(monster)))


def chase_scenario(config: Config, kind: str, start: Point, to: Point, seconds: float = 120) -> Scenario:
    """For `prepare(scenario, config, game_map=...)`. It passes if a hit lands within `seconds`.

    A monster that does not attack players is sent to the place instead, and must arrive.
    """
    at, goal = tuple(map(float, start)), tuple(map(float, to))
    spawn = {"kind": kind, "at": at, "time": ENTRY_SECONDS}
    within = ENTRY_SECONDS + min(seconds, LONGEST_CHASE)
    parts: dict[str, Any]
    if hunts_players(config.monsters[kind]):
        parts = {
            "monsters": [spawn],
            "players": [{"at": goal}],
            "expect": [{"hit": {"within": within, "target": "player1"}}],
        }
    else:
        arrives = {"at": goal, "distance": ARRIVAL_DISTANCE, "within": within}
        parts = {"monsters": [{**spawn, "go_to": goal}], "expect": [{"arrives": arrives}]}
    return _ChaseScenario.model_validate({"name": kind, "only_listed": True, **parts})


def propose_targets(places: PlayerPlaces, seed: int) -> list[int]:
    """Every steady place, in a seeded order in which indoors and each height come up as often as open ground."""
    steady = np.flatnonzero(places.is_steady)
    heights, indoors = places.cells[steady, 1], places.is_indoors[steady]
    counts = np.bincount(heights)
    weights = 1 / max(len(steady), 1) + indoors / max(indoors.sum(), 1) + 1 / counts[heights] / np.count_nonzero(counts)
    order: list[int] = steady[np.argsort(np.random.default_rng(seed).exponential(size=len(steady)) / weights)].tolist()
    return order


def time_chase(monster: Monster, physics: MapPhysics, route: Sequence[Sequence[float]], to: Point) -> Chase:
    """Each row of `route` is the feet, and whether blocks must be broken to stand there."""
    rows = np.array(route)
    x, y, z, _digs = np.diff(rows, axis=0).T
    # However fast it runs, a change of height takes as long as gravity makes it.
    falls = np.sqrt(2 * abs(y) / max(abs(physics.gravity), 1e-3)) * TICK_SECONDS
    walking = float(np.maximum(np.hypot(np.hypot(x, z), y) / (monster.speed or 1), falls).sum())
    face = np.ceil(monster.hitbox[1]) * np.ceil(max(monster.hitbox[::2]))
    walking += float(rows[:, 3].sum() * face * max(monster.move.breaks.values(), default=0))
    start = route[0][0], route[0][1], route[0][2]
    extra = max(0, _attack_seconds(monster, dist(start, to)) - USUAL_ATTACK_SECONDS)
    return Chase(start, to, walking, 2 * walking + SPARE_SECONDS + extra)


def _attack_seconds(monster: Monster, distance: float) -> float:
    """An about-turn, every wind-up, and the flight of a shot."""
    ranged = plain_form(monster).ranged
    windups = sum(attack.windup for attack in monster.attacks().values())
    flight = min(distance, ranged.range + 2) / ranged.speed if ranged else 0
    return 180 / monster.turn_rate + windups + flight
