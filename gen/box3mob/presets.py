"""Starter configs, copied from configs/ with their comments in the user's language."""

import json
import os
import re
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from box3mob.files import write_files
from box3mob.i18n import _, use_language
from box3mob.problems import InputError, Problem, shorten, suggest

PRESETS = Path(str(resources.files("box3mob.configs")))
DEFAULT_PRESET = "zombie"
CONFIG_NAME = "monsters.yaml"
SCHEMA_NAME = "box3mob.schema.json"

# Either whole lines of comment at one depth, or a comment after a setting. A "#" in a value has no space after it.
_COMMENT = re.compile(r"^(?P<indent> *)# .*(?:\n(?P=indent)# .*)*|(?<=\s)# .*", re.MULTILINE)


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.yaml"))


def init(folder: str | os.PathLike[str] = ".", preset: str = DEFAULT_PRESET, *, language: str | None = None) -> Path:
    """Writes a commented config, and beside it the schema that gives an editor its hints. Overwrites nothing."""
    from box3mob.json_schema import schema

    with use_language(language):
        if preset not in preset_names():
            message = _('There is no preset called "{name}".').format(name=shorten(preset))
            raise InputError([Problem(message, suggest(preset, preset_names()))])
        config_path, schema_path = Path(folder, CONFIG_NAME), Path(folder, SCHEMA_NAME)
        if os.path.lexists(config_path):
            message = _("This file already exists, and was left as it is.")
            raise InputError(
                [Problem(message, _('Choose another folder, such as "box3mob init my-map".'), config_path)]
            )
        text = _COMMENT.sub(_translate_comment, (PRESETS / f"{preset}.yaml").read_text(encoding="utf-8"))
        texts = {config_path: f"# yaml-language-server: $schema=./{SCHEMA_NAME}\n{text}"}
        if not os.path.lexists(schema_path):
            texts[schema_path] = json.dumps(schema(), ensure_ascii=False, indent=2) + "\n"
        write_files(texts)
    return config_path


def comment_messages(text: str) -> Iterator[str]:
    """The messages that a catalogue needs for the comments of a preset."""
    return map(_message_of, _COMMENT.finditer(text))


def _message_of(comment: re.Match[str]) -> str:
    return re.sub(r"(?m)^ *# ", "", comment[0])


def _translate_comment(comment: re.Match[str]) -> str:
    return "\n".join(f"{comment['indent'] or ''}# {line}" for line in _(_message_of(comment)).split("\n"))
