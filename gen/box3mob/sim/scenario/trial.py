"""Turns a scenario into trials: plain data for the runner, with names resolved and every place laid down."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil, floor
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from box3mob.i18n import _
from box3mob.maps import GameMap, MapEntity, MapPhysics, read_map
from box3mob.plan.units import PLAYER_HALF_WIDTH, PLAYER_HEIGHT
from box3mob.problems import InputError, KeyPath, Problem, shorten, suggest
from box3mob.reading import read_document, read_text
from box3mob.settings import Config
from box3mob.sim.assets import assets_for
from box3mob.sim.scenario.fields import Area, Check, Spot
from box3mob.sim.scenario.format import Scenario
from box3mob.sim.scenario.goals import Goal
from box3mob.sim.scenario.kinds import judged_settings
from box3mob.sim.scenario.orientation import Orientation, orientations
from box3mob.sim.scenario.stage import Locate, Stage, build_stage
from box3mob.terrain import CHUNK, Point, Terrain

EDITORS = {"arena": ("arena",), "old": ("old",), "both": ("arena", "old")}
# Box3 sends a player who is 50 blocks over the map back to where they began.
MOST_OVER_THE_TOP = 45
VOXELS_PER_BLOCK = 16


@dataclass(frozen=True)
class Trial:
    """One run of a scenario: in one editor, laid down in one way."""

    name: str
    editor: str
    orientation: Orientation
    terrain: Terrain
    checks: tuple[tuple[str, Check], ...]
    data: dict[str, Any]
    """As `runner/trial.d.ts` describes it."""
    monster: str | None = None
    """The kind that a built-in course was sized for."""


def load_trials(path: Path, config: Config) -> list[Trial]:
    """The trials of a scenario file. Raises `InputError` with the line of every mistake."""
    return read_scenario(path, config)[0]


def read_scenario(path: Path, config: Config, game_map: GameMap | None = None) -> tuple[list[Trial], list[Path]]:
    """Its trials, and the other files that it reads."""
    document = read_document(path)
    scenario = document.validate(Scenario)
    trials = prepare(scenario, config, name=path.stem, folder=path.parent, game_map=game_map, locate=document.problem)
    return trials, [path.parent / name for name in (scenario.terrain.map, scenario.script) if name]


def unlocated(path: KeyPath, message: str, fix: str) -> Problem:
    return Problem(message, fix, key=".".join(map(str, path)))


def prepare(
    scenario: Scenario,
    config: Config,
    *,
    name: str = "scenario",
    folder: Path = Path(),
    game_map: GameMap | None = None,
    locate: Locate = unlocated,
) -> list[Trial]:
    """Files are sought in `folder`. Scenarios that are given one `game_map` share its terrain."""
    if scenario.terrain.map and not game_map:
        game_map = read_map(folder / scenario.terrain.map)
    stage = build_stage(scenario, game_map, locate)
    checks = tuple(check for expectation in scenario.expect for check in expectation.checks())
    shared = {
        **_assets(scenario, config, game_map),
        "physics": _physics(scenario, game_map.physics if game_map else MapPhysics()),
        "script": read_text(folder / scenario.script) if scenario.script else None,
        "prepared": scenario.PREPARED,
        "facings": {kind: monster.facing for kind, monster in config.monsters.items()},
        **judged_settings(config),
    }
    trials = []
    for orientation in orientations(stage.terrain.shape, scenario.mirrored, scenario.turned):
        layout = _Layout(scenario, config, game_map, stage, orientation, locate)
        data = {**layout.data(), **shared}
        if layout.problems:
            raise InputError(layout.problems)
        if stage.is_box3_size and orientation.is_plain:
            terrain = stage.terrain
        else:
            terrain = orientation.terrain(stage.terrain).padded(spare=1)
        trials += [
            Trial(scenario.name or name, editor, orientation, terrain, checks, {**data, "editor": editor})
            for editor in EDITORS[scenario.editor]
        ]
    return trials


def _physics(scenario: Scenario, of_map: MapPhysics) -> dict[str, float]:
    given = scenario.physics.model_dump(exclude_unset=True)
    return {"gravity": of_map.gravity, "air_friction": of_map.air_friction, **given}


def _assets(scenario: Scenario, config: Config, game_map: GameMap | None) -> dict[str, Any]:
    assets = assets_for(config)
    meshes = assets["meshes"]
    for entity in scenario.entities:
        if entity.mesh:
            meshes.setdefault(entity.mesh, {"size": [side * VOXELS_PER_BLOCK for side in entity.size or (1, 1, 1)]})
    for placed in game_map.entities if game_map else ():
        if placed.mesh:
            meshes.setdefault(placed.mesh, {})["size"] = placed.mesh_size
    for name, mesh in scenario.meshes.items():
        meshes.setdefault(name, {"size": [VOXELS_PER_BLOCK] * 3}).update(mesh.model_dump(exclude_none=True))
    return {"meshes": meshes, "sounds": [*assets["sounds"], *scenario.sounds]}


class _Layout:
    """Walks a scenario, laying down its places and areas and checking the names in it."""

    def __init__(
        self,
        scenario: Scenario,
        config: Config,
        game_map: GameMap | None,
        stage: Stage,
        orientation: Orientation,
        locate: Locate,
    ) -> None:
        self.scenario, self.stage, self.orientation, self.locate = scenario, stage, orientation, locate
        self.placed = game_map.entities if game_map else ()
        self.problems: list[Problem] = []
        kinds = list(config.monsters)
        players = [player.name or f"player{index + 1}" for index, player in enumerate(scenario.players)]
        others = [entity.name for entity in (*scenario.entities, *self.placed) if entity.name]  # type: ignore[attr-defined]
        named = [spawn.name for spawn in scenario.monsters if spawn.name]
        self.names = {
            "kind": kinds,
            "who": [*kinds, *named],
            "player": players,
            "leave": players,
            "owner": players,
            "target": [*players, *others, *named],
        }

    def data(self) -> dict[str, Any]:
        scenario = self.scenario
        keys = ("skip_every", "seed", "only_listed", "entities", "monsters", "players", "actions")
        data = {key: self._convert(getattr(scenario, key), (key,)) for key in keys}
        for spawn in data["monsters"]:
            spawn["kind"] = spawn["kind"] or self.names["kind"][0]
        for index, name in enumerate(self.names["player"]):
            data["players"][index]["name"] = name
            self._check_room(scenario.players[index].at, ("players", index, "at"))
        for index, action in enumerate(scenario.actions):
            for key in action.BY_A_PLAYER:
                if getattr(action, key) and not scenario.players:
                    message, fix = _("there is no player to do this"), _("Add one under `players`.")
                    self.problems.append(self.locate(("actions", index, key), message, fix))
        joins = {player["name"]: player["time"] for player in data["players"]}
        for index, spawn in enumerate(scenario.monsters):
            if joins.get(spawn.owner, 0) > spawn.time:
                message, fix = _("the owner has not joined by then"), _("Give the monster a later `time`.")
                self.problems.append(self.locate(("monsters", index, "owner"), message, fix))
        return {**data, "checks": list(self._checks()), "placed": [self._placed(entity) for entity in self.placed]}

    def _checks(self) -> Iterator[dict[str, Any]]:
        for index, expectation in enumerate(self.scenario.expect):
            for name, check in expectation.checks():
                yield {**self._convert(check, ("expect", index, name)), "check": name, "goal": isinstance(check, Goal)}

    def _convert(self, value: Any, path: KeyPath) -> Any:
        if isinstance(value, Spot):
            return self.orientation.point(self._point(value, path))
        if isinstance(value, BaseModel):
            fields = {key: self._convert(item, (*path, key)) for key, item in value if key not in ("min", "max")}
            if isinstance(value, Area):
                fields["lo"], fields["hi"] = self.orientation.box(value.low, value.high)
            if fields.get("size") and self.orientation.turns % 2:
                fields["size"].reverse()
            return fields
        if isinstance(value, tuple):
            return [self._convert(item, (*path, index)) for index, item in enumerate(value)]
        if isinstance(value, str) and path[-1] in self.names:
            self._check_name(value, self.names[str(path[-1])], path)
        return value

    def _check_name(self, name: str, known: Iterable[str], path: KeyPath) -> None:
        if name not in known:
            message = _("nothing here is called {name}").format(name=shorten(name))
            self.problems.append(self.locate(path, message, suggest(name, known) or _("Add it, or remove this key.")))

    def _point(self, spot: Any, path: KeyPath) -> Point:
        if isinstance(spot.value, str):
            self._check_name(spot.value, self.stage.marks, path)
            return self.stage.marks.get(spot.value, (0, 0, 0))
        point: Point = spot.value
        width, height, depth = self.stage.terrain.shape
        if point[0] > width or point[2] > depth:
            message = _("this place is outside the terrain, which is {x} by {z}").format(x=width, z=depth)
            self.problems.append(self.locate(path, message, _("Move it, or make the terrain larger.")))
        elif point[1] > (highest := ceil(height / CHUNK) * CHUNK + MOST_OVER_THE_TOP):
            message = _("this place is too far above the terrain: y can be at most {y}").format(y=highest)
            self.problems.append(self.locate(path, message, _("Move it, or make the terrain larger.")))
        return point

    def _check_room(self, spot: Any, path: KeyPath) -> None:
        point = self.stage.marks.get(spot.value) if isinstance(spot.value, str) else spot.value
        if point is None:
            return
        (x, y, z), half = point, PLAYER_HALF_WIDTH - 0.01
        spans = (x - half, x + half), (y + 0.01, y + PLAYER_HEIGHT), (z - half, z + half)
        cells = self.stage.terrain.blocks[tuple(slice(max(0, floor(low)), ceil(high)) for low, high in spans)]
        if Terrain(cells).solid().any():
            fix = _("A player is 2.2 high and needs three free blocks. On plain ground, feet are at y = 1.")
            self.problems.append(self.locate(path, _("a player here would be inside a block"), fix))

    def _placed(self, entity: MapEntity) -> dict[str, Any]:
        return {
            "id": entity.name,
            "tags": entity.tags,
            "mesh": entity.mesh,
            "position": self.orientation.point(entity.position),
            "bounds": [size * scale / 2 for size, scale in zip(entity.mesh_size, entity.scale, strict=True)],
            "meshScale": entity.scale,
            "meshOrientation": self.orientation.quaternion(entity.orientation),
            **{key: getattr(entity, key) for key in ("collides", "fixed", "gravity", "mass", "friction")},
        }
