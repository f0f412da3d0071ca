"""Settings for one kind of monster."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from box3mob.i18n import N_, _
from box3mob.settings.attacks import Blast, Lunge, Melee, Ranged
from box3mob.settings.base import Count, Distance, Name, NotSwitch, OrFalse, Places, Seconds, Section, Switchable, Tag
from box3mob.settings.looks import Animation, Facing, Lift, MeshName, Scale, Sounds
from box3mob.settings.movement import Encircle, Move, StepWeights

Side = Annotated[float, Field(ge=0.4, le=6), NotSwitch]
MESH = N_("The model, as the editor names it, such as mesh/僵尸.vb. It must have been added to the map once.")


def read_selector(selector: str) -> str:
    """Box3 matches nothing, silently, when a selector is malformed."""
    parts = [part.strip() for part in re.split("[,，]", selector)]
    if not all(re.fullmatch(r"player|[.#](?!.*\s[.#]).+", part) for part in parts):
        raise ValueError(_("write player, .tag or #name, or several of them with commas between"))
    return ",".join(parts)


def as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


class Traits(Section):
    """What a boss phase may change."""

    scale: Scale = Field(0.0625, description=N_("Scale of the model. At 0.0625, 16 of its voxels make one block."))
    lift: Lift = Field(
        0, description=N_("Blocks by which the model is raised, or lowered if negative. For one that sinks or floats.")
    )
    speed: Annotated[float, Field(ge=0, le=32), NotSwitch] = Field(
        5, description=N_("Blocks a second. 0 stands its ground. A player walks 6.2 and runs 11.4.")
    )
    turn_rate: Annotated[float, Field(ge=1, le=100_000), NotSwitch] = Field(
        360, description=N_("The fastest it turns, in degrees a second. It must face its target to strike.")
    )
    melee: Switchable[Melee] = Field(Melee(), description=N_("A blow at close range. false for none."))
    ranged: Switchable[Ranged] = Field(None, description=N_("A shot that flies, leads its target and stops at cover."))
    lunge: Switchable[Lunge] = Field(None, description=N_("A dash that ends in a melee blow, against kiting."))
    blast: Switchable[Blast] = Field(None, description=N_("An attack on everyone around it, after a warning."))
    animation: Animation = Field(Animation(), description=N_("A motion or a list of meshes for each state."))
    sounds: Sounds = Field(Sounds(), description=N_("Sounds from the map's audio folder."))


class Phase(Traits):
    below: Annotated[float, Field(gt=0, lt=100), NotSwitch] = Field(
        description=N_("The phase begins when health falls to this percentage.")
    )
    say: Name | None = Field(None, description=N_("What it says as the phase begins."))
    summon: dict[Name, Count] = Field({}, description=N_("Monsters it calls up, such as {zombie: 3}."))
    mesh: MeshName | None = Field(None, description=MESH)


class Monster(Traits):
    mesh: MeshName = Field(description=MESH)
    facing: Facing = Field(
        "+x", description=N_("The way the model was drawn to face. Change it if the monster walks sideways.")
    )
    hitbox: tuple[Side, Side, Side] = Field(
        (1, 2, 1), description=N_("The smallest gap it fits through, in blocks along x, y and z.")
    )
    health: Annotated[float, Field(ge=0.01, le=1e6), NotSwitch] = Field(100, description=N_("Its health when whole."))
    tags: Annotated[tuple[Tag, ...], BeforeValidator(as_list)] = Field(
        ("monster",), description=N_("Tags on the model, for the map's own code.")
    )
    targets: Annotated[Name, AfterValidator(read_selector)] = Field(
        "player", description=N_("Whom it hunts, such as 'player,.base'. It takes the nearest, unless it is hurt.")
    )
    follow_range: Distance = Field(
        48, description=N_("Straight-line distance at which it takes a target. A detour does not lose it.")
    )
    must_see: bool = Field(False, description=N_("true: it needs a line of sight to notice a target."))
    memory: Seconds = Field(8, description=N_("Seconds it hunts a target that it no longer sees, or that hurt it."))
    alert: Annotated[float, Field(ge=0, le=128), NotSwitch] = Field(
        0, description=N_("Idle monsters within this many blocks join in when it finds a target.")
    )
    wander: Annotated[float, Field(ge=0, le=128), NotSwitch] = Field(
        0, description=N_("When idle, it strolls up to this many blocks from where it spawned.")
    )
    patrol: Places | None = Field(
        None, description=N_("When idle, it walks these places in a loop: points [x, y, z] or tags of entities.")
    )
    leash: OrFalse[Annotated[float, Field(gt=0, le=100_000), NotSwitch]] = Field(
        None, description=N_("Drawn this far from where it spawned, it walks home unhurtable and is whole again.")
    )
    move: Move = Field(Move(), description=N_("The moves it can make."))
    step_weights: StepWeights = Field(StepWeights(), description=N_("What each move counts for when choosing a route."))
    encircle: Encircle = Field(Encircle(), description=N_("How a group shares the room around a target that stands."))
    phases: tuple[Phase, ...] = Field(
        (), max_length=16, description=N_("Boss phases. Each changes only the settings that it names.")
    )

    def stages(self) -> list["Monster"]:
        """The monster as it starts, then as each phase leaves it, from the most health to the least."""
        stages = [self]
        for phase in self.ordered_phases():
            changed = phase.model_fields_set & {*Traits.model_fields, *(["mesh"] if phase.mesh else [])}
            changes = {key: overlay(getattr(stages[-1], key), getattr(phase, key)) for key in changed}
            stages.append(stages[-1].model_copy(update=changes))
        return stages

    def ordered_phases(self) -> list[Phase]:
        return sorted(self.phases, key=lambda phase: -phase.below)


def overlay(old: object, new: object) -> object:
    if isinstance(old, Section) and isinstance(new, Section):
        return old.model_copy(update={key: getattr(new, key) for key in new.model_fields_set})
    return new
