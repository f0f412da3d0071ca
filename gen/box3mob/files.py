"""Turns bytes into text, and writes files whole or not at all."""

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path

from box3mob.i18n import _
from box3mob.problems import InputError, Problem, reason_of

CONFIG_SUFFIXES = (".yaml", ".yml")
MAP_SUFFIXES = (".boxproject", ".boxplay", ".gz", ".vox", ".zip")


def decode(raw: bytes) -> str | None:
    """The text, with LF line ends, in the first of UTF-8, UTF-16 and GBK that fits all of `raw`."""
    import charset_normalizer

    # These options turn off its guessing, which refuses GBK with rare characters and takes some UTF-8 for GBK.
    match = charset_normalizer.from_bytes(
        raw,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=["utf_8", "utf_16", "gb18030"],
        preemptive_behaviour=False,
    ).best()
    return None if match is None else str(match).replace("\r\n", "\n").replace("\r", "\n")


def write_files(texts: Mapping[Path, str]) -> None:
    """Writes UTF-8 with LF. No file is replaced until all the new ones are complete.

    It replaces anything, so it is for the project's own files. Commands write through `outputs`.
    """
    staged: dict[Path, Path] = {}
    try:
        for path, text in texts.items():
            target = Path(os.path.realpath(path))
            target.parent.mkdir(parents=True, exist_ok=True)
            staged[target] = target.with_name(f".box3mob-{os.urandom(8).hex()}.tmp")
            staged[target].write_text(text, encoding="utf-8", newline="\n")
        for path, temporary in staged.items():
            temporary.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        for temporary in staged.values():
            with contextlib.suppress(OSError):
                temporary.unlink()


def cannot_write(path: Path, error: OSError) -> InputError:
    message = _("The file cannot be written: {reason}").format(reason=reason_of(error))
    return InputError([Problem(message, _("Close it in other programs, or choose another folder."), path)])
