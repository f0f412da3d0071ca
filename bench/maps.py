"""The maps that the benchmark can run on: generated ones, and the public ones if they lie beside the checkout."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from box3mob.maps import read_map
from box3mob.terrain import Terrain, block_ids

from bench import worlds

PUBLIC = Path(__file__).resolve().parents[2] / "shared" / "maps"
VOXEL_FILES = ("box3/*.gz", "box3/*.boxplay", "vox/*.vox")


@dataclass(frozen=True)
class Map:
    terrain: Terrain
    problems: list[list[float]] = field(default_factory=list)
    """Published queries: start x and z, goal x and z, least length."""


def generated(seed: int) -> dict[str, Callable[[], Map]]:
    return {
        "town": lambda: Map(Terrain(worlds.town(seed))),
        "terrain": lambda: Map(Terrain(worlds.hills(seed))),
        "field": lambda: Map(Terrain.flat((128, 32, 128)).padded(spare=1)),
        "terrain-160": lambda: Map(Terrain(worlds.hills(seed, 160))),
        "terrain-512": lambda: Map(Terrain(worlds.hills(seed, 512))),
    }


def voxel_maps() -> dict[str, Callable[[], Map]]:
    files = [file for pattern in VOXEL_FILES for file in sorted(PUBLIC.glob(pattern))]
    return {file.stem: partial(_read_voxels, file) for file in files}


def grids() -> dict[str, Callable[[], Map]]:
    return {file.stem: partial(_read_grid, file) for file in sorted(PUBLIC.glob("movingai/*.map"))}


def _read_voxels(file: Path) -> Map:
    return Map(read_map(file).terrain.padded(spare=1))


def _read_grid(file: Path) -> Map:
    """A Moving AI grid as a floor with walls too high to climb."""
    rows = file.read_text(encoding="ascii").splitlines()[4:]
    blocked = np.array([[letter != "." for letter in row] for row in rows]).T
    terrain = Terrain.flat((blocked.shape[0], 4, blocked.shape[1]))
    terrain.blocks[:, 1:] = blocked[:, None] * block_ids()["stone"]
    lines = next(file.parent.glob(f"{file.stem}*.scen")).read_text(encoding="ascii").splitlines()[1:]
    return Map(terrain.padded(spare=1), [[float(part) for part in line.split()[4:]] for line in lines if line])
