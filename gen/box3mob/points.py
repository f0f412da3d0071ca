"""Recognises three numbers however they are typed: `10，9，10`, `(10, 9, 10)`, `[10 9 10]`, `{x: 10, y: 9, z: 10}`."""

import re
import unicodedata

_MAX_LENGTH = 200
_NUMBER = r"[-+]?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?:e[-+]?[0-9]++)?"
_GAP = r"[\s,、;]"
_PART = rf"(?:([xyz])\s*+[:=]\s*+)?({_NUMBER})"
_PARTS = re.compile(rf"{_PART}(?:{_GAP}++{_PART})*+")
_OPENING = re.compile(r"(?:new )?(?:game|box3)?vector3|[\s(\[{<【《「〔]")
_CLOSING = " \n)]}>】》」〕,、;"
_REMARK = re.compile("#|//")
_POINT_END = re.compile(r"[)）】》」〕;；]")


def numbers_in(value: object) -> list[int | float]:
    """The numbers of a text, list or section that holds nothing else. Labelled ones come in the order x, y, z."""
    text = unicodedata.normalize("NFKC", _as_text(value)[: _MAX_LENGTH + 1]).lower().replace("−", "-")
    if len(text) > _MAX_LENGTH:
        return []
    while opening := _OPENING.match(text):
        text = text[opening.end() :]
    text = _REMARK.split(text)[0].rstrip(f"{_CLOSING}。").replace("。", ".")
    if not _PARTS.fullmatch(text):
        return []
    parts = sorted(re.findall(_PART, text), key=lambda part: part[0])
    if "".join(label for label, _number in parts) not in ("", "xyz") or (parts[-1][0] and len(parts) != 3):
        return []
    # A whole number and one with a point differ: the first is the middle of a block.
    return [int(number) if number.lstrip("+-").isdigit() else float(number) for _label, number in parts]


def three_numbers(value: object) -> list[int | float] | None:
    numbers = numbers_in(value)
    return numbers if len(numbers) == 3 else None


def list_of_places(value: object) -> list[object]:
    """One place may stand without a list around it, and so may several points: `(1, 2, 3), (4, 5, 6)`."""
    if isinstance(value, str):
        parts = [part for each in _POINT_END.split(value) if (part := each.strip(" ,，、。"))]
        return [*parts] if parts and all(map(three_numbers, parts)) else [value]
    return list(value) if isinstance(value, list | tuple) and not three_numbers(value) else [value]


def _as_text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {item}" for key, item in value.items())
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
