"""Writers of the map formats, so that tests make their own files."""

import gzip
import hashlib
import io
import json
import struct
import tarfile
from itertools import product

import numpy as np


def sparse_json(terrain, **extra):
    flat = terrain.blocks.ravel(order="F")
    indices = np.flatnonzero(flat)
    lists = {"indices": indices, "data": flat[indices] & 0x3FFF, "rot": flat[indices] >> 14}
    return {"shape": terrain.shape, "dir": [1, 1, 1], **{key: value.tolist() for key, value in lists.items()}, **extra}


def sparse_gz(terrain, **extra):
    return gzip.compress(json.dumps(sparse_json(terrain, **extra)).encode(), 1)


def varints(numbers):
    encoded = bytearray()
    for number in numbers:
        while number >= 0x80:
            encoded.append(number & 0x7F | 0x80)
            number >>= 7
        encoded.append(number)
    return bytes(encoded)


def weave(x, y, z):
    return sum((value >> bit & 1) << (3 * bit + axis) for axis, value in enumerate((x, y, z)) for bit in range(6))


def chunk_of_boxes(boxes):
    """From (low corner, size, stored value)."""
    palette = sorted({value for _, _, value in boxes})
    numbers = [len(palette), len(boxes), *palette]
    previous = (0, 0, 0)
    for low, size, value in boxes:
        steps = [(now - before + 16) % 32 - 16 for now, before in zip(low, previous, strict=True)]
        numbers += [weave(*(2 * step if step >= 0 else -2 * step - 1 for step in steps)), weave(*size)]
        numbers.append(palette.index(value))
        previous = low
    return varints(numbers)


def chunk_of_cells(cells):
    """One box for each run along x."""
    boxes = []
    for y, z in np.argwhere(cells.any(axis=0)).tolist():
        row = cells[:, y, z].tolist()
        starts = [x for x in range(32) if x == 0 or row[x] != row[x - 1]]
        runs = zip(starts, [*starts[1:], 32], strict=True)
        boxes += [((start, y, z), (end - start, 1, 1), row[start]) for start, end in runs if row[start]]
    return chunk_of_boxes(boxes)


LAYOUTS = {
    "group": ({"group.json": {"type": "map-group", "mainProjectId": "main"}}, "projects/main/source/"),
    "bundle": ({"bundle.json": {"type": "map-group-play-bundle", "mainProjectId": "main"}}, "worlds/main/data/"),
    "older project": ({"project.json": {}}, "source/"),
    "older game": ({"main/manifest.json": {}}, "main/data/"),
}


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content, ensure_ascii=False).encode()


def project_files(terrain, layout="group", inline=False, split=False, **parts):
    """The files of a project by name. `parts` are its other fields, such as `player`."""
    markers, root = LAYOUTS[layout]
    files = dict(markers)

    def store(content):
        name = "Qm" + hashlib.sha256(as_bytes(content)).hexdigest()[:44]
        files[f"{root}blobs/{name}"] = content
        return name

    def store_chunk(blob):
        return "Z" + store(b"\x02" + (store(blob[:1]) + store(blob[1:])).encode())[1:] if split else store(blob)

    padded = terrain.padded()
    corners = product(*(range(0, side, 32) for side in reversed(padded.shape)))
    chunks = [store_chunk(chunk_of_cells(padded.blocks[x : x + 32, y : y + 32, z : z + 32])) for z, y, x in corners]
    parts = {"voxels": {"shape": dict(zip("xyz", terrain.shape, strict=True)), "chunks": chunks}, **parts}
    head = store({"type": "project", **{key: part if inline else store(part) for key, part in parts.items()}})
    versions = store({"branches": {"master": {"headHash": head}}})
    files[f"{root}project-state.json"] = {"permissionHash": store({"versionControl": versions})}
    return files


def tar_gz(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return packed.getvalue()


def integers(*values):
    return struct.pack(f"<{len(values)}i", *values)


def vox_chunk(kind, content, children=b""):
    return kind + integers(len(content), len(children)) + content + children


def vox_dict(**pairs):
    texts = [str(text).encode() for pair in pairs.items() for text in pair]
    return integers(len(pairs)) + b"".join(integers(len(text)) + text for text in texts)


def vox_model(size, voxels):
    cells = b"".join(bytes([*voxel, 1]) for voxel in voxels)
    return vox_chunk(b"SIZE", integers(*size)) + vox_chunk(b"XYZI", integers(len(voxels)) + cells)


def vox_transform(number, child, layer=0, hidden=0, **frame):
    content = integers(number) + vox_dict(_hidden=hidden) + integers(child, -1, layer, 1) + vox_dict(**frame)
    return vox_chunk(b"nTRN", content)


def vox_group(number, *children):
    return vox_chunk(b"nGRP", integers(number) + vox_dict() + integers(len(children), *children))


def vox_shape(number, model):
    return vox_chunk(b"nSHP", integers(number) + vox_dict() + integers(1, model) + vox_dict())


def vox_file(*chunks):
    return b"VOX " + integers(150) + vox_chunk(b"MAIN", b"", b"".join(chunks))
