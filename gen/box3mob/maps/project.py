"""A .boxproject or .boxplay: follows the chain of hashes from the saved state to terrain, entities and settings."""

from dataclasses import replace
from itertools import product
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, BeforeValidator, ConfigDict, RootModel
from pydantic.alias_generators import to_camel

from box3mob.i18n import _
from box3mob.maps.archive import Archive
from box3mob.maps.chunks import decode_chunk
from box3mob.maps.game_map import GameMap, MapEntity, MapPhysics, check_shape, damaged, no_terrain
from box3mob.terrain import CHUNK, Cell, Point, Terrain

ENTITY_NODE = 1


def _as_list(vector: Any) -> Any:
    return [vector.get(axis) for axis in "xyz"] if isinstance(vector, dict) else vector


_Vector = Annotated[Point, BeforeValidator(_as_list)]


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False, coerce_numbers_to_str=True)


class _State(_Part):
    permission_hash: str | None = None


class _Permissions(_Part):
    version_control: Any


class _Branch(_Part):
    head_hash: str | None = None


class _Versions(_Part):
    branches: dict[str, _Branch]
    current_branch: str | None = None


class _Project(_Part):
    voxels: Any = None
    player: Any = None
    physics: Any = None
    entities_tree: Any = None
    assets: Any = None


class _Voxels(_Part):
    shape: Annotated[Cell, BeforeValidator(_as_list)]
    chunks: list[str]


class _Player(_Part):
    initial_position: _Vector | None = None


class _Physics(_Part):
    gravity: float = MapPhysics.gravity
    velocity_damping: float = MapPhysics.air_friction
    useOBB: bool = False


class _Node(_Part):
    type: int
    name: str = ""
    value: Any = None


class _Entity(_Part):
    name: str = ""
    tags: tuple[str, ...] = ()
    mesh: str = ""
    position: _Vector
    scale: _Vector = (1 / 16, 1 / 16, 1 / 16)
    bounds: _Vector = (16, 16, 16)
    orientation: tuple[float, float, float, float] = (0, 0, 0, 1)
    collision: bool = False
    fixed: bool = False
    gravity: bool = False
    mass: float = 1
    friction: float = 1


def read_project(data: bytes) -> GameMap:
    archive = Archive(data)
    project = _saved_project(archive)
    if not project.voxels:
        raise no_terrain(_("the project has no blocks"))
    terrain = _terrain(archive, archive.resolve(project.voxels, _Voxels))
    start = archive.resolve(project.player or {}, _Player).initial_position
    physics = archive.resolve(project.physics or {}, _Physics)
    nodes = archive.resolve(project.entities_tree or {}, RootModel[dict[str, _Node]]).root
    game_map = GameMap(
        terrain,
        spawn=terrain.landing(start) if start else None,
        entities=tuple(_entity(archive, node) for node in nodes.values() if node.type == ENTITY_NODE),
        physics=MapPhysics(physics.gravity, physics.velocity_damping, physics.useOBB),
    )
    if not project.assets:
        return game_map
    assets = archive.resolve(project.assets, RootModel[dict[str, Any]]).root
    return replace(game_map, meshes=tuple(path for path in assets if path.startswith("mesh/")))


def _saved_project(archive: Archive) -> _Project:
    state = archive.read("project-state.json", _State)
    if state and state.permission_hash:
        permissions = archive.resolve(state.permission_hash, _Permissions)
        versions = archive.resolve(permissions.version_control, _Versions)
        branch = versions.branches.get(versions.current_branch or "master")
        if branch and branch.head_hash:
            return archive.resolve(branch.head_hash, _Project)
    raise no_terrain(_("the map has never been saved"))


def _terrain(archive: Archive, voxels: _Voxels) -> Terrain:
    check_shape(voxels.shape)
    along_x, along_y, along_z = (range(0, side, CHUNK) for side in voxels.shape)
    if len(voxels.chunks) != len(along_x) * len(along_y) * len(along_z):
        raise damaged(_("its number of chunks does not match its size"))
    terrain = Terrain.empty(voxels.shape)
    decoded: dict[str, NDArray[np.uint16]] = {}
    for name, (z, y, x) in zip(voxels.chunks, product(along_z, along_y, along_x), strict=True):
        if name not in decoded:
            decoded[name] = decode_chunk(archive.blob(name))
        target = terrain.blocks[x : x + CHUNK, y : y + CHUNK, z : z + CHUNK]
        target[...] = decoded[name][tuple(map(slice, target.shape))]
    return terrain


def _entity(archive: Archive, node: _Node) -> MapEntity:
    entity = archive.resolve(node.value, _Entity)
    return MapEntity(
        name=entity.name or node.name,
        tags=entity.tags,
        position=entity.position,
        mesh=entity.mesh,
        mesh_size=entity.bounds,
        scale=entity.scale,
        orientation=entity.orientation,
        collides=entity.collision,
        fixed=entity.fixed,
        gravity=entity.gravity,
        mass=entity.mass,
        friction=entity.friction,
    )
