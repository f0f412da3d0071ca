"""Large crowds, ledges, endless edits and odd gravity: what a long game on an unusual map brings out."""

import pytest
from box3mob.terrain import Terrain
from harness import drive

FIELD = Terrain.flat((96, 32, 96))
FAR_CROWD = """
    engine.addPlayer({position: {x: 90, y: 1, z: 48}, enableDamage: true});
    const crowd = [];
    for (let i = 0; i < 70; i++) {
      crowd.push(Box3Mob.spawn("zombie", {x: 5.5 + 3 * (i % 5), y: 1, z: 5.5 + 6 * Math.floor(i / 5)}));
    }
    run(60);
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
"""


def zombie(**settings):
    return {"monsters": {"zombie": {"mesh": "mesh/僵尸.vb", "follow_range": 200, **settings}}}


@pytest.mark.parametrize("entity", ["entity", "body"])
@pytest.mark.parametrize("write", ["velocity.set(1, 0, -1)", "position.z += 3", "position.y += 3"])
def test_a_far_monster_in_a_large_crowd_stays_in_one_piece_when_the_map_moves_it(entity, write):
    js = f"""
        for (const monster of crowd) monster.{entity}.{write};
        run(2);
        return Math.max(...crowd.map((monster) => apart(feet(monster), feet(monster.entity))));
    """
    assert drive(zombie(), FIELD, FAR_CROWD + js) < 0.1


def test_a_far_monster_in_a_large_crowd_dies_in_the_tick_after_its_health_is_set_to_0():
    js = "for (const monster of crowd) monster.hp = 0; run(1); return Box3Mob.list().length;"
    assert drive(zombie(), FIELD, FAR_CROWD + js) == 0


def test_a_far_monster_in_a_large_crowd_is_slowed_at_once():
    js = """
        for (const monster of crowd) monster.slow(0, 5);
        run(1);
        const before = crowd.map(feet);
        run(5);
        return Math.max(...crowd.map((monster, i) => apart(feet(monster), before[i])));
    """
    assert drive(zombie(), FIELD, FAR_CROWD + js) < 0.01


@pytest.mark.parametrize("speed", [5, 12])
def test_a_crowd_pushes_nobody_off_a_cliff_at_the_mouth_of_a_bridge(speed):
    islands = Terrain.empty((64, 32, 32)).fill((2, 8, 2), (25, 8, 25)).fill((32, 8, 2), (62, 8, 25))
    js = """
        engine.addPlayer({position: {x: 56, y: 9, z: 13}, enableDamage: true, hp: 1e6});
        let falls = 0;
        Box3Mob.on("stuck", () => falls++);
        for (let i = 0; i < 120; i++) Box3Mob.spawn("zombie", {x: 12.5, y: 9, z: 12.5});
        until(() => Box3Mob.list().every(({position}) => position.x > 32), 900);
        return [falls, Box3Mob.list().filter(({position}) => position.x > 32).length];
    """
    assert drive(zombie(speed=speed), islands.fill((25, 8, 12), (32, 8, 13)), js) == [0, 120]


def test_monsters_keep_walking_while_endless_edits_keep_them_waiting_for_routes():
    js = """
        until(() => Box3Mob.stats().ready, 2000);
        const walkers = [];
        for (let i = 0; i < 30; i++) walkers.push(Box3Mob.spawn("zombie", {x: 3.5, y: 1, z: 3.5 + 2 * i}));
        for (const walker of walkers) walker.goTo({x: 60.5, y: 1, z: 3.5});
        let mostStanding = 0;
        for (let tick = 0; tick < 100; tick++) {
          voxels.setVoxel(62, 1, 62, tick % 2 ? "stone" : "air");
          run(1);
          const standing = walkers.filter((walker) => walker.inspect().route.length === 0);
          mostStanding = Math.max(mostStanding, standing.length);
        }
        return [mostStanding, Box3Mob.stats().queued];
    """
    walls = Terrain.flat((64, 32, 64)).fill((20, 1, 0), (20, 4, 56)).fill((40, 1, 6), (40, 4, 63))
    most_standing, queued = drive({**zombie(), "budget": 4000}, walls, js)
    assert queued > 15
    # One that is jostled off its route does have to wait for the next.
    assert most_standing <= 3


def test_a_very_slow_monster_arrives_under_endless_edits():
    js = """
        const monster = Box3Mob.spawn("zombie", {x: 3.5, y: 1, z: 3.5});
        let outcome = null;
        for (const event of ["arrive", "unreachable"]) Box3Mob.on(event, () => { outcome = event; });
        monster.goTo({x: 28.5, y: 1, z: 3.5});
        until(() => {
          voxels.setVoxel(30, 1, 30, engine.tick % 2 ? "stone" : "air");
          return outcome;
        }, 1500);
        return outcome;
    """
    assert drive(zombie(speed=0.4), None, js) == "arrive"


@pytest.mark.parametrize(("x", "z"), [(10, 16), (10.1, 16.5), (12.9, 16.5), (11.5, 19.95)])
def test_a_monster_that_is_sent_to_the_foot_of_a_wall_arrives(x, z):
    js = """
        const monster = Box3Mob.spawn("zombie", {x: 11.5, y: 1, z: 3.5});
        const events = [];
        for (const event of ["arrive", "unreachable", "stuck"]) Box3Mob.on(event, () => events.push(event));
        monster.goTo(input);
        run(80);
        return events;
    """
    alley = Terrain.flat().fill((9, 1, 0), (13, 3, 20)).fill((10, 1, 0), (12, 3, 19), "air")
    assert drive(zombie(), alley, js, input={"x": x, "y": 1, "z": z}) == ["arrive"]


@pytest.mark.parametrize("gravity", [-0.002, 0, 0.02])
def test_monsters_come_down_from_a_step_where_the_map_has_no_gravity(gravity):
    js = """
        const player = engine.addPlayer({position: {x: 22, y: 1, z: 16}, enableDamage: true});
        const monster = Box3Mob.spawn("zombie", {x: 3.5, y: 1, z: 16.5});
        until(() => player.teleport({x: 22, y: 1, z: 16}) || player.entity.hp < 100, 150);
        return [player.entity.hp, feet(monster).y];
    """
    hill = Terrain.flat().fill((10, 1, 0), (14, 1, 31)).fill((12, 2, 0), (14, 2, 31))
    assert drive(zombie(), hill, js, gravity=gravity) == pytest.approx([90, 1], abs=0.01)


def test_edits_are_seen_through_a_setter_that_was_saved_while_the_map_loaded():
    js = """
        const setVoxel = voxels.setVoxel.bind(voxels);
        run(10);
        for (let z = 0; z < 32; z++) setVoxel(10, 2, z, "stone");
        return Box3Mob.findPath("zombie", {x: 3, y: 1, z: 3}, {x: 20, y: 1, z: 3});
    """
    assert drive(zombie(), None, js) is None


def test_find_path_knows_of_furniture_that_was_just_placed():
    js = """
        run(3);
        world.createEntity({position: [10.5, 3, 16], bounds: [0.5, 2, 16], fixed: true, gravity: false});
        return Box3Mob.findPath("zombie", {x: 3, y: 1, z: 3}, {x: 20, y: 1, z: 3});
    """
    assert drive(zombie(), None, js) is None


@pytest.mark.parametrize(("width", "lowest"), [(1, 10), (2, 9), (3, 9), (4, 8), (5, 8)])
def test_find_path_centres_a_wide_body_on_a_whole_position(width, lowest):
    js = 'run(1); return Box3Mob.findPath("zombie", {x: 10, y: 1, z: 10}, {x: 20, y: 1, z: 10}).cells[0];'
    assert drive(zombie(hitbox=[width, 2, width]), None, js) == {"x": lowest, "y": 1, "z": lowest}


@pytest.mark.parametrize("shot_speed", [7, 24])
def test_a_shot_past_the_very_edge_of_a_block_is_either_not_fired_or_hits(shot_speed):
    """Every line here runs from the middle of a cell to the middle of another, exactly over a pillar's corner."""
    body = """
    const wasted = [];
    for (const [x, z] of [[3, 1], [1, 3], [5, 3], [3, 3], [9, 3]]) {
      for (const [signX, signZ, side] of [1, -1].flatMap((a) => [1, -1].flatMap((b) => [[a, b, 1], [a, b, -1]]))) {
        const { engine, Box3Mob, run, fill } = fresh({});
        const pillar = [Math.floor(16.5 + signX * (x + side) / 2), Math.floor(16.5 + signZ * (z - side) / 2)];
        fill([pillar[0], 1, pillar[1]], [pillar[0], 4, pillar[1]]);
        const player = engine.addPlayer({ position: { x: 16.5, y: 1, z: 16.5 }, enableDamage: true, hp: 100 });
        const monster = Box3Mob.spawn("m", { x: 16.5 + signX * x, y: 1, z: 16.5 + signZ * z });
        run(60);
        if (monster.state === "attack" && player.entity.hp === 100) wasted.push([signX * x, signZ * z, side]);
      }
    }
    return wasted;
    """
    config = {"monsters": {"m": {"mesh": "a", "melee": False, "ranged": {"speed": shot_speed}}}}
    assert drive(config, None, body) == []


def test_a_lob_that_is_thrown_gets_under_the_beam():
    body = """
    const wasted = [];
    for (let beam = 11; beam < 20; beam += 2) {
      for (let x = 6; x < 10; x += 0.37) {
        const { engine, Box3Mob, run, fill } = fresh({});
        fill([beam, 5, 0], [beam, 9, 31]);
        const player = engine.addPlayer({ position: { x: 21.5, y: 1, z: 16.5 }, enableDamage: true, hp: 100 });
        const monster = Box3Mob.spawn("m", { x, y: 1, z: 16.5 });
        run(45);
        if (player.entity.hp === 100) wasted.push([beam, x, monster.state]);
      }
    }
    return wasted;
    """
    config = {"monsters": {"m": {"mesh": "a", "speed": 0, "melee": False, "ranged": {"speed": 12, "arc": 3}}}}
    assert drive(config, None, body) == []
