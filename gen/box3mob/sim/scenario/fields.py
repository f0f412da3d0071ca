"""The values that scenarios are made of: places, areas, blocks, and what every check has."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field, ValidatorFunctionWrapHandler, WrapValidator
from pydantic_core import PydanticCustomError

from box3mob.i18n import _
from box3mob.points import three_numbers
from box3mob.problems import shorten, suggest
from box3mob.settings.base import Name, NotSwitch, Section
from box3mob.terrain import MAX_SIDE, Cell, Point, block_ids

MAX_SECONDS = 3600

Time = Annotated[float, Field(ge=0, le=MAX_SECONDS), NotSwitch]
Interval = Annotated[float, Field(gt=0, le=MAX_SECONDS), NotSwitch]
Amount = Annotated[float, Field(gt=0, le=1e6), NotSwitch]
Times = Annotated[int, Field(ge=0, le=1_000_000), NotSwitch]
Code = Annotated[str, Field(min_length=1)]
_Index = Annotated[int, Field(ge=0, lt=MAX_SIDE), NotSwitch]
_Coordinate = Annotated[float, Field(ge=0, lt=MAX_SIDE), NotSwitch]


def mistake(message: str, fix: str) -> PydanticCustomError:
    return PydanticCustomError("scenario", "{message}", {"message": message, "fix": fix})


@dataclass(frozen=True)
class Spot:
    """Where feet are: a point, or the name of something that marks one."""

    value: Point | str


def _read_place(value: object, validate_point: ValidatorFunctionWrapHandler) -> Spot:
    if isinstance(value, Spot):
        return value
    value = three_numbers(value) or value
    if isinstance(value, str):
        return Spot(value)
    if not isinstance(value, list | tuple):
        raise mistake(
            _("this is not a place"), _("Write three numbers, such as [3, 1, 5], or a letter of the drawing.")
        )
    x, y, z = validate_point(value)
    # As in Minecraft's commands, a whole number means the middle of that block, and one with a point is exact.
    return Spot((x + 0.5 * str(value[0]).strip().isdigit(), y, z + 0.5 * str(value[2]).strip().isdigit()))


def _check_block(name: str) -> str:
    if name not in block_ids():
        raise mistake(_("there is no block called {name}").format(name=shorten(name)), suggest(name, block_ids()))
    return name


Place = Annotated[tuple[_Coordinate, _Coordinate, _Coordinate], WrapValidator(_read_place)]
"""Validated as three numbers, and held as a `Spot`."""
BlockName = Annotated[str, AfterValidator(_check_block)]


class Area(Section):
    """The blocks between two opposite corners, both included."""

    min: tuple[_Index, _Index, _Index]
    max: tuple[_Index, _Index, _Index]

    @property
    def low(self) -> Cell:
        x, y, z = map(min, self.min, self.max)
        return x, y, z

    @property
    def high(self) -> Cell:
        x, y, z = map(max, self.min, self.max)
        return x, y, z


class Box(Area):
    block: BlockName = "stone"


class Check(Section):
    EXPECTED: ClassVar[str]
    """Worded with the check's own fields."""
    FOUND: ClassVar[str]
    """Worded with `found`, which the runner measured."""
    CASES: ClassVar[Mapping[str, str]] = {}
    """In place of `FOUND`, for a check that can fail in several ways."""

    who: Name | None = None
    after: Time = 0
