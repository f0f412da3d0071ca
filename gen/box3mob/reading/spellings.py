"""Tells a JSON Schema the other spellings that the reader takes for each type of value.

An editor parses a file as plain YAML 1.2, to which `yes` and `４` are text, `007` is a number and `[1，2，1]` is a list
of one text.
"""

from collections.abc import Iterable
from typing import Any

from box3mob.reading.tree import SWITCH_WORDS

Schema = dict[str, Any]

_DIGIT = "[0-9０-９]"
_END = r"[\s,，、;；]*$"
_NUMBER = rf"^\s*[-+－＋]?[.。．]?{_DIGIT}[0-9０-９.。．]*([eE][-+]?[0-9]+)?{_END}"
_THREE_NUMBERS = rf"{_DIGIT}([^0-9０-９\s,，、;；]*[\s,，、;；][^0-9０-９]*{_DIGIT}[0-9０-９.。．]*){{2}}"
# YAML cuts "[(1, 2, 3)]" and "[1 2, 3]" at the commas.
_PART_OF_A_POINT = rf"{_DIGIT}[\s，、;；]+{_DIGIT}|{_DIGIT}[)）】]"
# To YAML, "{x:1, y:2, z:3}" has the keys "x:1", "y:2" and "z:3".
_AXIS = r"^[xyzXYZ]\s*($|[:：])"


def allow_spellings(setting: Schema) -> None:
    """Widens `setting` and the values inside it, in place."""
    inner = [*setting.get("anyOf", ()), *setting.get("prefixItems", ()), setting.get("items")]
    for each in [*inner, setting.get("additionalProperties"), *setting.get("patternProperties", {}).values()]:
        if isinstance(each, dict):
            allow_spellings(each)
    kind = setting.get("type")
    if "enum" in setting:
        _add_forms(setting, _words(word for choice in setting["enum"] for word in _spellings_of(choice)))
    elif kind == "boolean":
        _add_forms(setting, _words([*SWITCH_WORDS, *"ynft01"]), {"enum": [0, 1]})  # The short ones are pydantic's.
    elif kind in ("number", "integer"):
        setting.update(type=[kind, "string"], pattern=_NUMBER)
    elif kind == "string":
        setting["type"] = ["string", "number"]
    elif kind == "object":
        _add_forms(setting, {"enum": [False]}, _words(_spellings_of(False)))
    elif kind == "array" and setting.get("minItems") == setting.get("maxItems") == 3:
        _add_forms(
            setting,
            {"type": "string", "pattern": _THREE_NUMBERS},
            {"type": "array", "contains": {"type": "string", "pattern": _PART_OF_A_POINT}},
            {"type": "object", "propertyNames": {"pattern": _AXIS}, "minProperties": 3, "maxProperties": 3},
        )


def _add_forms(setting: Schema, *forms: Schema) -> None:
    usual = {key: setting.pop(key) for key in list(setting) if key not in ("description", "default")}
    setting["anyOf"] = [usual, *forms]


def _spellings_of(choice: object) -> list[str]:
    return [choice] if isinstance(choice, str) else [word for word, value in SWITCH_WORDS.items() if value is choice]


def _words(words: Iterable[str]) -> Schema:
    """JSON Schema has no flag for ignoring case."""
    patterns = ("".join(f"[{letter}{letter.upper().strip(letter)}]" for letter in word) for word in words)
    return {"type": "string", "pattern": rf"^\s*({'|'.join(patterns)}){_END}"}
