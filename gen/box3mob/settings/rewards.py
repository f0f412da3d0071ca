"""Settings for levels and drops."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from box3mob.i18n import N_, _
from box3mob.settings.base import Name, NotSwitch, Percent, Section, without_stray_comma
from box3mob.settings.looks import MeshName, Scale

MOST_LEVEL = 10_000
Span = int | tuple[int, int]


def check_order(span: Span) -> Span:
    if isinstance(span, tuple) and span[0] > span[1]:
        raise ValueError(_("write the smaller number first: [{1}, {0}]").format(*span))
    return span


def refuse_written_range(span: object) -> object:
    """Such as 2-5, which YAML reads as text."""
    if isinstance(span, str) and re.search(r"\d\s*[^\d\s.]\D*\d", span):
        raise ValueError(_("write the least and the most in brackets, such as [2, 5]"))
    return span


def require_list_of_drops(drops: object) -> object:
    if not isinstance(drops, list | tuple):
        raise ValueError(_("write a list, even of one drop, such as [{item: coin}]"))
    return drops


NotText = BeforeValidator(refuse_written_range)
Level = Annotated[int, Field(ge=1, le=MOST_LEVEL), NotSwitch]
Levels = Annotated[Level | tuple[Level, Level], NotText, AfterValidator(check_order)]
Amount = Annotated[int, Field(ge=0, le=1_000_000), NotSwitch]
LEVEL = N_("The level of its monsters: a number, or the least and the most, such as [2, 5].")


class PerLevel(Section):
    health: Percent = Field(0, description=N_("Percent of the written health that each level above 1 adds."))
    damage: Percent = Field(0, description=N_("Percent of the written damage that each level above 1 adds."))


class Drop(Section):
    item: Annotated[Name, AfterValidator(without_stray_comma)] = Field(
        description=N_("What the `pickup` event calls it, such as coin.")
    )
    mesh: MeshName | None = Field(None, description=N_("Its model. A tiny golden copy of the monster unless given."))
    scale: Scale = Field(0.0625, description=N_("Scale of its model."))
    chance: Annotated[float, Field(ge=0, le=100), NotSwitch] = Field(
        100, description=N_("Percent of deaths that leave it.")
    )
    count: Annotated[Amount | tuple[Amount, Amount], NotText, AfterValidator(check_order)] = Field(
        1, description=N_("How many it is worth: a number, or the least and the most, such as [1, 3].")
    )
    time: Annotated[float, Field(ge=1, le=3600), NotSwitch] = Field(
        30, description=N_("Seconds that it lies there before it vanishes.")
    )
