"""Translation of messages through gettext."""

import gettext

_ = gettext.gettext


def N_(message: str) -> str:
    """Marks a message that is declared at import time and translated when shown."""
    return message
