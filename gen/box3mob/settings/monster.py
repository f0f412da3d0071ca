"""Settings for one kind of monster."""

import re
import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from box3mob.i18n import N_, _
from box3mob.settings.attacks import Attack, Blast, Lunge, Melee, Ranged, Skill
from box3mob.settings.base import (
    Count,
    Distance,
    Name,
    NotSwitch,
    OrFalse,
    Places,
    Seconds,
    Section,
    Switchable,
    Tag,
    without_stray_comma,
)
from box3mob.settings.looks import Animation, Facing, Lift, MeshName, Scale, Sounds
from box3mob.settings.movement import Encircle, Move, StepWeights
from box3mob.settings.rewards import Drop, PerLevel, require_list_of_drops

PLAYERS_TEAM = "players"
SHORT_ATTACKS = ("blast", "melee", "lunge", "ranged")
"""In the order in which they are first tried."""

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


def read_team(team: str) -> str:
    """A slip of typing would silently make another team."""
    team = without_stray_comma(unicodedata.normalize("NFKC", team).rstrip(".。") or team)
    if team != PLAYERS_TEAM and team.lower() in ("player", PLAYERS_TEAM, "玩家"):
        raise ValueError(_("to make it an ally, write: players"))
    return team


def check_placeholders(name: str) -> str:
    if any(each != "{level}" for each in re.findall(r"[{｛]\s*(?:[A-Za-z]+|等级|级别)\s*[}｝]", name)):
        raise ValueError(_("only {level} can be filled in: write it just so"))
    return name


class Traits(Section):
    """What a boss phase may change."""

    name: OrFalse[Annotated[Name, AfterValidator(check_placeholders)]] = Field(
        None, description=N_("Shown over its head, in Arena only. {level} stands for its level.")
    )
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
    skills: dict[Name, OrFalse[Skill]] = Field(
        {}, description=N_("Further attacks by name, each with a `type` and its own cooldown. false switches one off.")
    )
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
    team: Annotated[Name, AfterValidator(read_team)] | None = Field(
        None, description=N_("Nobody fights its own team. Each kind is one unless given. `players` makes it an ally.")
    )
    temper: Literal["hostile", "neutral", "timid"] = Field(
        "hostile", description=N_("hostile hunts. neutral fights only who hurts it or its team. timid runs from them.")
    )
    targets: Annotated[Name, AfterValidator(read_selector)] = Field(
        "player", description=N_("Whom it hunts, such as 'player,.base'. It takes the nearest, unless it is hurt.")
    )
    follow_range: Distance = Field(
        48, description=N_("Straight-line distance at which it takes a target. A detour does not lose it.")
    )
    must_see: bool = Field(
        False, description=N_("true: it hunts only what it sees or hears, and searches where it lost it.")
    )
    view_angle: Annotated[float, Field(ge=0, le=360), NotSwitch] = Field(
        360, description=N_("With `must_see`: how wide it sees, in degrees. With 0 it is blind.")
    )
    hearing: Annotated[float, Field(ge=0, le=128), NotSwitch] = Field(
        0, description=N_("With `must_see`: blocks within which it hears a player run or fight, and half that, walk.")
    )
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
    per_level: PerLevel = Field(PerLevel(), description=N_("How much stronger each level makes it."))
    drops: Annotated[tuple[Drop, ...], Field(max_length=32), BeforeValidator(require_list_of_drops)] = Field(
        (), description=N_("What it may leave when it dies, such as [{item: coin, chance: 50}].")
    )
    move: Move = Field(Move(), description=N_("The moves it can make."))
    step_weights: StepWeights = Field(StepWeights(), description=N_("What each move counts for when choosing a route."))
    encircle: Encircle = Field(Encircle(), description=N_("How a group shares the room around a target that stands."))
    phases: tuple[Phase, ...] = Field(
        (), max_length=16, description=N_("Boss phases. Each changes only the settings that it names.")
    )

    @model_validator(mode="before")
    @classmethod
    def name_skill_types(cls, data: Any) -> Any:
        """A phase that changes a skill need not repeat its type."""
        phases = data.get("phases") if isinstance(data, dict) else None
        if not isinstance(phases, list | tuple):
            return data
        written = [_written_skills(stage) for stage in (*reversed(phases), data)]
        types = {name: skill["type"] for skills in written for name, skill in skills.items() if "type" in skill}

        def typed(phase: Any) -> Any:
            known = {name: {"type": types[name], **it} for name, it in _written_skills(phase).items() if name in types}
            return {**phase, "skills": {**phase["skills"], **known}} if known else phase

        return {**data, "phases": list(map(typed, phases))}

    def attacks(self) -> dict[str, Attack]:
        """The short forms and the skills as one list, by name."""
        named = {**{name: getattr(self, name) for name in SHORT_ATTACKS}, **self.skills}
        return {name: attack for name, attack in named.items() if isinstance(attack, Attack)}

    def closest_melee(self) -> Melee | None:
        """It comes near enough for all its blows, so this one says how near."""
        blows = [attack for attack in self.attacks().values() if isinstance(attack, Melee)]
        return min(blows, key=lambda blow: blow.reach, default=None)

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


def _written_skills(stage: object) -> dict[str, dict[str, object]]:
    skills = stage.get("skills") if isinstance(stage, dict) else None
    return {name: it for name, it in skills.items() if isinstance(it, dict)} if isinstance(skills, dict) else {}


def overlay(old: object, new: object) -> object:
    if isinstance(old, Section) and isinstance(new, type(old)):
        changes = {key: getattr(new, key) for key in new.model_fields_set}
        # A summons names all that it calls up.
        merged = {key: overlay(getattr(old, key), it) for key, it in changes.items() if isinstance(it, Section)}
        return old.model_copy(update=changes | merged)
    if isinstance(old, dict) and isinstance(new, dict) and new:
        return old | {name: overlay(old.get(name), skill) for name, skill in new.items()}
    return new
