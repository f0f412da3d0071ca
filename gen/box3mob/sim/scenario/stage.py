"""Builds a scenario's terrain from its map, ground, drawing and boxes, and finds the places that have names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from box3mob.i18n import _
from box3mob.maps import GameMap
from box3mob.problems import InputError, KeyPath, Problem
from box3mob.sim.scenario.fields import Box
from box3mob.sim.scenario.format import Ground, Scenario
from box3mob.terrain import CHUNK, MAX_CELLS, MAX_SIDE, Cell, Point, Terrain, block_ids, within_limits

Locate = Callable[[KeyPath, str, str], Problem]
"""Makes a problem from a key, a message and a fix."""

LEGEND = {"#": "stone", "~": "water", ".": "air"}
FULL_WIDTH = {ord("。"): ".", **{code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}}
COLUMNS = "123456789"
SKY = 10
"""Free cells over the highest block, so that the largest body can stand and jump there."""


@dataclass(frozen=True)
class Stage:
    terrain: Terrain
    marks: dict[str, Point]
    is_box3_size: bool
    """Whether the terrain is a map's own, to be played without a margin."""


def build_stage(scenario: Scenario, game_map: GameMap | None, locate: Locate) -> Stage:
    plan = scenario.terrain
    marks = _map_marks(game_map) if game_map else {}
    if game_map and not (plan.ground or plan.layers or plan.boxes):
        return Stage(game_map.playable_terrain, marks, is_box3_size=True)
    layers = [[_plain(row).rstrip() for row in layer.rstrip().split("\n")] for layer in plan.layers]
    drawn = max((len(row) for rows in layers for row in rows), default=0), max(map(len, layers), default=0)
    ground = plan.ground or ((0, 0) if game_map else drawn if layers else (0, 0) if plan.boxes else (CHUNK - 1,) * 2)
    corners = [(ground[0], 1, ground[1]), (drawn[0], len(layers) + len(COLUMNS) * bool(layers), drawn[1])]
    corners += [(box.high[0] + 1, box.high[1] + 1, box.high[2] + 1) for box in _all_boxes(scenario)]
    shape = _enclosing(corners, game_map)
    if not within_limits(shape):
        message = _("the terrain is over the limit of {side} blocks a side and {cells:,} in all")
        raise InputError([locate(("terrain",), message.format(side=MAX_SIDE, cells=MAX_CELLS), _("Make it smaller."))])
    terrain = game_map.terrain.resized(shape) if game_map else Terrain.empty(shape)
    terrain.blocks[: ground[0], 0, : ground[1]] = block_ids()["stone"]
    if problems := list(_draw(terrain, layers, plan, marks, locate)):
        raise InputError(problems)
    for box in plan.boxes:
        terrain.fill(box.low, box.high, box.block)
    return Stage(terrain, marks, is_box3_size=game_map is not None and shape == game_map.playable_terrain.shape)


def _plain(signs: str) -> str:
    """A Chinese input method types full-width signs."""
    return signs.translate(FULL_WIDTH)


def _all_boxes(scenario: Scenario) -> Iterator[Box]:
    yield from scenario.terrain.boxes
    yield from (action.fill for action in scenario.actions if action.fill)
    yield from (box for player in scenario.players if player.build for box in player.build.boxes)


def _enclosing(corners: Sequence[Cell], game_map: GameMap | None) -> Cell:
    if game_map:
        x, y, z = map(max, game_map.playable_terrain.shape, *corners)
        return x, y, z
    x, y, z = map(max, *corners)
    return x, min(y + SKY, max(y, MAX_SIDE)), z


def _map_marks(game_map: GameMap) -> dict[str, Point]:
    """A name stands for the ground under the first entity that has it, as its own or as a tag."""
    marks = {"spawn": game_map.spawn} if game_map.spawn else {}
    for entity in game_map.entities:
        for name in (entity.name, *entity.tags):
            if name and name not in marks:
                marks[name] = game_map.terrain.landing(entity.position) or entity.position
    return marks


def _draw(
    terrain: Terrain, layers: list[list[str]], plan: Ground, marks: dict[str, Point], locate: Locate
) -> Iterator[Problem]:
    """Rows run along x and follow each other along z. The first layer lies on the ground, at y = 1."""
    legend = {**LEGEND, **{_plain(sign): block for sign, block in plan.legend.items()}}
    letters: set[str] = set()
    for index, rows in enumerate(layers):
        y, key = index + 1, ("terrain", "layers", index)
        width = max(1, *map(len, rows))
        cells = np.array([row.ljust(width, ".") for row in rows]).view(np.uint32).reshape(len(rows), width).T
        for sign in map(chr, np.unique(cells)):
            xs, zs = np.nonzero(cells == ord(sign))
            if sign in legend:
                if legend[sign] != "air" or sign != ".":  # A dot leaves what a map or a column has put there.
                    terrain.blocks[xs, y, zs] = block_ids()[legend[sign]]
            elif sign in COLUMNS:
                terrain.blocks[xs, y : y + int(sign), zs] = block_ids()[legend["#"]]
            elif sign not in ascii_uppercase:
                message = _('row {row} has "{sign}", which stands for no block').format(row=zs[0] + 1, sign=sign)
                yield locate(key, message, _("Draw with . # ~, digits and capital letters, or add it to `legend`."))
            elif len(xs) > 1 or sign in letters:
                message = _("{sign} marks more than one place").format(sign=sign)
                yield locate(key, message, _("Use another letter, or add it to `legend` if it is a block."))
            else:
                letters.add(sign)
                marks[sign] = (float(xs[0]) + 0.5, y, float(zs[0]) + 0.5)
