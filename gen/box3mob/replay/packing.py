"""Makes arrays small enough for a page. templates/viewer/unpack.mjs is the other end."""

import zlib
from base64 import b64encode
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from box3mob.terrain import ID_MASK, Terrain

Column = NDArray[np.integer[Any]]
Table = Mapping[str, Column]


def pack_bytes(content: bytes) -> str:
    return b64encode(zlib.compress(content, 4)).decode("ascii")


def pack_table(table: Table) -> dict[str, Any]:
    """Each column as steps from row to row, with their signs in the lowest bit, and one plane for each byte.

    Most steps are small, so most planes are nearly all zeros.
    """
    values = np.array(list(table.values()), dtype="<i4")
    steps = np.diff(values, prepend=np.int32(0))
    planes = ((steps << 1) ^ (steps >> 31)).view(np.uint8).reshape(*values.shape, 4).transpose(0, 2, 1)
    return {"columns": list(table), "rows": values.shape[1], "bytes": pack_bytes(planes.tobytes())}


def pack_terrain(terrain: Terrain, edited: Column) -> tuple[dict[str, Any], list[int]]:
    """The terrain without the air on its high sides, and the ids in it. `edited` cells, as rows, are kept inside."""
    blocks = terrain.blocks
    columns = blocks.max(axis=1)
    filled = (columns.any(axis=1), blocks.any(axis=(0, 2)), columns.any(axis=0))
    spans = [np.append(np.flatnonzero(flags), edited[:, axis]) for axis, flags in enumerate(filled)]
    low = [int(span.min()) if len(span) else 0 for span in spans]
    x, y, z = shape = [int(span.max(initial=0)) + 1 for span in spans]
    ids = Terrain(blocks[:x, :y, :z] & np.uint16(ID_MASK))
    present = np.zeros(ID_MASK + 1, dtype=np.bool_)
    present[ids.blocks] = True
    return {"shape": shape, "low": low, "blocks": pack_bytes(ids.to_bytes())}, np.flatnonzero(present).tolist()


def pack_cells(cells: Column) -> dict[str, Any]:
    """Rows of x, y, z, joined into strips along x."""
    cells = cells[np.lexsort((cells[:, 0], cells[:, 2], cells[:, 1]))]
    starts = np.flatnonzero((np.diff(cells, axis=0, prepend=-2) != (1, 0, 0)).any(axis=1))
    x, y, z = cells[starts].T
    return pack_table({"x": x, "y": y, "z": z, "length": np.diff(starts, append=len(cells))})
