"""Monsters that break blocks, played on the generated script."""

import random

import pytest
from box3mob.terrain import Terrain, block_ids
from harness import drive

both_editors = pytest.mark.parametrize("editor", ["arena", "old"])
CONFIG = """
monsters:
  digger: {mesh: mesh/a.vb, move: {breaks: {dirt: 0.5, plank_01: 2}}}
  walker: {mesh: mesh/a.vb}
"""
# Spawns `kind` west of the player, and records what it breaks and when it first strikes.
BESIEGE = """
const player = engine.addPlayer({position: {x: 24.5, y: 1, z: 8.5}, enableDamage: true, hp: 1e6});
const broken = [];
let hitAt = null;
Box3Mob.on("break", ({position: {x, y, z}, block}) => broken.push([x, y, z, voxels.name(block), engine.tick]));
Box3Mob.on("attack", () => { hitAt ??= engine.tick; });
const monster = Box3Mob.spawn(input?.kind ?? "digger", {x: 8.5, y: 1, z: 8.5});
"""


def walled(block="dirt", thickness=1):
    return Terrain.flat().fill((14, 1, 0), (13 + thickness, 4, 31), block)


def besiege(terrain, config=CONFIG, **options):
    return drive(config, terrain, BESIEGE + "until(() => hitAt, 600); return {broken, hitAt};", **options)


@both_editors
def test_it_breaks_a_gap_of_its_own_size_in_the_time_given_and_shows_progress(editor):
    body = """
      const shown = [];
      until(() => {
        const bar = engine.entities().find((entity) => entity.hasTag("box3mob-prop"));
        if (bar && broken.length === 0) shown.push([bar.hp, bar.position.x, bar.enableDamage && bar.mesh]);
        return hitAt;
      });
      return {broken, hitAt, shown, entities: engine.entities().length};
    """
    result = drive(CONFIG, walled("plank_01"), BESIEGE + body, editor=editor)
    first, second = result["broken"]
    assert sorted([first[:4], second[:4]]) == [[14, 1, 8, "plank_01"], [14, 2, 8, "plank_01"]]
    assert (second[4] - first[4]) * 0.064 == pytest.approx(2, abs=0.2)
    health = [hp for hp, _x, _mesh in result["shown"]]
    assert health == sorted(health, reverse=True) and health[0] > 90 and health[-1] < 10
    assert all(13.5 < x < 14 and mesh for _hp, x, mesh in result["shown"])
    assert result["hitAt"] and result["entities"] == 3


@pytest.mark.parametrize(("hitbox", "near", "far"), [("[1, 2, 1]", 9, 25), ("[3, 3, 3]", 25, 60)])
def test_a_short_open_way_is_preferred_and_a_long_one_is_not(hitbox, near, far):
    config = f"monsters: {{digger: {{mesh: mesh/a.vb, hitbox: {hitbox}, move: {{breaks: {{dirt: 1}}}}}}}}"
    for door, breaks in ((near, False), (far, True)):
        terrain = Terrain.flat((32, 32, 64)).fill((14, 1, 0), (14, 5, 63), "dirt")
        result = besiege(terrain.fill((14, 1, door), (14, 3, door + 2), "air"), config)
        assert result["hitAt"] and bool(result["broken"]) == breaks, door


def test_it_chooses_the_weakest_part_of_a_wall():
    result = besiege(walled("plank_01").fill((14, 1, 11), (14, 2, 11), "dirt"))
    assert result["hitAt"] and [name for *_cell, name, _tick in result["broken"]] == ["dirt", "dirt"]


@pytest.mark.parametrize(
    ("terrain", "kind", "config"),
    [
        (walled("stone"), "digger", CONFIG),
        (walled("dirt", 3).fill((17, 1, 0), (17, 4, 31), "stone").fill((14, 5, 0), (17, 9, 31)), "digger", CONFIG),
        (walled(), "walker", CONFIG),
        (walled(), "digger", CONFIG + "safe_zones: {wall: {min: [14, 1, 0], max: [14, 9, 31]}}"),
    ],
    ids=["unlisted", "unlisted behind listed", "another kind", "safe zone"],
)
def test_a_wall_that_it_may_not_get_through_is_left_alone(terrain, kind, config):
    assert besiege(terrain, config, input={"kind": kind}) == {"broken": [], "hitAt": None}


@both_editors
def test_a_reset_restores_what_was_broken_but_spares_what_was_built_since(editor):
    body = """
      for (let y = 1; y <= 4; y++) for (let z = 0; z < 31; z++) voxels.setVoxel(15, y, z, "dirt", 3);
      assert(until(() => hitAt));
      assert.equal(broken.length, 4);
      voxels.setVoxel(14, 2, 8, "glass");
      const cells = () => [[14, 1], [14, 2], [15, 1], [15, 2]].map(([x, y]) => voxels.getVoxelId(x, y, 8));
      Box3Mob.reset();
      return cells();
    """
    dirt, glass = block_ids()["dirt"], block_ids()["glass"]
    turned = dirt + 3 * 16384
    assert drive(CONFIG, walled(), BESIEGE + body, editor=editor) == [dirt, glass, turned, turned]


def test_a_reset_puts_back_the_first_block_and_waits_for_whoever_stands_there():
    body = """
      assert(until(() => broken.length === 2));
      fill([14, 1, 8], [14, 2, 8], "dirt");
      assert(until(() => hitAt));
      player.teleport({x: 14.5, y: 1, z: 8.5});
      run(2);
      Box3Mob.reset();
      run(20);
      const meanwhile = voxels.name(voxels.getVoxel(14, 1, 8));
      player.teleport({x: 20.5, y: 1, z: 8.5});
      run(3);
      return [meanwhile, voxels.name(voxels.getVoxel(14, 1, 8))];
    """
    assert drive(CONFIG, walled("plank_01"), BESIEGE + body) == ["air", "plank_01"]


def test_a_block_that_is_left_alone_heals_and_loses_its_bar():
    body = """
      assert(until(() => monster.state === "break"));
      run(20);
      monster.remove();
      run(60);
      assert.equal(engine.entities().length, 1);
      Box3Mob.spawn("digger", {x: 13.5, y: 1, z: 8.5});
      const start = engine.tick;
      until(() => broken.length > 0);
      return engine.tick - start;
    """
    assert drive(CONFIG, walled("plank_01"), BESIEGE + body) * 0.064 >= 1.95


@pytest.mark.parametrize("ticks", [4, 10, 25])
def test_gaps_that_are_swapped_at_any_pace_do_not_keep_it_out(ticks):
    body = f"""
      until(() => {{
        const isOdd = Math.floor(engine.tick / {ticks}) % 2 === 1;
        if (engine.tick % {ticks} === 0) {{
          fill([14, 1, 1], [14, 2, 1], isOdd ? "air" : "plank_01");
          fill([14, 1, 15], [14, 2, 15], isOdd ? "plank_01" : "air");
        }}
        return hitAt;
      }});
      return hitAt;
    """
    assert drive(CONFIG.replace("plank_01: 2", "plank_01: 6"), walled("plank_01"), BESIEGE + body)


SIZES = [(0.6, 1, 0.6), (1, 2, 1), (1, 3, 1), (2, 2, 2), (1.5, 2.5, 1.5), (3, 4, 3), (2, 2, 1)]
SHAPES = ["thin", "thick", "rubble", "hut", "pit", "cellar", "terrace"]
SOFT = ("dirt", "plank_01")
GROUND = 8


def random_siege(seed):
    """Soft blocks between a monster and a player, with stone where it leaves a way for the body."""
    rng = random.Random(seed)
    size = SIZES[seed % len(SIZES)]
    terrain = Terrain.empty((32, 32, 32)).fill((0, 0, 0), (30, GROUND - 1, 30), "stone")
    monster, player = [4.5, GROUND, rng.randint(4, 26) + 0.5], [25.5, GROUND, rng.randint(8, 22) + 0.5]
    lane = int(player[2])
    shape = SHAPES[seed // len(SIZES) % len(SHAPES)]
    if shape in ("thin", "thick", "rubble"):
        east = 9 + (rng.randint(4, 12) if shape == "thick" else rng.randint(1, 3)) - 1
        terrain.fill((9, GROUND, 0), (east, GROUND + rng.randint(5, 7), 30), "dirt")
        for _ in range(rng.randint(0, 150)):
            cell = rng.randint(9, east), rng.randint(GROUND, GROUND + 5), rng.randint(0, 30)
            is_in_lane = abs(cell[2] - lane) <= 2
            choices = SOFT if is_in_lane or shape == "thick" else (*SOFT, "stone", "glass")
            terrain.fill(cell, cell, rng.choice((*choices, "air") if shape == "rubble" else choices))
    elif shape == "hut":
        inner, wall, height = rng.randint(0, 2), rng.randint(1, 3), rng.randint(3, 5)
        outer = inner + wall
        roof = (25 + outer, GROUND + height + rng.randint(0, 2), lane + outer)
        terrain.fill((25 - outer, GROUND, lane - outer), roof, rng.choice(SOFT))
        terrain.fill((25 - inner, GROUND, lane - inner), (25 + inner, GROUND + height - 1, lane + inner), "air")
    elif shape == "pit":
        depth = rng.randint(2, 5)
        terrain.fill((0, 1, 0), (30, GROUND - 1, 30), "dirt")
        monster = [8.5, GROUND - depth, 15.5]
        terrain.fill((7, GROUND - depth, 14), (9, GROUND - 1, 16), "air")
    elif shape == "cellar":
        player[1] = GROUND - 3 - rng.randint(1, 3)
        terrain.fill((22, player[1], lane - 3), (28, GROUND - 1, lane + 3), "dirt")
        inner = rng.randint(0, 1)
        terrain.fill((25 - inner, player[1], lane - inner), (25 + inner, player[1] + 2, lane + inner), "air")
    else:
        player[1] = GROUND + rng.randint(2, 6)
        terrain.fill((12, GROUND, 0), (30, player[1] - 1, 30), "dirt")
    return terrain, {"seed": seed, "shape": shape, "kind": f"size{SIZES.index(size)}", "from": monster, "to": player}


def failed_sieges(seeds, editor):
    terrains, cases = zip(*map(random_siege, seeds), strict=True)
    move = {"breaks": {"dirt": 0.1, "plank_01": 0.2}, "trapped_time": False}
    body = """
      return input.flatMap((siege, index) => {
        const {engine, Box3Mob, voxels, until, feet} = fresh({terrain: terrains[index]});
        const point = ([x, y, z]) => ({x, y, z});
        const before = terrains[index].blocks;
        engine.addPlayer({position: point(siege.to), enableDamage: true, hp: 1e6});
        const monster = Box3Mob.spawn(siege.kind, point(siege.from));
        const wrong = [];
        let isHit = false;
        Box3Mob.on("attack", () => { isHit = true; });
        Box3Mob.on("stuck", ({reason}) => wrong.push(reason));
        if (!until(() => isHit, 1200)) wrong.push(JSON.stringify([feet(monster), monster.inspect().reason]));
        before.forEach((block, cell) => {
          const now = engine.blockAt(cell % 32, (cell >> 5) % 32, cell >> 10);
          const wasBroken = now === 0 && ["dirt", "plank_01"].includes(voxels.name(block));
          if (now !== block && !wasBroken) wrong.push(`changed ${voxels.name(block)}`);
        });
        return wrong.length > 0 ? [{...siege, wrong}] : [];
      });
    """
    failed = []
    for index, size in enumerate(SIZES):
        mine = [number for number, case in enumerate(cases) if case["kind"] == f"size{index}"]
        config = {"monsters": {f"size{index}": {"mesh": "mesh/a.vb", "hitbox": size, "move": move}}}
        chosen = [cases[number] for number in mine]
        failed += drive(config, [terrains[number] for number in mine], body, input=chosen, editor=editor)
    return failed


def test_monsters_of_any_size_get_through_soft_blocks_and_touch_no_others():
    assert failed_sieges(range(len(SIZES) * len(SHAPES)), "arena") == []
