"""What every map reader returns, and how it refuses a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from box3mob.i18n import _
from box3mob.terrain import CHUNK, MAX_CELLS, MAX_SIDE, Point, Terrain, within_limits


@dataclass(frozen=True)
class MapEntity:
    """A model placed in the editor."""

    name: str
    tags: tuple[str, ...]
    position: Point
    mesh: str
    mesh_size: Point
    """In the model's own voxels, before `scale`."""
    scale: Point
    orientation: tuple[float, float, float, float]
    """A quaternion as x, y, z, w."""
    collides: bool
    fixed: bool
    gravity: bool
    mass: float
    friction: float


@dataclass(frozen=True)
class MapPhysics:
    """The defaults are those of a new map."""

    gravity: float = -0.1
    air_friction: float = 0.01
    use_obb: bool = False


@dataclass(frozen=True)
class GameMap:
    terrain: Terrain
    """In the file's own size."""
    spawn: Point | None = None
    """Where a player's feet land after joining."""
    entities: tuple[MapEntity, ...] = ()
    physics: MapPhysics = MapPhysics()
    meshes: tuple[str, ...] | None = None
    """The models that the file lists. Those shared by a group of maps are not among them."""
    from_box3: bool = True

    @property
    def lists_entities(self) -> bool:
        """False for a file that holds only terrain."""
        return bool(self.entities) or self.spawn is not None or self.meshes is not None

    @cached_property
    def playable_terrain(self) -> Terrain:
        """The terrain in a size that Box3 allows. A map that already was one keeps its size."""
        whole = self.from_box3 and all(side % CHUNK == 0 for side in self.terrain.shape)
        return self.terrain if whole else self.terrain.padded(spare=1)


class MapError(Exception):
    """Why a file cannot be read. `read_map` adds the file's name."""

    def __init__(self, message: str, fix: str) -> None:
        super().__init__(message)
        self.message = message
        self.fix = fix


def damaged(cause: str) -> MapError:
    return MapError(_("The map is damaged: {cause}.").format(cause=cause), _("Export or download the map again."))


def cut_short() -> MapError:
    return MapError(_("The file is cut short."), _("Export or download the map again, and wait until that has ended."))


def too_large(cause: str) -> MapError:
    return MapError(_("The map is too large: {cause}.").format(cause=cause), _("Export a smaller part of it."))


def no_terrain(cause: str) -> MapError:
    message = _("The file holds no terrain: {cause}.").format(cause=cause)
    return MapError(message, _("Save the map in the editor, then export it as a .boxproject."))


def check_shape(shape: Sequence[int]) -> None:
    """Refuses a size before any memory is spent on it."""
    size = "x".join(map(str, shape))
    if min(shape) < 1:
        raise damaged(_("its size is {size}").format(size=size))
    if not within_limits(shape):
        cause = _("it is {size}, and the limit is {side} blocks a side and {cells:,} in all")
        raise too_large(cause.format(size=size, side=MAX_SIDE, cells=MAX_CELLS))
