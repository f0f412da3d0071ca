"""The config reference, made from the schema that the editors' one widens."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from box3mob.config import MAX_MONSTERS
from box3mob.generate import render
from box3mob.i18n import _
from box3mob.json_schema import documented_schema
from box3mob.reading import node, text

Schema = dict[str, Any]


@dataclass(frozen=True)
class Row:
    key: str
    default: str
    values: str
    description: str


def config_reference() -> str:
    root = documented_schema()
    # Maps each section's definition to the first path that leads to it. It grows while it is walked.
    paths: dict[str, str] = {}
    tables = {_("Top level"): list(_rows(root, "", paths))}
    while unlisted := [(name, path) for name, path in paths.items() if f"`{path}`" not in tables]:
        name, path = min(unlisted, key=lambda entry: list(root["properties"]).index(entry[1].split(".")[0]))
        tables[f"`{path}`"] = list(_rows(root["$defs"][name], f"{path}.", paths))
    limits = {
        "megabytes": text.MAX_FILE_BYTES // 1_000_000,
        "depth": node.MAX_DEPTH,
        "values": node.MAX_VALUES,
        "characters": node.CHARACTERS_PER_VALUE,
        "monsters": MAX_MONSTERS,
    }
    return render("config.md.j2", tables=tables, limits=limits)


def _rows(section: Schema, prefix: str, paths: dict[str, str]) -> Iterator[Row]:
    required = section.get("required") or section.get("anyOf", [{}])[0].get("required", [])
    for key in sorted(section["properties"], key=lambda key: key not in required):
        setting = section["properties"][key]
        default = _("required") if key in required else _default(setting.get("default"))
        yield Row(key, default, _values(setting, prefix + key, paths), setting["description"].replace("|", "\\|"))


def _default(value: object) -> str:
    if value is None or value in ({}, []):
        return ""
    if isinstance(value, dict):
        return _("its defaults")
    return "`" + json.dumps(value, ensure_ascii=False).replace('"', "") + "`"


def _values(setting: Schema, path: str, paths: dict[str, str]) -> str:
    if "anyOf" in setting:
        choices = (_values(choice, path, paths) for choice in setting["anyOf"] if choice.get("type") != "null")
        return _(" or ").join(choices)
    if "$ref" in setting:
        name = setting["$ref"].rpartition("/")[2]
        is_skill = path.endswith("skills.NAME")
        listed_at = paths.setdefault(name, f"{path}({name.lower()})" if is_skill else path)
        anchor = "".join(character for character in listed_at.lower() if character.isalnum() or character == "_")
        return "[" + (name.lower() if is_skill else _("section")) + f"](#{anchor})"
    if "enum" in setting or "const" in setting:
        return ", ".join(map(_default, setting.get("enum") or [setting["const"]]))
    if setting["type"] == "object":
        return _("names, each with: {value}").format(
            value=_values(setting["additionalProperties"], f"{path}.NAME", paths)
        )
    if setting["type"] == "array":
        item = _values(setting.get("items") or setting["prefixItems"][0], f"{path}[]", paths)
        if setting.get("minItems", 0) == setting.get("maxItems"):
            return _("list of {count} ({item})").format(count=setting["minItems"], item=item)
        return _("list ({item})").format(item=item)
    if setting["type"] in ("number", "integer"):
        return _range(setting)
    return {"string": _("text"), "boolean": _("true or false")}[setting["type"]]


def _range(setting: Schema) -> str:
    signs = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
    bounds = [f"{sign} {setting[key]:.10g}" for key, sign in signs.items() if key in setting]
    return ", ".join([_("whole number") if setting["type"] == "integer" else _("number"), *bounds])
