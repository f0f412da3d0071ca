"""The two ways in which a command fails, and how they are worded."""

import difflib
import errno
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from box3mob.i18n import N_, _

MAX_SHOWN_PROBLEMS = 50

KeyPath = tuple[str | int, ...]
"""The keys and list positions that lead to a value in a file."""

# Control codes, line separators, direction overrides and lone surrogates: none may reach a terminal or a comment.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")

_REASONS = {
    errno.ENOENT: N_("no such file or folder"),
    errno.ENOSPC: N_("the disk is full"),
    errno.EISDIR: N_("it is a folder"),
    **dict.fromkeys([errno.EACCES, errno.EPERM, errno.EROFS], N_("it is protected, or in use by another program")),
    **dict.fromkeys([errno.ENOTDIR, errno.EEXIST], N_("a file is in the way of one of its folders")),
    **dict.fromkeys([errno.EINVAL, errno.ENAMETOOLONG], N_("its name is too long or has a forbidden character")),
}


def reason_of(error: OSError) -> str:
    """Why a file could not be used. The system's own words, which are left for rare causes, are mostly English."""
    return _(_REASONS.get(error.errno or 0)) or str(error.strerror)


def printable(text: object) -> str:
    """Text on one line, with every character that a terminal would obey written as an escape."""
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", str(text))


def shorten(text: str, width: int = 60) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a misspelling of."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    matches = difflib.get_close_matches(unicodedata.normalize("NFKC", word[:100]).lower(), by_lower_case, n=1)
    return by_lower_case[matches[0]] if matches else None


def suggest(word: str, choices: Iterable[str]) -> str:
    """A fix for an unknown name: the closest choice, or else the list of them."""
    names = list(choices)
    if match := closest(word, names):
        return _('Did you mean "{name}"?').format(name=match)
    return _("Choose from: {names}.").format(names=shorten(", ".join(names), 400)) if names else ""


@dataclass(frozen=True)
class Problem:
    """One mistake in a user's input. `line` counts from 1, and `source` is the text of that line."""

    message: str
    fix: str = ""
    file: Path | None = None
    line: int | None = None
    key: str = ""
    source: str = ""

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        lines = [": ".join(part for part in (place, shorten(self.key, 120), shorten(self.message, 1000)) if part)]
        if self.source:
            lines.append(f"  {self.line} | {shorten(self.source.expandtabs(4), 160)}")
        if self.fix:
            lines.append("  " + _("Fix: {fix}").format(fix=self.fix))
        return "\n".join(map(printable, lines))


class InputError(Exception):
    """The input is wrong, in one way or several."""

    exit_status = 2

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        paragraphs = [str(problem) for problem in self.problems[:MAX_SHOWN_PROBLEMS]]
        if len(self.problems) > MAX_SHOWN_PROBLEMS:
            paragraphs.append(_("There are more mistakes. Mend these, then run the command again."))
        return "\n\n".join(paragraphs)


class CheckFailed(Exception):
    """The input is fine, but the script did not pass a check. The one argument is the message."""

    exit_status = 1
