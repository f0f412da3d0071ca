"""A checksum beside the version in a generated file, by which any later edit shows, wherever it was made."""

import hashlib
import re

STAMP = r"box3mob \d\S*"
STAMP_LINE = re.compile(rf"(?m)^(?://|<!--) {STAMP}")
_CHECKSUM = re.compile(r" \(checksum ([0-9a-f]{12})\)")


def with_checksum(text: str) -> str:
    return STAMP_LINE.sub(rf"\g<0> (checksum {_digest(text)})", text, count=1)


def checksum_matches(text: str) -> bool:
    stamp = STAMP_LINE.search(text)
    checksum = _CHECKSUM.match(text, stamp.end()) if stamp else None
    return checksum is not None and checksum[1] == _digest(text[: checksum.start()] + text[checksum.end() :])


def _digest(text: str) -> str:
    # Editors and git change line ends and indentation unasked, and that is nobody's work.
    return hashlib.sha256("".join(text.split()).encode(errors="replace")).hexdigest()[:12]
