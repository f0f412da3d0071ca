"""The config's JSON Schema, from which editors take completion and hover help."""

from typing import Any

from box3mob.config import WrittenConfig, WrittenMonster
from box3mob.i18n import _, use_language


def schema(*, language: str | None = None) -> dict[str, Any]:
    result = WrittenConfig.model_json_schema()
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
