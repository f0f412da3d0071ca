"""Settings for the four attacks."""

from typing import Annotated

from pydantic import AfterValidator, Field

from box3mob.i18n import N_
from box3mob.settings.base import Name, NotSwitch, Seconds, Section, without_stray_comma
from box3mob.settings.looks import Facing, MeshName, Scale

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


class Melee(Section):
    damage: Damage = Field(10, description=DAMAGE)
    reach: Annotated[float, Field(ge=0, le=16), NotSwitch] = Field(
        1, description=N_("The widest gap between its body and the target's that a blow crosses, in blocks.")
    )
    cooldown: Seconds = Field(1, description=COOLDOWN)
    windup: Seconds = Field(0.25, description=WINDUP)
    knockback: Knockback = Field(0, description=KNOCKBACK)
    damage_type: DamageType = Field("melee", description=DAMAGE_TYPE)


class Ranged(Section):
    damage: Damage = Field(5, description=DAMAGE)
    range: Range = Field(16, description=N_("The farthest it shoots, in blocks."))
    cooldown: Seconds = Field(2, description=COOLDOWN)
    windup: Seconds = Field(0.4, description=WINDUP)
    knockback: Knockback = Field(0, description=KNOCKBACK)
    damage_type: DamageType = Field("ranged", description=DAMAGE_TYPE)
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


class Lunge(Section):
    after: Seconds = Field(3, description=N_("Seconds of chasing without a hit before it lunges."))
    range: Annotated[float, Field(gt=0, le=32), NotSwitch] = Field(
        6, description=N_("The farthest target it lunges at, in blocks.")
    )
    speed: Annotated[float, Field(ge=1, le=32), NotSwitch] = Field(
        18, description=N_("Speed of the lunge, in blocks a second. A player runs 11.4.")
    )
    windup: Seconds = Field(0.25, description=WINDUP)


class Blast(Section):
    damage: Damage = Field(20, description=DAMAGE)
    radius: Annotated[float, Field(ge=1, le=32), NotSwitch] = Field(
        3, description=N_("How far from its body the blast hurts, in blocks. Walls give cover.")
    )
    cooldown: Seconds = Field(6, description=COOLDOWN)
    windup: Seconds = Field(1, description=WINDUP)
    knockback: Knockback = Field(0, description=KNOCKBACK)
    damage_type: DamageType = Field("blast", description=DAMAGE_TYPE)
