"""Settings for how a monster moves and where it stands in a crowd."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from box3mob.i18n import N_, _
from box3mob.settings.base import Count, Name, NotSwitch, OrFalse, Seconds, Section, Tag

Weight = Annotated[float, Field(gt=0, le=1e9), NotSwitch]


def refuse_true(tag: object) -> object:
    if tag is True:
        raise ValueError(_("write the tag that the doors have in the editor, such as `opens: door`"))
    return tag


class Move(Section):
    fly: bool = Field(False, description=N_("It flies: over walls, through windows, and after players in the air."))
    altitude: Annotated[float, Field(ge=0, le=64), NotSwitch] = Field(
        4, description=N_("How high over the ground a flyer likes to be, in blocks. It keeps lower under a roof.")
    )
    climb: Annotated[int, Field(ge=0, le=8), NotSwitch] = Field(
        1, description=N_("The highest ledge it jumps onto, in blocks.")
    )
    drop: Annotated[int, Field(ge=0, le=64), NotSwitch] = Field(
        3, description=N_("The deepest drop it takes, in blocks. It cannot come back up a drop deeper than its climb.")
    )
    leap: Annotated[int, Field(ge=0, le=8), NotSwitch] = Field(
        0, description=N_("The widest gap it jumps, in blocks. It needs one spare block above its head.")
    )
    water: Literal["avoid", "wade", "swim"] = Field(
        "avoid",
        description=N_("avoid: keeps out of every fluid. wade: enters while its head stays dry. swim: any depth."),
    )
    breaks: dict[Name, Annotated[float, Field(gt=0, le=600), NotSwitch]] = Field(
        {}, description=N_("Blocks it may break to get through, each with the seconds that takes, such as {dirt: 1}.")
    )
    opens: OrFalse[Annotated[Tag, BeforeValidator(refuse_true)]] = Field(
        None, description=N_("The tag of solid entities that it opens as doors. Each shuts again behind it.")
    )
    costs: dict[Name, Annotated[float, Field(ge=0, le=1e9), NotSwitch]] = Field(
        {}, description=N_("Blocks it dislikes walking on or in, each with the weight added to such a step.")
    )
    forbidden: tuple[Name, ...] = Field((), description=N_("Blocks it never walks on or in, such as [lava01, lava02]."))
    trapped_time: OrFalse[Seconds] = Field(
        10, description=N_("Seconds in a pit with no way out before it returns to where it spawned. false: it stays.")
    )


class StepWeights(Section):
    straight: Weight = Field(10, description=N_("One block along x or z. Routes take the least total weight."))
    diagonal: Weight = Field(14, description=N_("One block along both x and z."))
    up: Weight = Field(25, description=N_("A step up, for each block of height. Higher values avoid stairs."))
    down: Weight = Field(15, description=N_("A step down, for each block of height."))
    leap: Weight | None = Field(None, description=N_("Each block of a leap. Twice straight unless given."))
    water: Weight | None = Field(None, description=N_("One block through a fluid. Twice straight unless given."))


class Encircle(Section):
    slot_width: Annotated[float, Field(ge=1, le=360), NotSwitch] = Field(
        20, description=N_("Degrees of the ring for each monster. Widened where the bodies would not fit.")
    )
    spread: Annotated[float, Field(ge=0, le=180), NotSwitch] = Field(
        100, description=N_("Degrees it walks round the target to find a free slot. 180 surrounds it fully.")
    )
    scatter: Annotated[float, Field(ge=0, le=1), NotSwitch] = Field(
        0, description=N_("How far from the middle of its slot it may stand: 0 never, 1 as far as there is room.")
    )
    max_attackers: OrFalse[Count] = Field(
        None, description=N_("How many may strike one target at a time. They take turns. No limit unless given.")
    )
