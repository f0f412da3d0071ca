"""The terrain .gz: one JSON object with a `shape` and the parallel lists `indices`, `data` and `rot`."""

import re
import warnings
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from box3mob.i18n import _
from box3mob.maps.game_map import GameMap, check_shape, damaged, no_terrain, too_large
from box3mob.terrain import ID_MASK, Terrain

MAX_OTHER_BYTES = 16 * 2**20
"""Of JSON outside the lists of numbers."""
MAX_LISTS = 10_000
LIST_START = re.compile(rb'"(?<!\\")\s*+:\s*+\[')
LONG_LIST_BYTES = 256


class _Sparse(BaseModel):
    shape: tuple[int, int, int] | None = None
    dir: tuple[Literal[1, -1], Literal[1, -1], Literal[1, -1]] = (1, 1, 1)
    # A list that was lifted out has left its number behind, as text.
    indices: list[int] | str | None = None
    data: list[int] | str | None = None
    rot: list[int] | str | None = None


def read_sparse(text: bytes) -> GameMap:
    skeleton, lifted = _lift_lists(text)
    sparse = _Sparse.model_validate_json(skeleton.removeprefix(b"\xef\xbb\xbf"))
    if sparse.shape is None or sparse.indices is None or sparse.data is None:
        raise no_terrain(_("it is JSON without shape, indices and data"))
    check_shape(sparse.shape)
    cell_count = sparse.shape[0] * sparse.shape[1] * sparse.shape[2]

    def numbers(key: str, value: Any, limit: int) -> NDArray[np.int64]:
        source = text[lifted[value]] if isinstance(value, str) and value in lifted else str(value).strip("[]").encode()
        return _parse_numbers(key, source, limit, cell_count)

    indices = numbers("indices", sparse.indices, cell_count - 1)
    values = numbers("data", sparse.data, ID_MASK).astype(np.uint16)
    turns = numbers("rot", sparse.rot or [], 3).astype(np.uint16)
    if len(values) != len(indices) or len(turns) not in (0, len(indices)):
        raise damaged(_("indices, data and rot differ in length"))
    if len(turns):
        values |= (turns << 14) * (values > 0)
    blocks = np.zeros(cell_count, dtype=np.uint16)
    blocks[indices] = values
    x, y, z = sparse.dir
    return GameMap(Terrain(blocks.reshape(sparse.shape, order="F")[::x, ::y, ::z]))


def _lift_lists(text: bytes) -> tuple[bytes, dict[str, slice]]:
    """Cuts the long flat lists out of the JSON: as Python objects, a large map's numbers would take gigabytes."""
    pieces: list[bytes] = []
    lifted: dict[str, slice] = {}
    kept_from = position = lifted_bytes = 0
    for _list in range(MAX_LISTS):
        found = LIST_START.search(text, position, lifted_bytes + MAX_OTHER_BYTES)
        if not found:
            break
        position = found.end()
        quote = text.find(b'"', position)
        end = text.find(b"]", position, quote if quote >= 0 else len(text))
        if end - position > LONG_LIST_BYTES and text.find(b"[", position, end) < 0:
            name = f"list {len(lifted)}"
            lifted[name] = slice(position, end)
            lifted_bytes += end - position
            pieces += [text[kept_from : position - 1], f'"{name}"'.encode()]
            kept_from = position = end + 1
    if len(text) - lifted_bytes > MAX_OTHER_BYTES:
        if not text[-64:].rstrip().endswith(b"}"):
            raise damaged(_("its JSON is cut short or mistyped"))
        raise too_large(_("it holds over {limit} MB that is not terrain").format(limit=MAX_OTHER_BYTES // 2**20))
    return b"".join([*pieces, text[kept_from:]]), lifted


def _parse_numbers(key: str, source: bytes, limit: int, most: int) -> NDArray[np.int64]:
    if not source or source.isspace():
        return np.zeros(0, dtype=np.int64)
    count = source.count(b",") + 1
    if count > most:
        raise damaged(_("{key} lists more cells than the map has").format(key=key))
    wrong = damaged(_("{key} must hold whole numbers from 0 to {limit}").format(key=key, limit=limit))
    with warnings.catch_warnings():
        # Older numpy only warns when it meets something that is not a number.
        warnings.simplefilter("error")
        try:
            parsed = np.fromstring(source, dtype=np.int64, sep=",")
        except (ValueError, DeprecationWarning):
            raise wrong from None
    if len(parsed) != count or parsed.min() < 0 or parsed.max() > limit:
        raise wrong
    return parsed
