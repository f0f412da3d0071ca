"""The one way in which a value enters JavaScript: as a literal that a person can read and no text can break out of."""

import json
import math
import re
import textwrap
from collections.abc import Mapping

from box3mob.problems import printable

LINE_WIDTH = 120
INDENT = "  "

_IDENTIFIER = re.compile(r"[A-Za-z_$][A-Za-z0-9_$]*")


def literal(value: object, depth: int = 0, used: int = 0) -> str:
    """`value` as JavaScript, for a line that is indented `depth` levels and has `used` columns taken after that."""
    if isinstance(value, Mapping):
        keys = [f"{_key(str(key))}: " for key in value]
        parts = [key + literal(item, depth + 1, len(key)) for key, item in zip(keys, value.values(), strict=True)]
        one_line = f"{{ {', '.join(parts)} }}" if parts else "{}"
    elif isinstance(value, list | tuple):
        parts = [literal(item, depth + 1) for item in value]
        one_line = f"[{', '.join(parts)}]"
    else:
        return _scalar(value)
    indent = INDENT * depth
    if not parts or ("\n" not in one_line and len(indent) + used + len(one_line) < LINE_WIDTH):
        return one_line
    lines = [f"{part}," for part in parts]
    if isinstance(value, list | tuple) and all(isinstance(item, int | float) for item in value):
        lines = textwrap.wrap(" ".join(lines), max(LINE_WIDTH - len(indent + INDENT), 40), break_on_hyphens=False)
    body = "".join(f"{indent}{INDENT}{line}\n" for line in lines)
    return f"{one_line[0]}\n{body}{indent}{one_line[-1]}"


def _key(key: str) -> str:
    if key == "__proto__":
        return '["__proto__"]'  # Written plainly, even in quotes, it would set the object's prototype.
    return key if _IDENTIFIER.fullmatch(key) else _scalar(key)


def _scalar(value: object) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    if isinstance(value, float) and math.isnan(value):
        raise ValueError("NaN has no place in a script")
    # The escapes make a literal safe inside a comment and inside a page's <script> element too.
    text = printable(json.dumps(value, ensure_ascii=False))
    return text.replace("<", "\\u003c").replace("*/", "*\\/")
