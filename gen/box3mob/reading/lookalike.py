"""Finds names that may be Chinese in disguise: in GBK, 猫 has the very bytes that UTF-8 uses for è.

Nothing in such a file says which was meant, so the user is asked. A few more Chinese characters settle it.
"""

import re

from box3mob.i18n import _
from box3mob.problems import Problem, shorten
from box3mob.reading.node import Place, Source

# General punctuation, kana, Chinese characters and full-width forms.
_SURELY_UTF8 = re.compile(r"[\u2000-\u30ff\u4e00-\u9fff\ufe00-\uffef]")


def may_be_gbk(source: Source) -> bool:
    text = "\n".join(source.lines)
    return source.is_unmarked_utf8 and not _SURELY_UTF8.search(text) and "\ufffd" not in _as_gbk(text)


def lookalike_problem(name: str, place: Place) -> Problem | None:
    """For a key or value of a file that `may_be_gbk`: a problem if it would be everyday Chinese in GBK."""
    chinese = _as_gbk(name)
    if name.isascii() or not all(map(_is_everyday, chinese)):
        return None
    message = _('This is "{chinese}" if the file is saved as GBK (ANSI), and "{name}" if it is saved as UTF-8.')
    fix = _('Save it with the encoding "UTF-8 with BOM", or add this line, which settles it: # 怪物配置')
    return place.problem(message.format(chinese=shorten(chinese), name=shorten(name)), fix)


def _as_gbk(text: str) -> str:
    return text.encode().decode("gbk", errors="replace")


def _is_everyday(character: str) -> bool:
    """Whether the basic set of simplified or of traditional characters has it."""
    return any(character.encode(charset, errors="ignore") for charset in ("gb2312", "big5"))
