"""The config's JSON Schema, from which editors take completion and hover help."""

import json
from collections.abc import Callable
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from box3mob.config import WrittenConfig, WrittenMonster
from box3mob.i18n import _, use_language
from box3mob.reading.spellings import allow_spellings


def schema(*, language: str | None = None) -> dict[str, Any]:
    """For editors, which should not underline what `build` accepts."""
    result: dict[str, Any] = json.loads(json.dumps(documented_schema(language)))  # A copy with no shared parts.
    monster = result["$defs"][WrittenMonster.__name__]
    # In a monster that extends another, `true` or the key alone keeps a section as it was inherited.
    sections = [key for key, setting in monster["properties"].items() if "$ref" in setting]
    monster["anyOf"][0]["properties"] = {key: {"type": "object"} for key in sections}
    for key in sections:
        setting = monster["properties"][key]
        setting["anyOf"] = [{"$ref": setting.pop("$ref")}, {"enum": [True, None]}]
    for section in (result, *result["$defs"].values()):
        for setting in section["properties"].values():
            allow_spellings(setting)
    return result


def documented_schema(language: str | None = None) -> dict[str, Any]:
    """Each setting in the forms that the manual gives, without the slips that the reader forgives."""
    result = WrittenConfig.model_json_schema(schema_generator=_WithShortForms)
    with use_language(language):
        for section in (result, *result["$defs"].values()):
            # Titles and docstrings are pydantic's view of our classes, and mean nothing to a map maker.
            section.pop("title", None)
            section.pop("description", None)
            for setting in section.get("properties", {}).values():
                setting.pop("title", None)
                setting["description"] = _(setting.get("description"))
    for setting in result["$defs"]["Phase"]["properties"].values():
        setting.pop("default", None)  # What a phase does not name stays as it was.
    # One of several files need not have any monster, and one that extends another inherits what is required.
    del result["required"]
    monster = result["$defs"][WrittenMonster.__name__]
    monster["anyOf"] = [{"required": monster.pop("required")}, {"required": ["extends"]}]
    return {"title": "box3mob", **result}


class _WithShortForms(GenerateJsonSchema):
    """pydantic describes what a `BeforeValidator` hands on. This finds what it takes, by trying it."""

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        result = super().function_before_schema(schema)
        if schema["function"]["type"] != "no-info":
            return result
        read = schema["function"]["function"]
        forms = []
        if switches := [switch for switch in (True, False) if _outcome(read, switch) is not switch]:
            forms.append({"enum": switches})
        if "items" in result and _outcome(read, "text") == ["text"]:
            forms.append(dict(result["items"]))
        return {"anyOf": [*result.get("anyOf", [result]), *forms]} if forms else result

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        """A skill that is inherited or changed by a phase may leave out its type, and then fits several forms."""
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}


def _outcome(read: Callable[[object], object], sample: object) -> object:
    """What `read` makes of `sample`. One that it refuses comes back as it is."""
    try:
        return read(sample)
    except ValueError:
        return sample
