"""What the tests of routes and of edits share."""

from box3mob.terrain import Terrain
from harness import drive

PRELUDE = """
const at = (x, y, z) => ({ x: x + 0.5, y, z: z + 0.5 });
const addPlayer = (position) => engine.addPlayer({ position, enableDamage: true, hp: 1e6 });
const isHit = (player) => () => player.entity.hp < 1e6;
const events = [];
for (const name of ["arrive", "unreachable", "stuck"]) {
  Box3Mob.on(name, ({ reason, removed }) => events.push(name === "stuck" ? [reason, removed] : name));
}
const ready = () => assert(until(() => Box3Mob.stats().ready, 3000));
"""


def play(terrain, body, settings=None, top=None, **options):
    return drive(
        {"monsters": {"m": {"mesh": "a", **(settings or {})}}, **(top or {})}, terrain, PRELUDE + body, **options
    )


def divided():
    """A wall along x = 16, with a gap at z = 28."""
    return Terrain.flat().fill((16, 1, 0), (16, 5, 31)).fill((16, 1, 28), (16, 3, 28), "air")
