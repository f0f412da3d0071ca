"""Where a player can stand and walk in an arena."""

from collections import deque
from functools import lru_cache
from itertools import product
from math import ceil
from pathlib import Path

import numpy as np
from box3mob.maps import read_map
from box3mob.sim.scenario import Scenario
from box3mob.sim.scenario.stage import build_stage
from box3mob.sim.scenario.trial import unlocated
from box3mob.survey.players import HEADROOM, Flags, find_player_places
from box3mob.terrain import Cell, Terrain

from tools.fights.arenas import MAP_FILES, Arena

SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))

game_map_at = lru_cache(len(MAP_FILES))(read_map)


class Floor:
    def __init__(self, arena: Arena) -> None:
        file = arena.terrain.get("map")
        scenario = Scenario.model_validate({"terrain": arena.terrain})
        game_map = game_map_at(Path(file)) if file else None
        terrain = build_stage(scenario, game_map, unlocated).terrain
        stands = _standing_room(terrain)
        for entity in arena.entities:
            (x, _y, z), (long, _tall, wide) = entity["at"], (ceil(side / 2) for side in entity["size"])
            stands[x - long : x + long + 1, :, z - wide : z + wide + 1] = False
        if "layers" in arena.terrain:
            stands[:, 2:] = False
        cells = np.argwhere(stands)
        if game_map:
            places = find_player_places(game_map)
            cells = places.cells[places.is_steady & places.is_main_ground]
        self.cells: list[Cell] = [(x, y, z) for x, y, z in cells.tolist()]
        self._known = set(self.cells)

    def is_open(self, middle: Cell, radius: int) -> bool:
        """Whether the ground is level and free this far round."""
        x, y, z = middle
        offsets = range(-radius, radius + 1)
        return all((x + along, y, z + across) in self._known for along, across in product(offsets, offsets))

    def routes_from(self, start: Cell, most_cells: int) -> dict[Cell, Cell]:
        """For each of the nearest cells, the one before it on the way there."""
        before, pending = {start: start}, deque([start])
        while pending and len(before) < most_cells:
            x, y, z = cell = pending.popleft()
            for (along, across), rise in product(SIDES, (0, 1, -1)):
                step = x + along, y + rise, z + across
                if step in self._known and step not in before:
                    before[step] = cell
                    pending.append(step)
        return before


def _standing_room(terrain: Terrain) -> Flags:
    solid = terrain.solid()
    stands = np.roll(solid, 1, axis=1)
    for above in range(HEADROOM):
        stands &= ~np.roll(solid, -above, axis=1)
    return stands


def corners_to(end: Cell, before: dict[Cell, Cell]) -> list[Cell]:
    """Where the way from the start to `end` begins, turns and ends."""
    way = [end]
    while before[way[-1]] != way[-1]:
        way.append(before[way[-1]])
    turns = [
        cell
        for last, cell, then in zip(way, way[1:], way[2:], strict=False)
        if last[0] != then[0] and last[2] != then[2]
    ]
    return [way[-1], *reversed(turns), end]


_public_floors: dict[str, Floor] = {}


def floor_of(arena: Arena) -> Floor:
    if arena.dens:
        return Floor(arena)
    if arena.name not in _public_floors:
        _public_floors[arena.name] = Floor(arena)
    return _public_floors[arena.name]
