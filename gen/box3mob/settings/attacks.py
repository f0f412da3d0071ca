"""Settings for attacks. `melee`, `ranged`, `lunge` and `blast` are each the short way to write one skill."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator
from pydantic.json_schema import SkipJsonSchema

from box3mob.i18n import N_
from box3mob.problems import closest
from box3mob.settings.base import Count, Name, NotSwitch, Seconds, Section, without_stray_comma
from box3mob.settings.effects import Effects
from box3mob.settings.looks import Clip, Facing, MeshName, Scale, SoundName

Damage = Annotated[float, Field(ge=0, le=1e6), NotSwitch]
DamageType = Annotated[Name, AfterValidator(without_stray_comma)]
Knockback = Annotated[float, Field(ge=0, le=30), NotSwitch]
# A monster without melee comes no nearer to its target than a block.
Range = Annotated[float, Field(ge=1, le=128), NotSwitch]

DAMAGE = N_("Health that one hit takes.")
COOLDOWN = N_("Seconds from one attack to the next.")
WINDUP = N_("Seconds of warning before the attack, in which a player can dodge.")
KNOCKBACK = N_("Speed at which a hit throws its victim back, in blocks a second.")
DAMAGE_TYPE = N_("The damageType that the map's onTakeDamage and onDie handlers receive.")
EFFECTS = N_("What a hit leaves on its victim: slow, poison or stun.")
TYPE = N_("Under `skills`, this says what sort of attack it is.")

AttackType = Literal["melee", "ranged", "lunge", "blast", "summon", "heal"]


class _Attack(Section):
    below: Annotated[float, Field(gt=0, le=100), NotSwitch] = Field(
        100, description=N_("It is used only once the monster's own health has fallen to this percentage.")
    )
    above: Annotated[float, Field(ge=0, lt=100), NotSwitch] = Field(
        0, description=N_("It is used only while the monster's own health is above this percentage.")
    )
    min_range: Annotated[float, Field(ge=0, le=128), NotSwitch] = Field(
        0, description=N_("It is not used while the target is nearer than this, in blocks.")
    )
    motion: Clip | None = Field(
        None, description=N_("Shown in place of `animation.attack`: the name of a motion, or a list of meshes.")
    )
    sound: SoundName | None = Field(None, description=N_("Played in place of `sounds.attack`."))


class Melee(_Attack):
    type: Literal["melee"] = Field("melee", description=TYPE)
    damage: Damage = Field(10, description=DAMAGE)
    reach: Annotated[float, Field(ge=0, le=16), NotSwitch] = Field(
        1, description=N_("The widest gap between its body and the target's that a blow crosses, in blocks.")
    )
    cooldown: Seconds = Field(1, description=COOLDOWN)
    windup: Seconds = Field(0.25, description=WINDUP)
    knockback: Knockback = Field(0, description=KNOCKBACK)
    damage_type: DamageType = Field("melee", description=DAMAGE_TYPE)
    effects: Effects = Field(Effects(), description=EFFECTS)


class Ranged(_Attack):
    type: Literal["ranged"] = Field("ranged", description=TYPE)
    damage: Damage = Field(5, description=DAMAGE)
    range: Range = Field(16, description=N_("The farthest it shoots, in blocks."))
    cooldown: Seconds = Field(2, description=COOLDOWN)
    windup: Seconds = Field(0.4, description=WINDUP)
    knockback: Knockback = Field(0, description=KNOCKBACK)
    damage_type: DamageType = Field("ranged", description=DAMAGE_TYPE)
    effects: Effects = Field(Effects(), description=EFFECTS)
    count: Annotated[int, Field(ge=1, le=36), NotSwitch] = Field(
        1, description=N_("How many shots it fires at once, in a fan. One of them is aimed at the target.")
    )
    spread: Annotated[float, Field(ge=0, le=360), NotSwitch] = Field(
        30, description=N_("Degrees from the first shot of a fan to the last. 360 fires all round.")
    )
    speed: Annotated[float, Field(ge=1, le=2000), NotSwitch] = Field(
        24, description=N_("Speed of the shot, in blocks a second. Slow shots are easy to dodge.")
    )
    arc: Annotated[float, Field(ge=0, le=32), NotSwitch] = Field(
        0, description=N_("How many blocks a lobbed shot rises above the straight line. 0 shoots straight.")
    )
    keep_away: Annotated[float, Field(ge=0, le=128), NotSwitch] = Field(
        0, description=N_("It backs off from a target nearer than this. With 0, a monster with melee closes in.")
    )
    mesh: MeshName | None = Field(
        None, description=N_("Model of the shot. A tiny glowing copy of the monster unless given.")
    )
    scale: Scale = Field(0.0625, description=N_("Scale of the shot's model."))
    facing: Facing = Field(
        "+x", description=N_("The way the shot's model was drawn to point. Change it if the shot flies sideways.")
    )


class Lunge(_Attack):
    type: Literal["lunge"] = Field("lunge", description=TYPE)
    after: Seconds = Field(3, description=N_("Seconds of chasing without a hit before it lunges."))
    range: Annotated[float, Field(gt=0, le=32), NotSwitch] = Field(
        6, description=N_("The farthest target it lunges at, in blocks.")
    )
    speed: Annotated[float, Field(ge=1, le=32), NotSwitch] = Field(
        18, description=N_("Speed of the lunge, in blocks a second. A player runs 11.4.")
    )
    windup: Seconds = Field(0.25, description=WINDUP)
    cooldown: Seconds = Field(0, description=COOLDOWN)
    damage: Damage | None = Field(None, description=N_("Health that its blow takes. That of `melee` unless given."))
    effects: Effects = Field(Effects(), description=N_("What its blow leaves, besides the effects of `melee`."))


class Blast(_Attack):
    type: Literal["blast"] = Field("blast", description=TYPE)
    at: Literal["self", "target"] = Field(
        "self", description=N_("self: round the monster. target: where the target stood when the warning began.")
    )
    range: Range = Field(16, description=N_("With `at: target`, the farthest target that it marks, in blocks."))
    damage: Damage = Field(20, description=DAMAGE)
    radius: Annotated[float, Field(ge=1, le=32), NotSwitch] = Field(
        3, description=N_("How far from its body, or from the mark, the blast hurts, in blocks. Walls give cover.")
    )
    cooldown: Seconds = Field(6, description=COOLDOWN)
    windup: Seconds = Field(1, description=WINDUP)
    knockback: Knockback = Field(0, description=KNOCKBACK)
    damage_type: DamageType = Field("blast", description=DAMAGE_TYPE)
    effects: Effects = Field(Effects(), description=EFFECTS)


class Summon(_Attack):
    type: Literal["summon"] = Field("summon", description=TYPE)
    monsters: dict[Name, Count] = Field({}, description=N_("Monsters it calls up, such as {zombie: 3}."))
    cap: Count | None = Field(
        None, description=N_("The most of them that are alive at a time. Four summonings' worth unless given.")
    )
    range: Range = Field(16, description=N_("It summons only with its target this near, in blocks."))
    cooldown: Seconds = Field(15, description=COOLDOWN)
    windup: Seconds = Field(1, description=WINDUP)


class Heal(_Attack):
    type: Literal["heal"] = Field("heal", description=TYPE)
    amount: Annotated[float, Field(gt=0, le=1e6), NotSwitch] = Field(
        20, description=N_("Health that it gives back to itself, and to each of its team in the radius.")
    )
    radius: Annotated[float, Field(ge=0, le=32), NotSwitch] = Field(
        6, description=N_("How far from its body it heals, in blocks. With 0 it heals only itself.")
    )
    cooldown: Seconds = Field(10, description=COOLDOWN)
    windup: Seconds = Field(0.5, description=WINDUP)


class _Untyped(Section):
    """Takes a skill whose `type` is wrong or missing, so that this one mistake is reported, at its own line."""

    type: AttackType

    @model_validator(mode="before")
    @classmethod
    def keep_type_alone(cls, skill: object) -> object:
        if not isinstance(skill, dict):
            return skill
        return {key: value for key, value in skill.items() if closest(str(key), ["type"])}


def _type_of(skill: object) -> str:
    written = skill.get("type") if isinstance(skill, dict) else getattr(skill, "type", None)
    return f"<{written}>" if written in get_args(AttackType) else "<>"


Attack = Melee | Ranged | Lunge | Blast | Summon | Heal
Skill = Annotated[
    Annotated[Melee, Tag("<melee>")]
    | Annotated[Ranged, Tag("<ranged>")]
    | Annotated[Lunge, Tag("<lunge>")]
    | Annotated[Blast, Tag("<blast>")]
    | Annotated[Summon, Tag("<summon>")]
    | Annotated[Heal, Tag("<heal>")]
    | Annotated[SkipJsonSchema[_Untyped], Tag("<>")],
    Discriminator(_type_of),
]
