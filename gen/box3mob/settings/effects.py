"""Settings for what a hit leaves on its victim."""

from typing import Annotated

from pydantic import Field

from box3mob.i18n import N_
from box3mob.settings.base import NotSwitch, Section, Switchable

Duration = Annotated[float, Field(ge=0.1, le=3600), NotSwitch]
TIME = N_("Seconds that it lasts.")


class Slow(Section):
    factor: Annotated[float, Field(ge=0, lt=1), NotSwitch] = Field(
        0.5, description=N_("What the victim's speed is multiplied by. 0.5 is half speed.")
    )
    time: Duration = Field(3, description=TIME)


class Poison(Section):
    damage: Annotated[float, Field(gt=0, le=1e6), NotSwitch] = Field(
        2, description=N_("Health that it takes each second.")
    )
    time: Annotated[Duration, Field(ge=1)] = Field(5, description=TIME)


class Stun(Section):
    time: Annotated[Duration, Field(le=60)] = Field(1, description=TIME)


class Effects(Section):
    slow: Switchable[Slow] = Field(None, description=N_("The victim turns blue and moves more slowly."))
    poison: Switchable[Poison] = Field(None, description=N_("The victim turns green and loses health."))
    stun: Switchable[Stun] = Field(
        None, description=N_("The victim turns yellow and can neither move nor attack. It is then immune for a while.")
    )
