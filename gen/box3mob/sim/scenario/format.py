"""A scenario as it is written. docs/scenarios.md is the reference."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from box3mob.i18n import _
from box3mob.maps import MapPhysics
from box3mob.settings.attacks import Damage
from box3mob.settings.base import Count, Name, NotSwitch, Number, OrFalse, Section, Switchable, Tag, Whole
from box3mob.settings.looks import MeshName, SoundName
from box3mob.settings.rewards import Level
from box3mob.sim.scenario.checks import Expectation
from box3mob.sim.scenario.fields import Amount, BlockName, Box, Code, Interval, Place, Time, mistake
from box3mob.terrain import MAX_SIDE

Side = Annotated[int, Field(ge=1, le=MAX_SIDE), NotSwitch]
Extent = Annotated[float, Field(gt=0, le=512), NotSwitch]
Gait = Literal["walk", "run", "crouch"]
Route = Annotated[tuple[Place, ...], Field(min_length=1)]


def _given(section: Section, *keys: str) -> list[str]:
    return [key for key in keys if getattr(section, key) is not None]


class Ground(Section):
    """Built in this order: the map, the ground, the layers, the boxes."""

    map: Code | None = None
    ground: tuple[Side, Side] | None = None
    layers: tuple[str, ...] = Field((), max_length=256)
    legend: dict[Annotated[str, Field(min_length=1, max_length=1)], BlockName] = Field({})
    boxes: tuple[Box, ...] = ()


class Physics(Section):
    gravity: Annotated[float, Field(ge=-10, le=10), NotSwitch] = MapPhysics.gravity
    air_friction: Annotated[float, Field(ge=0, le=1), NotSwitch] = MapPhysics.air_friction


class Mesh(Section):
    size: tuple[Amount, Amount, Amount] | None = None
    anchor: tuple[Number, Number, Number] | None = None
    motions: dict[Name, Interval] | None = None


class Entity(Section):
    """Something placed in the editor. It stands with the middle of its underside at `at`."""

    at: Place
    name: Tag | None = None
    tags: tuple[Tag, ...] = ()
    mesh: MeshName | None = None
    size: tuple[Extent, Extent, Extent] | None = None
    collides: bool = False
    health: Amount | None = None


class Spawn(Section):
    at: Place
    kind: Name | None = None
    name: Name | None = None
    count: Count = 1
    time: Time = 0
    go_to: Place | None = None
    level: Level | None = None
    owner: Name | None = None


class Circle(Section):
    around: Place
    radius: Amount


class Fight(Section):
    weapon: Literal["click", "shot"] = "click"
    damage: Damage = 10
    range: Amount = 4
    every: Interval = 0.5
    who: Name | None = None
    stands: bool = False


class Build(Section):
    boxes: tuple[Box, ...] = Field(min_length=1)
    range: Amount = 6
    every: Interval = 0.5


class Player(Section):
    at: Place
    name: Name | None = None
    health: Amount | None = None
    time: Time = 0
    wait: Time = 0
    gait: Gait = "walk"
    walk: Route | None = None
    fly: Route | None = None
    loop: bool = False
    circle: Circle | None = None
    kite: Amount | None = None
    jump: Interval | None = None
    fight: Switchable[Fight] = None
    build: Build | None = None
    answers: tuple[OrFalse[Code], ...] = ()

    @model_validator(mode="after")
    def _check_one_way_of_moving(self) -> Self:
        if len(ways := _given(self, "walk", "fly", "circle", "kite")) > 1:
            raise mistake(_("a player moves in one way only"), _("Keep one of: {keys}.").format(keys=", ".join(ways)))
        return self


class Teleport(Section):
    to: Place
    player: Name | None = None


class Walk(Section):
    to: Route
    gait: Gait | None = None
    player: Name | None = None


class Click(Section):
    target: Name | None = None
    at: Place | None = None
    player: Name | None = None

    @model_validator(mode="after")
    def _check_one_aim(self) -> Self:
        if len(aims := _given(self, "target", "at")) > 1:
            raise mistake(_("a click has one aim only"), _("Keep one of: {keys}.").format(keys=", ".join(aims)))
        return self


class Interact(Section):
    target: Name
    player: Name | None = None


class Action(Section):
    BY_A_PLAYER: ClassVar = ("teleport", "walk", "click", "right_click", "interact")

    time: Time = 0
    every: Interval | None = None
    when: Code | None = None
    fill: Box | None = None
    teleport: Teleport | None = None
    walk: Walk | None = None
    click: Switchable[Click] = None
    right_click: Switchable[Click] = None
    interact: Interact | None = None
    leave: Name | None = None
    run: Code | None = None

    @model_validator(mode="after")
    def _check_something_is_done(self) -> Self:
        deeds = ("fill", *self.BY_A_PLAYER, "leave", "run")
        if not _given(self, *deeds):
            raise mistake(_("this action does nothing"), _("Add one of: {keys}.").format(keys=", ".join(deeds)))
        return self


class Scenario(Section):
    PREPARED: ClassVar[bool] = False
    """Whether time 0 waits until the script has prepared the map. Whatever it has spawned by then is removed."""

    name: Name | None = None
    terrain: Ground = Ground()
    editor: Literal["arena", "old", "both"] = "arena"
    physics: Physics = Physics()
    skip_every: Annotated[Whole, Field(ge=2)] | None = None
    mirrored: bool = False
    turned: bool = False
    seed: Annotated[Whole, Field(ge=0, lt=2**31)] = 1
    meshes: dict[MeshName, Mesh] = Field({})
    sounds: tuple[SoundName, ...] = ()
    entities: tuple[Entity, ...] = Field((), max_length=1000)
    script: Code | None = None
    monsters: tuple[Spawn, ...] = Field((), max_length=2000)
    only_listed: bool = False
    players: tuple[Player, ...] = Field((), max_length=100)
    actions: tuple[Action, ...] = ()
    expect: tuple[Expectation, ...] = ()
