"""The one rule for every file that a command writes: it replaces only a file that is wholly box3mob's own."""

import os
import re
import stat
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from box3mob.checksum import STAMP, STAMP_LINE, checksum_matches
from box3mob.files import CONFIG_SUFFIXES, MAP_SUFFIXES, cannot_write, decode, write_files
from box3mob.i18n import _
from box3mob.problems import InputError, Problem

# Far more than the replay of the largest map.
MAX_OWN_BYTES = 200_000_000

_BANNER = rf"// {STAMP}\n(?://.*\n|\n)*+"
_SCRIPT_END = r'\}\)\(\);\s*if \(typeof module !== "undefined"\) module\.exports = Box3Mob;'
# Outputs with no checksum: those of the first release, and the schema. Each is matched from its first line to its
# last, so that code which was added round a pasted script shows.
_FORMS_WITHOUT_CHECKSUM = (
    re.compile(rf"{_BANNER}var Box3Mob = \(function \(\) \{{\n(?:(?!{_SCRIPT_END}).*\n)*+{_SCRIPT_END}"),
    re.compile(rf"{_BANNER}declare namespace Box3Mob \{{\n(?:[ \t].*\n|\n)*+\}}\s*export = Box3Mob;"),
    re.compile(rf"<!doctype html>\n<!-- {STAMP} -->\n(?:(?!</html>).*\n)*+</html>"),
    re.compile(r'(?s)\{\s*"title": "box3mob",\s*"\$defs": .*"type": "object"\s*\}'),
)


def check_outputs(names: Iterable[str | os.PathLike[str]], inputs: Sequence[Path] = ()) -> None:
    """Raises `InputError` if any may not be written. A command calls this before its slow work."""
    if problems := [problem for name in names if (problem := _refusal(name, inputs))]:
        raise InputError(problems)


def write_outputs(texts: Mapping[Path, str]) -> None:
    """Writes all or none. It checks again, because a file may have been saved while the command worked."""
    check_outputs(texts)
    write_files(texts)


def _refusal(name: str | os.PathLike[str], inputs: Sequence[Path]) -> Problem | None:
    path, fix = Path(name), _("Give another file name after -o.")
    not_a_file = Problem(_("The output must be a file, and this is a folder or a device."), fix, path)
    if os.fspath(name).endswith(("/", os.sep)):
        return not_a_file
    # What is written is the end of any links, and "new/../index.js" is index.js although there is no "new".
    target = Path(os.path.realpath(path))
    try:
        status = target.stat()
        if not stat.S_ISREG(status.st_mode):
            return not_a_file
        if target.suffix.lower() in (*CONFIG_SUFFIXES, *MAP_SUFFIXES) or any(
            each.exists() and target.samefile(each) for each in inputs
        ):
            return Problem(_("The output would overwrite an input file."), fix, path)
        text = decode(target.read_bytes()) if status.st_size <= MAX_OWN_BYTES else None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise cannot_write(path, error) from None
    return _foreign_content((text or "").strip(), path)


def _foreign_content(text: str, path: Path) -> Problem | None:
    if checksum_matches(text) or any(form.fullmatch(text) for form in _FORMS_WITHOUT_CHECKSUM):
        return None
    if STAMP_LINE.search(text):
        message = _("This file was changed after box3mob wrote it, so it was left as it is.")
    else:
        message = _("This file was not written by box3mob, so it was left as it is.")
    return Problem(message, _("Move it away, or give another file name after -o."), path)
