"""Boss phases and safe zones, played on the generated script."""

import pytest
from harness import drive

both_editors = pytest.mark.parametrize("editor", ["arena", "old"])
BOSS = """
monsters:
  imp: {mesh: mesh/imp.vb, melee: {damage: 1, damage_type: imp}}
  king:
    mesh: mesh/king.vb
    hitbox: [3, 4, 3]
    health: 1000
    leash: 12
    melee: {damage: 10, cooldown: 0.5}
    phases:
      - {below: 30, melee: false, ranged: {damage: 7}, say: "$(x) `y` </script>"}
      - {below: 60, mesh: mesh/angry.vb, scale: 0.07, melee: {damage: 20}, summon: {imp: 3}, say: 起来}
"""
FIGHT = """
const player = engine.addPlayer({position: {x: 12.5, y: 1, z: 8.5}, enableDamage: true, hp: 1e6});
const phases = [];
Box3Mob.on("phase", ({phase}) => phases.push(phase));
run(2);
const king = Box3Mob.list()[0] ?? Box3Mob.spawn("king", {x: 6.5, y: 1, z: 8.5});
const wound = (damage) => king.entity.hurt(damage, {attacker: player.entity});
const look = () => [king.entity.mesh, king.entity.meshScale.y, Math.round(feet(king.entity).y * 10) / 10];
function nextBlow() {
  let blow = null;
  const token = Box3Mob.on("attack", ({monster, damage}) => { if (monster === king) blow = damage; });
  until(() => blow, 150);
  token.cancel();
  return blow;
}
"""


@both_editors
def test_each_phase_changes_what_it_names_speaks_and_summons(editor):
    body = """
      const stages = [399, 1, 300].map((damage) => {
        wound(damage);
        return [nextBlow(), ...look(), Box3Mob.list().filter(({summoner}) => summoner === king).length];
      });
      king.hp = 1000;
      run(2);
      wound(900);
      return [stages, phases, engine.effects.filter(({type}) => type === "say").map(({name}) => name)];
    """
    stages, phases, said = drive(BOSS, None, FIGHT + body, editor=editor)
    angry = ["mesh/angry.vb", pytest.approx(0.07, abs=0.003), 1, 3]
    assert stages == [[10, "mesh/king.vb", 0.0625, 1, 0], [20, *angry], [7, *angry]]
    assert (phases, said) == ([1, 2], ["起来", "$(x) `y` </script>"])


@pytest.mark.parametrize(("damage", "expected"), [(800, [[1, 2], 4]), (1000, [[], 0])])
def test_one_blow_may_begin_several_phases_but_a_killing_one_begins_none(damage, expected):
    assert drive(BOSS, None, FIGHT + f"run(1); wound({damage}); return [phases, Box3Mob.list().length];") == expected


@both_editors
def test_a_reset_undoes_the_phases_of_a_placed_model_again_and_again(editor):
    body = """
      const first = look();
      let deaths = 0;
      Box3Mob.on("die", () => deaths++);
      for (let round = 0; round < 3; round++) {
        player.teleport({x: 12.5, y: 1, z: 8.5});
        assert.equal(nextBlow(), 10);
        wound(800);
        run(10);
        player.teleport({x: 29.5, y: 1, z: 29.5});
        assert(until(() => king.state === "return"));
        assert(until(() => king.state === "idle"));
        run(3);
        assert.deepEqual([look(), king.hp, Box3Mob.list().length], [first, 1000, 1]);
      }
      return [first, phases, deaths];
    """
    config = BOSS + "spawners: {throne: {monster: king, at: king, become: true}}"
    meshes = {f"mesh/{name}.vb": {"size": [16, 32, 16]} for name in ("imp", "king", "angry", "mine")}
    placed = {"tags": ["king"], "mesh": "mesh/mine.vb", "meshScale": [0.125] * 3, "position": [6.5, 3, 8.5]}
    result = drive(config, None, FIGHT + body, editor=editor, meshes=meshes, entities=[placed])
    assert result == [["mesh/mine.vb", 0.125, 1], [1, 2] * 3, 0]


@both_editors
def test_summons_earn_nothing_by_tag_and_vanish_with_their_boss(editor):
    body = """
      const rewarded = [];
      world.onDie(({entity}) => entity.hasTag("monster") && rewarded.push(entity.mesh));
      wound(400);
      run(3);
      Box3Mob.list()[1].entity.hurt(1000);
      run(3);
      wound(600);
      run(60);
      return [rewarded, engine.entities().length];
    """
    assert drive(BOSS, None, FIGHT + body, editor=editor) == [["mesh/angry.vb"], 1]


ZONE = "safe_zones: {camp: {min: [20, 4, 20], max: [12, 1, 12]}}\n"
WATCH_ZONE = """
let deepest = 0;
function watch(ticks) {
  for (let tick = 0; tick < ticks; tick++) {
    run(1);
    for (const {body} of Box3Mob.list()) {
      const {lo, hi} = engine.boxOf(body);
      deepest = Math.max(deepest, Math.min(hi[0] - 12, 21 - lo[0], hi[2] - 12, 21 - lo[2]));
    }
  }
}
"""


@both_editors
def test_a_crowd_neither_enters_a_safe_zone_nor_hurts_anybody_in_it(editor):
    config = """
monsters:
  spear: {mesh: mesh/a.vb, melee: {reach: 3, windup: 0.5}, lunge: {after: 0.5}, encircle: {spread: 180}}
  archer: {mesh: mesh/a.vb, ranged: {speed: 8, keep_away: 5}}
  giant: {mesh: mesh/a.vb, hitbox: [3, 4, 3], speed: 8, blast: {radius: 6, cooldown: 2}}
"""
    body = """
      const add = (x, z) => engine.addPlayer({position: {x, y: 1, z}, enableDamage: true, hp: 1e6});
      const [inside, dancer] = [add(12.6, 14.5), add(11.2, 16.5)];
      const hits = {inside: 0, outside: 0};
      Box3Mob.on("attack", ({target: {position: {x, z}}}) => {
        hits[x >= 12 && x < 21 && z >= 12 && z < 21 ? "inside" : "outside"]++;
      });
      for (const [kind, count] of [["spear", 24], ["archer", 4], ["giant", 2]]) {
        for (let made = 0; made < count; made++) Box3Mob.spawn(kind, {x: 26, y: 1, z: 16});
      }
      watch(150);
      for (let step = 0; step < 8; step++) {
        for (const [x, ticks] of [[14, 5 + 3 * step], [11.5, 40 - 4 * step]]) {
          dancer.teleport({x, y: 1, z: 16.5});
          watch(ticks);
        }
      }
      return {deepest, hits};
    """
    result = drive(config + ZONE, None, WATCH_ZONE + body, editor=editor)
    assert result["hits"]["inside"] == 0 and result["hits"]["outside"] > 20
    assert result["deepest"] < 0.3


@pytest.mark.parametrize("ticks_inside", [12, 25, 45])
def test_stepping_in_and_out_of_a_safe_zone_does_not_wear_a_boss_down(ticks_inside):
    body = """
      let least = king.hp;
      for (let step = 0; step < 8; step++) {
        player.teleport({x: 12.6, y: 1, z: 14.5});
        for (let tick = 0; tick < input; tick++) { if (tick % 4 === 3) wound(100); run(1); }
        least = Math.min(least, king.hp);
        player.teleport({x: 11.4, y: 1, z: 14.5});
        run(3);
      }
      return least;
    """
    assert drive(BOSS + ZONE, None, FIGHT + body, input=ticks_inside) >= 800


def test_a_crowd_that_is_spawned_beside_a_safe_zone_does_not_spill_into_it():
    body = """
      for (let made = 0; made < 30; made++) Box3Mob.spawn("zombie", {x: 11.5, y: 1, z: 16.5});
      watch(3);
      return [deepest, Box3Mob.list().length];
    """
    assert drive("monsters: {zombie: {mesh: mesh/a.vb}}\n" + ZONE, None, WATCH_ZONE + body) == [0, 30]


def test_a_monster_that_is_put_into_a_safe_zone_walks_out():
    body = """
      Box3Mob.spawn("zombie", {x: 16.5, y: 1, z: 16.5});
      watch(2);
      const first = deepest;
      run(40);
      deepest = 0;
      watch(20);
      return [first > 3, deepest];
    """
    assert drive("monsters: {zombie: {mesh: mesh/a.vb}}\n" + ZONE, None, WATCH_ZONE + body) == [True, 0]
