"""Plays a snippet on the generated script in several engines, with a few helpers for staging a fight."""

from harness import drive

STILL = {"speed": 0, "melee": False}
BOTH_EDITORS = [{"editor": "arena"}, {"editor": "old"}]
# A model smaller than its proxy leaves every ray to the proxy; a larger one takes them all.
MODEL_SIZES = [
    {**editor, "meshes": {"mesh/m.vb": {"size": size}}} for editor in BOTH_EDITORS for size in ([6, 8, 6], [24, 40, 24])
]
# On the mock a slow pass's writes arrive after the skipped step. They might as well arrive before it.
EVERY_TIMING = [*BOTH_EDITORS, {"lateWrites": 3}, {"earlyWrites": 3}]

STAGE = """
for (const variant of input.variants) {
  const { lateWrites, earlyWrites, preamble = "", ...options } = variant;
  const skipTick = lateWrites && ((tick) => tick % lateWrites === 0);
  const { engine, world, voxels, run, until, feet, fill } = fresh({ ...options, skipTick, load: false });
  const { onTick } = world;
  if (earlyWrites) world.onTick = (tick) => onTick(() => world.currentTick % earlyWrites && tick());
  const jobs = { before: [], after: [] };
  world.onTick(() => jobs.before.splice(0).forEach((job) => job()));
  const Box3Mob = engine.load(preamble + script, { name: "monsters.js", strict: true });
  world.onTick(() => jobs.after.splice(0).forEach((job) => job()));

  /** Runs map code in a tick handler that comes "before" or "after" the script's own. */
  const inPass = (order, job) => {
    jobs[order].push(job);
    until(() => jobs[order].length === 0);
  };
  const mapCode = (code) => engine.load(`const Box3Mob = require("./monsters.js");\\n${code}`);
  const spawn = (x, z, kind = input.kind) => Box3Mob.spawn(kind, { x, y: 1, z });
  const join = (x, z, y = 1) => engine.addPlayer({ position: { x, y, z }, enableDamage: true, hp: 1e4 });
  const record = (subscribe) => {
    const seen = [];
    subscribe((event) => seen.push({ ...event, at: engine.tick }));
    return seen;
  };
  const events = (name) => record((handler) => Box3Mob.on(name, handler));
  const hitsOn = (victim) => record((handler) => (victim.entity ?? victim).onTakeDamage(handler));
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
  const near = (value, wanted, slack) => assert(Math.abs(value - wanted) <= slack, `${value} is not ${wanted}`);
  const lines = () => engine.console.map(({ text }) => text);
  const props = () => engine.entities().filter((entity) => entity.hasTag("box3mob-prop"));
  try {
    { SNIPPET }
  } catch (error) {
    error.stack = `${JSON.stringify(variant)}, tick ${engine.tick}: ${error.stack}`;
    throw error;
  }
}
"""


def play(
    snippet, monster=None, *, variants=BOTH_EDITORS, others=None, config=None, terrain=None, input=None, **options
):
    """The config has the kind "m", made of `monster`, and any `others`. The snippet asserts what it expects."""
    monsters = {name: {"mesh": "m", **settings} for name, settings in {"m": monster or {}, **(others or {})}.items()}
    data = {"variants": variants, "kind": "m", **(input or {})}
    drive({"monsters": monsters, **(config or {})}, terrain, STAGE.replace("SNIPPET", snippet), input=data, **options)
