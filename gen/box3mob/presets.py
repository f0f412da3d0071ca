"""Starter configs, copied from configs/ with their comments in the user's language."""

import json
import os
import re
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from box3mob.files import CONFIG_SUFFIXES
from box3mob.i18n import _, use_language
from box3mob.outputs import write_outputs
from box3mob.problems import InputError, Problem, shorten, suggest

PRESETS = Path(str(resources.files("box3mob.configs")))
DEFAULT_PRESET = "zombie"
CONFIG_NAME = "monsters.yaml"
SCHEMA_NAME = "box3mob.schema.json"

# Either whole lines of comment at one depth, or a comment after a setting. A "#" in a value has no space after it.
_COMMENT = re.compile(r"^(?P<indent> *)# .*(?:\n(?P=indent)# .*)*|(?<=\s)# .*", re.MULTILINE)
# A comment in an example's code, or a text that players are shown: a `template` there, a name, or what a boss says.
_WORDS = re.compile(r'(?<=// ).*|(?<=\(`)[^`]*(?=`\))|(?<=content = `)[^`]*|(?<=say: ")[^"]*|(?<=name: ")[^"]*')


def preset_configs() -> dict[str, Path]:
    """A preset is one config, or an example map: a folder with a config, the map's own code and a scenario."""
    configs = {path.stem: path for path in PRESETS.glob("*.yaml")}
    configs |= {path.parent.name: path for path in PRESETS.glob(f"*/{CONFIG_NAME}")}
    return dict(sorted(configs.items()))


def preset_names() -> list[str]:
    return list(preset_configs())


def example_files(preset: str) -> tuple[str, ...]:
    """The files that `init` copies beside the config."""
    return () if preset_configs()[preset].parent == PRESETS else ("index.js", "scenario.yaml")


def init(folder: str | os.PathLike[str] = ".", preset: str = DEFAULT_PRESET, *, language: str | None = None) -> Path:
    """Writes a commented config, and beside it the schema that gives an editor its hints. Overwrites nothing."""
    from box3mob.json_schema import schema

    with use_language(language):
        if preset not in preset_names():
            message = _('There is no preset called "{name}".').format(name=shorten(preset))
            raise InputError([Problem(message, suggest(preset, preset_names()))])
        if Path(folder).suffix.lower() in CONFIG_SUFFIXES:
            message = _("A folder is needed here. The config in it is always called {name}.").format(name=CONFIG_NAME)
            raise InputError(
                [Problem(message, _('Choose another folder, such as "box3mob init my-map".'), Path(folder))]
            )
        config_path, schema_path = Path(folder, CONFIG_NAME), Path(folder, SCHEMA_NAME)
        source = preset_configs()[preset]
        text = preset_text(source)
        if not re.search(r"(?m)^players:", text):
            # Presets leave it out, so that their ready scripts do not take over the players of a finished map.
            note = _("Makes players hurtable and respawns them. Leave it out if the map's own code does that.")
            text += f"\n# {note}\nplayers: true\n"
        texts = {config_path: f"# yaml-language-server: $schema=./{SCHEMA_NAME}\n{text}"}
        for name in example_files(preset):
            texts[Path(folder, name)] = preset_text(source.with_name(name))
        if taken := [path for path in texts if os.path.lexists(path)]:
            message = _("This file already exists, and was left as it is.")
            fix = _('Choose another folder, such as "box3mob init my-map".')
            raise InputError([Problem(message, fix, path) for path in taken])
        if not os.path.lexists(schema_path):
            texts[schema_path] = json.dumps(schema(), ensure_ascii=False, indent=2) + "\n"
        write_outputs(texts)
    return config_path


def preset_messages(path: Path) -> Iterator[str]:
    """The messages that a catalogue needs for one file of a preset."""
    text = path.read_text(encoding="utf-8")
    yield from map(_message_of, _COMMENT.finditer(text))
    yield from _WORDS.findall(text)


def preset_text(path: Path) -> str:
    """One file of a preset, in the current language."""
    text = _WORDS.sub(lambda words: _(words[0]), path.read_text(encoding="utf-8"))
    return _COMMENT.sub(_translate_comment, text)


def _message_of(comment: re.Match[str]) -> str:
    return re.sub(r"(?m)^ *# ", "", comment[0])


def _translate_comment(comment: re.Match[str]) -> str:
    return "\n".join(f"{comment['indent'] or ''}# {line}" for line in _(_message_of(comment)).split("\n"))
