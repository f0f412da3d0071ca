"""Translation of messages through gettext. Catalogues are read from their .po source, so none can be out of date."""

import gettext
import io
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "zh")
CATALOGUES = Path(__file__).parent / "locale"

_chosen_language: str | None = None


def _(message: str | None) -> str:
    """The message in the current language. gettext would answer an empty one with the catalogue's header."""
    return _catalogue(current_language()).gettext(message) if message else ""


def N_(message: str) -> str:
    """Marks a message that is declared at import time and translated when shown."""
    return message


def current_language() -> str:
    return _chosen_language or system_language()


def system_language() -> str:
    # Windows sets none of these variables, and calls its locale "Chinese (Simplified)_China.936".
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return language_of(next(filter(None, variables), locale.setlocale(locale.LC_CTYPE))) or "en"


def language_of(name: str) -> str | None:
    """Which of `LANGUAGES` a name such as "zh-CN" or "English" stands for."""
    name = name.lower()
    if name.startswith(("zh", "cn", "chinese", "中文")):
        return "zh"
    return "en" if name.startswith("en") else None


@contextmanager
def use_language(language: str | None) -> Iterator[None]:
    """Speaks `language` inside the block, in every thread. `None` changes nothing."""
    global _chosen_language
    if language is not None and language not in LANGUAGES:
        raise ValueError(f"expected one of {LANGUAGES} as the language, got {language!r}")
    previous, _chosen_language = _chosen_language, language or _chosen_language
    try:
        yield
    finally:
        _chosen_language = previous


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    import polib

    source = (CATALOGUES / f"{language}.po").read_text(encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(source).to_binary()))
