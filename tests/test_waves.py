"""Waves, played on the generated script."""

import pytest
from box3mob.problems import InputError
from box3mob.terrain import Terrain
from harness import drive

both_editors = pytest.mark.parametrize("editor", ["arena", "old"])
MONSTERS = """
monsters:
  zombie: {mesh: mesh/a.vb, follow_range: 3, must_see: true}
  giant: {extends: zombie, hitbox: [3, 4, 3]}
"""
SET_UP = """
const join = () => engine.addPlayer({position: {x: 25.5, y: 1, z: 25.5}, enableDamage: true, hp: 1e6});
const night = Box3Mob.waves("night");
const log = [];
for (const name of ["waveStart", "waveEnd", "wavesDone"]) {
  Box3Mob.on(name, ({wave, count}) => log.push([name, wave, ...(count ? [count] : [])].join(" ")));
}
const killAll = () => { for (const {entity} of Box3Mob.list()) entity.hurt(1e6); };
const isDone = () => log.some((line) => line.startsWith("wavesDone"));
"""


def play(settings, body, terrain=None, more="", at="[5, 1, 5]", **options):
    return drive(f"{MONSTERS}{more}\nwaves: {{night: {{at: {at}, {settings}}}}}", terrain, SET_UP + body, **options)


@both_editors
def test_waves_follow_each_other_with_pauses_once_a_player_has_come(editor):
    body = """
      run(100);
      assert.equal(night.running, false);
      join();
      const pauses = [];
      for (const count of [2, 4]) {
        const start = engine.tick;
        until(() => night.left > 0);
        pauses.push((engine.tick - start) * 0.064);
        run(20);
        assert.deepEqual([Box3Mob.list().length, night.left], [count, count]);
        killAll();
      }
      run(100);
      return [log, pauses, night.running, Box3Mob.list().length];
    """
    log, pauses, running, living = play("rounds: [{zombie: 2}, {zombie: 3, giant: 1}], pause: 2", body, editor=editor)
    assert log == ["waveStart 1 2", "waveEnd 1", "waveStart 2 4", "waveEnd 2", "wavesDone 2"]
    assert pauses == pytest.approx([2, 2], abs=0.2) and not running and living == 0


def test_endless_waves_grow_and_hunt_from_any_distance():
    body = """
      join();
      let damage;
      Box3Mob.on("attack", (event) => { damage = event.damage; });
      return [1, 2, 3].map(() => {
        damage = null;
        assert(until(() => damage));
        const wave = [Box3Mob.list().length, Box3Mob.list()[0].hp, damage, isDone()];
        killAll();
        return wave;
      });
    """
    settings = "rounds: [{zombie: 2}], endless: true, pause: 0, growth: {count: 50, health: 100, damage: 25}"
    assert play(settings, body) == [[2, 100, 10, False], [3, 200, 12.5, False], [4, 300, 15, False]]


def test_the_cap_holds_the_rest_back_and_left_counts_them():
    body = """
      join();
      let most = 0;
      const left = new Set();
      Box3Mob.on("spawn", () => { most = Math.max(most, Box3Mob.list().length); left.add(night.left); });
      for (let round = 0; round < 3; round++) { run(30); killAll(); }
      run(2);
      return [most, [...left], isDone()];
    """
    assert play("rounds: [{zombie: 12}], cap: 5, pause: 0", body) == [5, [12, 7, 2], True]


def test_every_kind_comes_from_every_place():
    body = """
      join();
      const seen = new Set();
      Box3Mob.on("spawn", ({monster}) => seen.add(`${monster.kind} ${monster.position.x > 15}`));
      run(20);
      return seen.size;
    """
    assert play("rounds: [{zombie: 2, giant: 2}], pause: 0", body, at="[[5, 1, 5], [25, 1, 5]]") == 4


@both_editors
def test_start_stop_and_reset(editor):
    body = """
      join();
      const states = [];
      function note(ticks) {
        run(ticks);
        states.push([night.running, night.wave, night.left, Box3Mob.list().length]);
      }
      let deaths = 0;
      Box3Mob.on("die", () => deaths++);
      note(50);
      night.start();
      until(() => Box3Mob.list().length === 2);
      night.stop();
      note(50);
      night.start();
      note(10);
      Box3Mob.spawn("zombie", {x: 20, y: 1, z: 5});
      night.reset();
      note(50);
      night.start();
      note(20);
      assert.equal(Box3Mob.waves(), night);
      assert.throws(() => Box3Mob.waves("day"), /"day" is not one of: night/);
      return [states, log, deaths];
    """
    states, log, deaths = play("rounds: [{zombie: 5}], autostart: false, pause: 0.5", body, editor=editor)
    assert states == [[False, 0, 0, 0], [False, 1, 5, 2], [True, 1, 5, 5], [False, 0, 0, 1], [True, 1, 5, 6]]
    assert (log, deaths) == (["waveStart 1 5"] * 2, 0)


@pytest.mark.parametrize(
    ("event", "action"),
    [
        *((event, "night.reset(); night.start()") for event in ("waveStart", "spawn", "waveEnd")),
        *((event, "Box3Mob.reset()") for event in ("die", "wavesDone")),
    ],
)
def test_a_handler_may_begin_the_series_again(event, action):
    body = f"""
      join();
      const token = Box3Mob.on("{event}", () => {{ token.cancel(); {action}; log.push("again"); }});
      for (let round = 0; round < 6; round++) {{ run(20); killAll(); }}
      assert.deepEqual(engine.console, []);
      return log.slice(log.indexOf("again") + 1);
    """
    assert play("rounds: [{zombie: 3}], pause: 0", body) == ["waveStart 1 3", "waveEnd 1", "wavesDone 1"]


def test_a_reset_of_the_series_restores_broken_blocks():
    body = """
      join();
      const broken = [];
      Box3Mob.on("break", ({position}) => broken.push(position));
      until(() => broken.length === 2);
      night.reset();
      return broken.map(({x, y, z}) => voxels.name(voxels.getVoxel(x, y, z)));
    """
    terrain = Terrain.flat().fill((14, 1, 0), (14, 4, 31), "dirt")
    digger = "  digger: {mesh: mesh/a.vb, move: {breaks: {dirt: 0.2}}}"
    assert play("rounds: [{digger: 1}], pause: 0", body, terrain, digger) == ["dirt", "dirt"]


@both_editors
def test_when_the_base_falls_the_series_is_lost_and_begins_again(editor):
    body = """
      join();
      const [base] = engine.entities();
      Box3Mob.on("wavesLost", ({wave}) => log.push(`lost ${wave} ${base.hp} ${Box3Mob.list().length}`));
      assert(until(() => base.hp === 20));
      until(() => log.length === 3);
      return [log, engine.console];
    """
    base = {"tags": ["base"], "position": [9, 2, 9], "bounds": [1, 1, 1], "fixed": True, "gravity": False}
    raider = "  raider: {mesh: mesh/a.vb, targets: 'player,.base'}"
    settings = "rounds: [{raider: 1}], pause: 1, defend: {tag: base, health: 30}"
    log, lines = play(settings, body, more=raider, editor=editor, entities=[base])
    assert (log, lines) == (["waveStart 1 1", "lost 1 30 0", "waveStart 1 1"], [])


def test_a_base_that_nobody_attacks_is_a_mistake():
    with pytest.raises(InputError, match=r"targets: player,\.base"):
        play("rounds: [{zombie: 1}], defend: {tag: base}", "")


STRAGGLE = """
const stuck = [];
Box3Mob.on("stuck", ({reason, removed}) => stuck.push(`${reason} ${removed}`));
Box3Mob.on("die", () => stuck.push("died"));
until(isDone, 400);
return [stuck, isDone()];
"""


def test_a_wave_that_cannot_get_at_the_players_waits_for_them():
    terrain = Terrain.flat().fill((14, 1, 0), (14, 6, 31))
    assert play("rounds: [{zombie: 8}], pause: 0, patience: 3", "join();" + STRAGGLE, terrain) == [[], False]


def test_one_that_is_cut_off_from_the_way_in_is_sent_back_there():
    body = """
      join();
      until(() => Box3Mob.list().length > 0);
      fill([13, 1, 1], [17, 5, 5]);
      fill([14, 1, 2], [16, 5, 4], "air");
      Box3Mob.list()[0].body.position.set(15.5, 1.9, 3.5);
    """
    assert play("rounds: [{zombie: 1}], pause: 0, patience: 3", body + STRAGGLE) == [["straggler false"], False]


def test_nobody_is_a_straggler_on_a_long_way_or_in_the_queue_for_a_target():
    terrain = Terrain.flat().fill((0, 1, 10), (27, 6, 10)).fill((2, 1, 18), (31, 6, 18))
    assert play("rounds: [{zombie: 40}], pause: 0, patience: 3", "join();" + STRAGGLE, terrain) == [[], False]


def test_one_that_the_map_has_sent_somewhere_is_no_straggler_on_its_way():
    body = """
      join();
      Box3Mob.on("spawn", ({monster}) => monster.goTo({x: 28, y: 1, z: 5}));
      Box3Mob.on("arrive", ({monster}) => monster.remove());
    """
    assert play("rounds: [{zombie: 1}], pause: 0, patience: 1", body + STRAGGLE) == [[], True]


def test_hiding_in_a_safe_zone_wins_no_wave():
    zone = "safe_zones: {camp: {min: [22, 1, 22], max: [28, 5, 28]}}"
    assert play("rounds: [{zombie: 2}], pause: 0, patience: 2", "join();" + STRAGGLE, more=zone) == [[], False]


def test_a_kind_that_fits_nowhere_does_not_hold_up_the_wave():
    body = """
      join();
      run(100);
      const kinds = Box3Mob.list().map(({kind}) => kind);
      killAll();
      return [kinds, until(isDone, 60), engine.console.map(({text}) => text)];
    """
    terrain = Terrain.flat().fill((0, 4, 0), (31, 20, 31))
    kinds, is_done, [line] = play("rounds: [{giant: 2, zombie: 2}], pause: 0, patience: 2", body, terrain)
    assert kinds == ["zombie", "zombie"] and is_done and "no room for giant" in line
