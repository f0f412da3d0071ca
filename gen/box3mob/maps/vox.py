"""MagicaVoxel's .vox: models, and a scene graph that places them. Every colour becomes stone."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from box3mob.i18n import _
from box3mob.maps.game_map import GameMap, check_shape, cut_short, damaged, no_terrain, too_large
from box3mob.terrain import MAX_CELLS, Terrain, block_ids

MAX_CHUNKS = 200_000
MAX_NODE_VISITS = 50_000
MAX_SHIFT = 2**31

Integers = NDArray[np.int64]
IDENTITY: Integers = np.eye(3, dtype=np.int64)
ORIGIN: Integers = np.zeros(3, dtype=np.int64)


@dataclass(frozen=True)
class _Model:
    centre: Integers
    voxels: NDArray[np.uint8]
    """Three rows: x, y and z."""
    corners: NDArray[np.uint8]
    """The least and the greatest of each row."""


@dataclass(frozen=True)
class _Node:
    children: tuple[int, ...] = ()
    model: int | None = None
    rotation: Integers = field(default_factory=IDENTITY.copy)
    shift: Integers = field(default_factory=ORIGIN.copy)
    hidden: bool = False
    layer: int | None = None


@dataclass
class _Scene:
    models: list[_Model] = field(default_factory=list)
    nodes: dict[int, _Node] = field(default_factory=dict)
    hidden_layers: set[int] = field(default_factory=set)


class _Cursor:
    def __init__(self, data: memoryview) -> None:
        self.rest = data

    def take(self, count: int) -> memoryview:
        if not 0 <= count <= len(self.rest):
            raise cut_short()
        taken, self.rest = self.rest[:count], self.rest[count:]
        return taken

    def integers(self, count: int) -> tuple[int, ...]:
        taken = self.take(4 * count)
        return struct.unpack(f"<{count}i", taken)

    def integer(self) -> int:
        return self.integers(1)[0]

    def text(self) -> bytes:
        return bytes(self.take(self.integer()))

    def attributes(self) -> dict[bytes, bytes]:
        return {self.text(): self.text() for _pair in range(self.integer())}


def read_vox(data: bytes) -> GameMap:
    try:
        scene = _read_scene(data)
        instances = [instance for instance in _instances(scene) if instance[0].voxels.size]
    except (LookupError, ValueError):
        raise damaged(_("its scene cannot be followed")) from None
    if not instances:
        raise no_terrain(_("it has no visible voxels"))
    if sum(model.voxels.shape[1] for model, _rotation, _shift in instances) > MAX_CELLS:
        raise too_large(_("it places over {limit:,} voxels").format(limit=MAX_CELLS))
    corners = np.hstack([_place(model.corners, model, rotation, shift) for model, rotation, shift in instances])
    low = corners.min(axis=1)
    shape = (corners.max(axis=1) - low + 1).tolist()
    check_shape(shape)
    terrain = Terrain.empty(shape)
    for model, rotation, shift in instances:
        x, y, z = _place(model.voxels, model, rotation, shift) - low[:, None]
        terrain.blocks[x, y, z] = block_ids()["stone"]
    return GameMap(terrain, from_box3=False)


def _place(voxels: NDArray[np.uint8], model: _Model, rotation: Integers, shift: Integers) -> Integers:
    """Box3 cells, as three rows. MagicaVoxel turns voxel centres about the model's centre, and has z up."""
    rows = []
    for row, offset in zip(rotation, shift, strict=True):
        axis = int(np.abs(row).argmax())
        centred = voxels[axis].astype(np.int64) - model.centre[axis]
        rows.append(offset + centred if row[axis] > 0 else offset - centred - 1)
    return np.stack([rows[0], rows[2], -rows[1]])


def _read_scene(data: bytes) -> _Scene:
    file = _Cursor(memoryview(data))
    file.take(12)
    own_bytes, children_bytes = file.integers(2)
    file.take(own_bytes)
    chunks = _Cursor(file.take(children_bytes))
    scene = _Scene()
    centre = ORIGIN
    for _chunk in range(MAX_CHUNKS):
        if not chunks.rest:
            return scene
        kind = bytes(chunks.take(4))
        own_bytes, children_bytes = chunks.integers(2)
        content = _Cursor(chunks.take(own_bytes))
        chunks.take(children_bytes)
        if kind == b"SIZE":
            centre = np.array(content.integers(3)) // 2
        elif kind == b"XYZI":
            voxels = np.frombuffer(content.take(4 * content.integer()), dtype=np.uint8).reshape(-1, 4).T[:3]
            corners = np.array([[row.min(initial=255), row.max(initial=0)] for row in voxels])
            scene.models.append(_Model(centre, voxels, corners))
        elif kind in (b"nTRN", b"nGRP", b"nSHP", b"LAYR"):
            number = content.integer()
            hidden = content.attributes().get(b"_hidden") == b"1"
            if kind != b"LAYR":
                scene.nodes[number] = _read_node(kind, content, hidden)
            elif hidden:
                scene.hidden_layers.add(number)
    raise too_large(_("it has over {limit:,} parts").format(limit=MAX_CHUNKS))


def _read_node(kind: bytes, content: _Cursor, hidden: bool) -> _Node:
    if kind == b"nGRP":
        count = content.integer()
        if count > MAX_NODE_VISITS:
            raise too_large(_("it has over {limit:,} parts").format(limit=MAX_NODE_VISITS))
        return _Node(children=content.integers(count), hidden=hidden)
    if kind == b"nSHP":
        # Further models are further frames of an animation.
        return _Node(model=content.integer() if content.integer() else None, hidden=hidden)
    child, _reserved, layer, frame_count = content.integers(4)
    frame = content.attributes() if frame_count else {}
    shift = [int(value) for value in frame.get(b"_t", b"0 0 0").split()]
    if len(shift) != 3 or max(map(abs, shift)) > MAX_SHIFT:
        raise ValueError(shift)
    return _Node((child,), None, _rotation(int(frame.get(b"_r", b"4"))), np.array(shift), hidden, layer)


def _rotation(packed: int) -> Integers:
    first, second = packed & 3, packed >> 2 & 3
    (third,) = {0, 1, 2} - {first, second}
    signs = np.array([[-1 if packed >> bit & 1 else 1] for bit in (4, 5, 6)])
    rotation: Integers = IDENTITY[[first, second, third]] * signs
    return rotation


def _instances(scene: _Scene) -> Iterator[tuple[_Model, Integers, Integers]]:
    """Each visible use of a model, with its rotation and shift."""
    if not scene.nodes:
        yield from ((model, IDENTITY, ORIGIN) for model in scene.models[:1])
        return
    pending = [(0, IDENTITY, ORIGIN)]
    visits = 0
    while pending:
        number, rotation, shift = pending.pop()
        node = scene.nodes[number]
        if node.hidden or node.layer in scene.hidden_layers:
            continue
        # Groups that hold each other, or the same child twice, would otherwise never end.
        visits += len(node.children)
        if visits > MAX_NODE_VISITS:
            raise too_large(_("it has over {limit:,} parts").format(limit=MAX_NODE_VISITS))
        rotation, shift = rotation @ node.rotation, rotation @ node.shift + shift
        pending += [(child, rotation, shift) for child in node.children]
        if node.model is not None:
            yield scene.models[node.model], rotation, shift
