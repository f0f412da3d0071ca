"""A small map and a scenario for the tests of the preview, and a slow, obvious reader of its page."""

import json
import re
import zlib
from base64 import b64decode

import yaml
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


BESTIARY = """
monsters:
  mage:
    mesh: m
    name: "Mage {level}"
    speed: 0
    melee: false
    skills:
      frost: {type: blast, at: target, radius: 2, cooldown: 60, effects: {slow: {time: 1}}}
      howl: {type: summon, monsters: {pup: 1}, cooldown: 60}
      mend: {type: heal, amount: 7, radius: 0, cooldown: 60}
  pup: {mesh: m, speed: 0, melee: false}
  hen: {mesh: m, temper: timid, drops: [{item: coin, count: 2}]}
  ghost: {mesh: m, temper: neutral, move: {opens: door}}
"""
ENCOUNTER = """
terrain:
  ground: [24, 16]
  boxes: [{min: [12, 1, 9], max: [12, 4, 15]}, {min: [12, 1, 12], max: [12, 3, 12], block: air}]
entities: [{tags: [door], at: [12, 1, 12], size: [1, 3, 1], collides: true}]
monsters: [{at: [4, 1, 4], level: 4}, {kind: hen, at: [15, 1, 4]}, {kind: ghost, at: [10, 1, 12], go_to: [15, 1, 12]}]
players: [{at: [12, 1, 4]}]
actions:
  - {time: 3, run: "Box3Mob.applyEffects(Box3Mob.list()[0].entity, {poison: {damage: 9}})"}
  - {time: 5, run: "Box3Mob.list()[1].hp = 0"}
  - {time: 6, walk: {to: [[15, 1, 4]]}}
expect: [{pickup: {within: 9}}, {stays_true: {code: "true", until: 8}}]
"""


def write_bestiary(folder):
    """A config and a scenario in which a skill of each sort, two effects, a door and a drop all appear."""
    config = yaml.safe_load(BESTIARY)
    config["monsters"]["mage"]["team"] = HOSTILE
    return [write(folder, "bestiary.yaml", config), write(folder, "encounter.yaml", yaml.safe_load(ENCOUNTER))]
