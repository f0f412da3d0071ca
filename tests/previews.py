"""A small map and a scenario for the tests of the preview, and a slow, obvious reader of its page."""

import json
import re
import zlib
from base64 import b64decode

from box3mob.terrain import Terrain
from map_files import sparse_gz

HOSTILE = "</script><img src=x onerror=alert(1)><!--{x}$&"


def write(folder, name, content):
    (folder / name).write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
    return folder / name


def write_yard(folder):
    """Ground with its top at y = 4, a pillar whose top only a player gets to, and a pit 2 deep."""
    terrain = Terrain.empty((32, 32, 32)).fill((0, 0, 0), (23, 3, 23), "grass")
    terrain.fill((4, 4, 4), (6, 7, 6)).fill((14, 2, 14), (17, 3, 17), "air")
    (folder / "yard.gz").write_bytes(sparse_gz(terrain))
    return folder / "yard.gz"


def data_of(html):
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', html, re.S)[1])


def rows_of(packed):
    planes, count = zlib.decompress(b64decode(packed["bytes"])), packed["rows"]
    rows = [{} for _row in range(count)]
    for column, name in enumerate(packed["columns"]):
        value = 0
        for number, row in enumerate(rows):
            step = int.from_bytes([planes[(4 * column + byte) * count + number] for byte in range(4)], "little")
            value += -(step + 1) // 2 if step % 2 else step // 2
            row[name] = value = (value + 2**31) % 2**32 - 2**31
    return rows
