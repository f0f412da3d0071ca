"""Finds every message that a user can see, and brings a catalogue up to date with them."""

import re
from collections.abc import Iterator
from pathlib import Path

import polib
from babel.messages.extract import extract_from_file
from box3mob.i18n import CATALOGUES
from box3mob.presets import preset_messages

ROOT = Path(__file__).resolve().parent.parent
_EXTRACTORS = {
    "gen/**/*.py": "python",
    "tools/*.py": "python",
    "templates/**/*.j2": "jinja2",
    "templates/viewer/**/*.mjs": "javascript",
}


def find_messages() -> dict[str, list[str]]:
    """Each message, with the files that it is in."""
    files_of: dict[str, list[str]] = {}
    for message, path in dict.fromkeys(_occurrences()):
        files_of.setdefault(message, []).append(path.relative_to(ROOT).as_posix())
    return files_of


def _occurrences() -> Iterator[tuple[str, Path]]:
    for pattern, method in _EXTRACTORS.items():
        for path in sorted(ROOT.glob(pattern), key=Path.as_posix):
            found = extract_from_file(method, path, {"_": None, "N_": None}, options={"silent": "false"})
            yield from ((str(message), path) for _line, message, _comments, _context in found)
    for path in sorted(
        [*ROOT.glob("configs/*.yaml"), *ROOT.glob("configs/*/*.yaml"), *ROOT.glob("configs/*/*.js")], key=Path.as_posix
    ):
        yield from ((message, path) for message in preset_messages(path))


def read_catalogue(language: str) -> polib.POFile:
    return polib.pofile(str(CATALOGUES / f"{language}.po"), wrapwidth=0)


def updated_catalogue(language: str) -> str:
    """The catalogue with new messages added, untranslated, and those that are no longer used removed."""
    catalogue = read_catalogue(language)
    translations = {entry.msgid: entry.msgstr for entry in catalogue}
    catalogue[:] = [
        polib.POEntry(msgid=message, msgstr=translations.get(message, ""), occurrences=[(file, "") for file in files])
        for message, files in find_messages().items()
    ]
    return re.sub(r"\A#\n", "", str(catalogue))
