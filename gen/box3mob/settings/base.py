"""The strict base model and the value types that every section shares."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from box3mob.i18n import _
from box3mob.points import list_of_places, three_numbers

MAX_COORDINATE = 4096
MAX_TAG_LENGTH = 32


class Section(BaseModel):
    """A group of settings. Misspelt keys, NaN and infinity are mistakes."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def refuse_switch(value: object) -> object:
    """pydantic would read `true` as 1."""
    if isinstance(value, bool):
        raise ValueError(_("a number is needed here, not true or false"))
    return value


def read_switch(value: object) -> object:
    """`false` turns a section off. `true`, or the key alone, turns it on with its defaults."""
    if value is False:
        return None
    return {} if value is True or value is None else value


def read_false_as_none(value: object) -> object:
    return None if value is False else value


def without_stray_comma(name: str) -> str:
    """YAML keeps a comma that was typed at the end of a line as part of the text."""
    return (name.rstrip(" ,，、;；") if name.endswith(tuple(",，、;；")) else name) or name


def check_tag(tag: str) -> str:
    tag = without_stray_comma(tag)
    if tag[0] in ".#" or "," in tag or tag != tag.strip():
        raise ValueError(_("write the tag as in the editor, without a leading . or # and without commas"))
    return tag


T = TypeVar("T")
Switchable = Annotated[T | None, BeforeValidator(read_switch)]
OrFalse = Annotated[T | None, BeforeValidator(read_false_as_none)]

NotSwitch = BeforeValidator(refuse_switch)
Number = Annotated[float, NotSwitch]
Whole = Annotated[int, NotSwitch]
Seconds = Annotated[float, Field(ge=0, le=86_400), NotSwitch]
Distance = Annotated[float, Field(ge=0, le=100_000), NotSwitch]
Percent = Annotated[float, Field(ge=0, le=1000), NotSwitch]
Count = Annotated[int, Field(ge=1, le=1700), NotSwitch]
Name = Annotated[str, Field(min_length=1, max_length=200)]
Tag = Annotated[str, Field(min_length=1, max_length=MAX_TAG_LENGTH), AfterValidator(check_tag)]
Coordinate = Annotated[float, Field(ge=0, le=MAX_COORDINATE), NotSwitch]
Point = tuple[Coordinate, Coordinate, Coordinate]


class Place(Section):
    """A point, or wherever the entities with a tag stand. Written as `[x, y, z]` or as the tag."""

    point: Point | None = None
    tag: Tag | None = None


def read_places(value: object) -> object:
    return [_read_place(place) for place in list_of_places(value)]


def _read_place(place: object) -> dict[str, object]:
    if point := three_numbers(place):
        return {"point": point}
    if isinstance(place, list | tuple):
        return {"point": place}
    if isinstance(place, str):
        return {"tag": place}
    raise ValueError(_("a place is three numbers, such as [10, 9, 10], or the tag of an entity"))


PLACE_SCHEMA = {
    "anyOf": [
        {"type": "string", "not": {"type": "number"}},  # Elsewhere a bare number may stand for text.
        {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3},
    ]
}
Places = Annotated[
    tuple[Place, ...],
    Field(min_length=1, max_length=1000),
    BeforeValidator(read_places),
    WithJsonSchema({"anyOf": [PLACE_SCHEMA, {"type": "array", "items": PLACE_SCHEMA, "minItems": 1}]}),
]
