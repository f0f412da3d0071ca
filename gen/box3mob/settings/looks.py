"""Settings for what players see and hear."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidatorFunctionWrapHandler, WithJsonSchema, WrapValidator

from box3mob.i18n import N_, _
from box3mob.settings.base import Name, NotSwitch, Section, without_stray_comma


def asset_path(folder: str, extension: str) -> AfterValidator:
    """Box3 knows an asset only by its whole path, and says nothing when a mesh's is wrong."""

    # As it may be typed: with Windows' or an input method's punctuation, from "./", in capitals, or before a remark.
    ending = rf"[.。．]{extension[1:]}[ .。．,，、;；]*+(?:(?:#|//).*)?"
    spelling = re.compile(rf"(?:\.?/)?(?:{folder}[/／])?(.*?)(?:{ending})?\Z", re.IGNORECASE | re.DOTALL)

    def complete(name: str) -> str:
        stem = spelling.sub(r"\1", without_stray_comma(name).replace("\\", "/"), count=1)
        if not stem:
            raise ValueError(
                _("the name is missing: write it as {example}").format(example=f"{folder}/NAME{extension}")
            )
        return f"{folder}/{stem}{extension}"

    return AfterValidator(complete)


MeshName = Annotated[Name, asset_path("mesh", ".vb")]
SoundName = Annotated[Name, asset_path("audio", ".mp3")]
# The engine keeps scales in steps of 1/256.
Scale = Annotated[float, Field(ge=1 / 256, le=16), NotSwitch]
Facing = Literal["+x", "-x", "+z", "-z"]
Lift = Annotated[float, Field(ge=-16, le=16), NotSwitch]
_BETWEEN_MESHES = re.compile(r"(?i)(?<=[.。．]vb) *+[,，、;；] *+")


def read_clip(value: object, validate_meshes: ValidatorFunctionWrapHandler) -> object:
    value = without_stray_comma(value) if isinstance(value, str) else value
    if isinstance(value, str) and not re.search(r"(?i)[.。．]vb\Z", value):
        if not 0 < len(value) <= 200:
            raise ValueError(_("a motion's name has 1 to 200 characters"))
        return value
    return validate_meshes(_BETWEEN_MESHES.split(value) if isinstance(value, str) else value)


MeshList = Annotated[tuple[MeshName, ...], Field(min_length=1, max_length=256)]
Clip = Annotated[
    MeshList | str,
    WrapValidator(read_clip),
    WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}, "minItems": 1}]}),
]


class Animation(Section):
    idle: Clip | None = Field(
        None, description=N_("While it stands: the name of a motion (Arena only), or a list of meshes shown in turn.")
    )
    walk: Clip | None = Field(None, description=N_("While it moves."))
    attack: Clip | None = Field(None, description=N_("Once, from the start of a wind-up."))
    hurt: Clip | None = Field(None, description=N_("Once, when it is hit."))
    die: Clip | None = Field(None, description=N_("Once, when it dies."))
    frame_time: Annotated[float, Field(gt=0, le=10), NotSwitch] = Field(
        0.2, description=N_("Seconds for which each mesh of a list is shown.")
    )


class Sounds(Section):
    notice: SoundName | None = Field(None, description=N_("Played when it finds a target, such as audio/growl.mp3."))
    attack: SoundName | None = Field(None, description=N_("Played at the start of a wind-up."))
    hurt: SoundName | None = Field(None, description=N_("Played when it is hit."))
    die: SoundName | None = Field(None, description=N_("Played when it dies."))
