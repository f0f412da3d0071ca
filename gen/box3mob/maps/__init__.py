"""Readers for the files in which map makers get a map out of Box3 or MagicaVoxel."""

from box3mob.maps.game_map import GameMap, MapEntity, MapPhysics
from box3mob.maps.read import read_map

__all__ = ["GameMap", "MapEntity", "MapPhysics", "read_map"]
