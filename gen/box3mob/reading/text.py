"""A user's file as text."""

from pathlib import Path

from box3mob.files import MAP_SUFFIXES, decode
from box3mob.i18n import _
from box3mob.problems import InputError, Problem, reason_of
from box3mob.reading.node import Source

MAX_FILE_BYTES = 1_000_000


def read_text(path: Path) -> str:
    """The text of a UTF-8, UTF-16 or GBK file, with LF line ends."""
    return "\n".join(read_source(path).lines)


def read_source(path: Path) -> Source:
    if path.suffix.lower() in MAP_SUFFIXES:  # The advice below, to save it from Notepad, would ruin it.
        fix = _("Put --map before it, in `test` or `preview`.")
        raise InputError([Problem(_("This is a map, not a text file."), fix, path)])
    text = decode(_read_bytes(path))
    if text is None:
        message = _("This is not a text file in UTF-8, UTF-16 or GBK.")
        raise InputError([Problem(message, _("Open it in Notepad and save it with the encoding UTF-8."), path)])
    return Source(path, text.split("\n"))


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError([_unreadable(path, error)]) from None
    if len(raw) > MAX_FILE_BYTES:
        message = _("The file is larger than the limit of {limit} MB.").format(limit=MAX_FILE_BYTES // 1_000_000)
        raise InputError([Problem(message, _("Check that it is the right file."), path)])
    return raw


def _unreadable(path: Path, error: OSError) -> Problem:
    if isinstance(error, FileNotFoundError):
        # Notepad adds ".txt" to a name, and Explorer hides it.
        namesakes = sorted(other.name for other in path.parent.glob("*") if other.name.startswith(f"{path.stem}."))
        fix = _('Did you mean "{name}"?').format(name=namesakes[0]) if namesakes else _("Check the name and folder.")
        return Problem(_("There is no such file."), fix, path)
    if isinstance(error, IsADirectoryError | PermissionError) and path.is_dir():
        return Problem(_("This is a folder, not a file."), _("Name a file inside it."), path)
    return Problem(_("The file cannot be read: {reason}").format(reason=reason_of(error)), file=path)
