"""Flyers, divers and bounce pads, on the script that a user pastes."""

import numpy as np
import pytest
from box3mob import InputError, config_from_data
from box3mob.terrain import Terrain, block_ids
from harness import drive, script_for

PRELUDE = """
const join = (x, y, z) => engine.addPlayer({ position: { x, y, z }, enableDamage: true, hp: 1e6 });
const log = (name) => { const seen = []; Box3Mob.on(name, (event) => seen.push(event)); return seen; };
const track = (ticks, read) => Array.from({ length: ticks }, () => (run(1), read()));
const spawn = (x, y, z, options) => Box3Mob.spawn("bat", { x, y, z }, options);
run(2);
"""
SKY = Terrain.flat((48, 32, 48))


def kind(**settings):
    return {"mesh": "mesh/a.vb", "hitbox": [1, 1, 1], "speed": 7, "follow_range": 100, **settings}


def fly(js, terrain=SKY, *, move=None, config=None, others=None, options=None, **settings):
    monsters = {"bat": kind(move={"fly": True, **(move or {})}, **settings), **(others or {})}
    return drive({"monsters": monsters, **(config or {})}, terrain, PRELUDE + js, **(options or {}))


def test_a_script_without_flyers_or_swimmers_has_none_of_it():
    assert "Airspace {" not in script_for({"monsters": {"a": kind()}})
    assert "Airspace {" in script_for({"monsters": {"a": kind(move={"fly": True})}})


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"move": {"altitude": 6}}, "does not fly"),
        ({"move": {"fly": True, "breaks": {"dirt": 1}}}, "on foot"),
        ({"move": {"fly": True}, "lunge": True}, "on foot"),
        ({"move": {"fly": True}, "leash": 3}, "beyond its leash"),
    ],
)
def test_settings_that_cannot_fly_are_refused(settings, words):
    with pytest.raises(InputError, match=words):
        config_from_data({"monsters": {"a": kind(**settings)}})


@pytest.mark.parametrize("width", [1, 2])
def test_routes_exist_exactly_where_a_flood_of_cells_finds_one(width):
    chance = np.random.default_rng(width)
    terrain = Terrain.flat((20, 12, 20))
    solid = (chance.random((20, 9, 20)) < (0.62 if width == 1 else 0.17)) * block_ids()["stone"]
    terrain.blocks[:20, 1:10, :20] = solid
    found, refused = fly(
        """
        const { x: sizeX, y: sizeY, z: sizeZ } = voxels.shape, width = input;
        const fits = (x, y, z) => {
          if (x < 0 || z < 0 || y < 0 || y > sizeY || x + width > sizeX || z + width > sizeZ) return false;
          for (let i = 0; i < width ** 3; i++)
            if (voxels.getVoxel(x + (i & 1), y + ((i >> 1) & 1), z + (i >> 2))) return false;
          return true;
        };
        let seed = 1, found = 0, refused = 0;
        const below = (most) => (seed = (seed * 48271) % 2147483647) % most;
        const pick = (at = [below(20), 1 + below(10), below(20)]) => (fits(...at) ? at : pick());
        const feet = ([x, y, z]) => ({ x: x + width / 2 + 1e-6, y, z: z + width / 2 });
        for (let round = 0; round < 12; round++) {
          for (let edit = 0; edit < 30; edit++)
            voxels.setVoxel(below(20), 1 + below(9), below(20), edit % 2 && width < 2 ? "stone" : "air");
          const from = pick(), seen = new Map([[`${from}`, from]]);
          for (const cell of seen.values())
            for (let side = 0; side < 6; side++) {
              const next = cell.map((at, axis) => at + (axis === side >> 1 ? 2 * (side & 1) - 1 : 0));
              if (!seen.has(`${next}`) && fits(...next)) seen.set(`${next}`, next);
            }
          for (let goal = 0; goal < 20; goal++) {
            const to = pick(), route = Box3Mob.findPath("bat", feet(from), feet(to));
            assert.equal(route !== null, seen.has(`${to}`), `${from} to ${to}`);
            if (route) found++; else refused++;
            for (const [index, b] of (route?.cells ?? []).slice(1).entries())
              for (let a = route.cells[index], share = 0; share <= 1; share += 0.02) {
                const at = ["x", "y", "z"].map((axis) => a[axis] + share * (b[axis] - a[axis]));
                assert(fits(...at.map((each) => Math.floor(each + 0.1))), `${at}`);
                assert(fits(...at.map((each) => Math.ceil(each - 0.1))), `${at}`);
              }
          }
        }
        return [found, refused];
        """,
        terrain,
        hitbox=[width] * 3,
        options={"input": width},
    )
    assert min(found, refused) > 10


def test_a_shut_room_is_refused_without_searching_the_sky_until_a_block_is_taken_out():
    fly(
        """
        fill([100, 1, 100], [106, 5, 106]); fill([101, 1, 101], [105, 4, 105], "air");
        join(103.5, 1, 103.5);
        const [hits, refusals, before] = [log("attack"), log("unreachable"), Box3Mob.stats().work];
        assert.equal(Box3Mob.findPath("bat", { x: 60, y: 9, z: 60 }, { x: 103, y: 1, z: 103 }), null);
        assert(Box3Mob.stats().work - before < 2000);
        spawn(80, 1, 80);
        run(150);
        assert.deepEqual([hits.length, refusals.length], [0, 1]);
        fill([106, 3, 103], [106, 3, 103], "air");
        assert(until(() => hits.length > 0, 120));
        """,
        Terrain.flat((128, 16, 128)),
    )


@pytest.mark.parametrize("skip_every", [None, 5])
def test_it_keeps_its_altitude_over_a_hill_turns_smoothly_and_tilts(skip_every):
    path = fly(
        """
        for (let step = 1; step < 6; step++) fill([14 + 2 * step, step, 0], [40 - 2 * step, step, 47]);
        const bat = spawn(2.5, 1, 5.5), arrivals = log("arrive");
        const read = () => {
          const { x, y, z } = feet(bat), { w: a, x: b, y: c, z: d } = bat.entity.meshOrientation;
          let ground = Math.floor(y); while (!voxels.getVoxel(x, ground - 1, z)) ground--;
          return { x, y, z, over: y - ground, nose: 2 * (a * b + c * d), wing: 2 * (b * c - a * d) };
        };
        run(40);
        bat.goTo({ x: 44, y: 1, z: 5 });
        const path = track(75, read);
        bat.goTo({ x: 42, y: 1, z: 30 });
        path.push(...track(100, read));
        assert.equal(arrivals.length, 1);
        return path;
        """,
        facing="+x",
        options={"skip_every": skip_every},
    )
    assert all(2.5 < step["over"] < 6 for step in path)
    assert path[-1]["over"] == pytest.approx(4, abs=0.2)
    places = np.array([[step[axis] for axis in "xyz"] for step in path])
    assert np.linalg.norm(np.diff(places, 2, axis=0), axis=1)[:110].max() < 0.25
    assert max(step["nose"] for step in path[:60]) > 0.15
    assert min(step["wing"] for step in path[75:90]) < -0.1
    assert abs(path[-1]["nose"]) + abs(path[-1]["wing"]) < 0.02


def test_it_swoops_into_a_players_reach_and_climbs_away():
    heights, hits = fly(
        """
        join(20.5, 1, 20.5);
        const bat = spawn(8, 5, 20), hits = log("attack");
        until(() => hits.length > 0);
        return [track(200, () => feet(bat).y - 1), hits.length];
        """,
        melee={"cooldown": 2},
    )
    assert hits >= 7
    assert min(heights) < 2.2 < 3.5 < max(heights)


def test_a_shooter_circles_as_it_shoots():
    bearings, hits = fly(
        """
        join(24.5, 1, 24.5);
        const bat = spawn(8, 5, 24), hits = log("attack");
        return [track(320, () => Math.atan2(feet(bat).z - 24.5, feet(bat).x - 24.5)), hits.length];
        """,
        melee=False,
        ranged={"cooldown": 2},
    )
    assert hits >= 8
    assert np.ptp(np.unwrap(bearings)) > 2 * np.pi


def test_a_flock_shares_a_player_with_walkers_and_keeps_apart():
    strikers, overlap = fly(
        """
        join(24.5, 1, 24.5);
        const hits = log("attack");
        for (let count = 0; count < 24; count++) spawn(8, 3, 24);
        for (let count = 0; count < 10; count++) Box3Mob.spawn("zombie", { x: 36, y: 1, z: 24 });
        run(60);
        const overlaps = track(250, () => {
          const all = Box3Mob.list().map(feet);
          const isInside = (a, b) => a !== b && ["x", "y", "z"].every((axis) => Math.abs(a[axis] - b[axis]) < 0.4);
          return all.filter((a) => all.some((b) => isInside(a, b))).length / all.length;
        });
        const strikers = [...new Set(hits.map((hit) => hit.monster))].map((it) => it.kind);
        return [strikers, overlaps.reduce((a, b) => a + b) / 250];
        """,
        others={"zombie": kind(hitbox=[1, 2, 1], encircle={"spread": 180})},
    )
    assert strikers.count("bat") >= 20
    assert strikers.count("zombie") >= 7
    assert overlap < 0.02


def test_it_goes_round_furniture_and_a_safe_zone_and_leaves_one_that_it_is_put_in():
    fly(
        """
        world.createEntity({ position: [32, 6, 24], bounds: [1, 5, 6], fixed: true, collides: true });
        const bat = spawn(15, 2, 24), arrivals = log("arrive");
        const isIn = ({ x, y, z }) => x > 9.7 && x < 21.3 && z > 14.7 && z < 34.3 && y < 13;
        assert(until(() => !isIn(feet(bat)), 100));
        for (const x of [3, 44]) {
          bat.goTo({ x, y: 1, z: 24 });
          assert(!track(170, () => isIn(feet(bat))).includes(true));
        }
        assert.equal(arrivals.length, 2);
        """,
        config={"safe_zones": {"town": {"min": [10, 0, 15], "max": [20, 12, 33]}}},
    )


def test_it_finds_another_way_when_its_window_is_shut():
    fly(
        """
        fill([20, 1, 0], [20, 20, 47]); fill([20, 3, 10], [20, 3, 10], "air");
        const bat = spawn(3, 3, 10), arrivals = log("arrive");
        bat.goTo({ x: 30, y: 1, z: 10 });
        run(15);
        fill([20, 3, 10], [20, 3, 10]);
        assert(until(() => arrivals.length > 0, 200));
        """
    )


def test_it_wanders_and_patrols_in_the_air():
    wandering = fly("const bat = spawn(24, 1, 24); run(40); return track(400, () => feet(bat));", wander=6)
    assert 2 < max(np.hypot(at["x"] - 24, at["z"] - 24) for at in wandering) <= 6
    assert min(at["y"] for at in wandering) > 4.5
    stops = [[5, 1, 5], [30, 15, 5]]
    heights = fly("const bat = spawn(5, 1, 5); run(40); return track(260, () => feet(bat).y);", patrol=stops)
    assert (min(heights), max(heights)) == pytest.approx((5.1, 15.1), abs=0.5)


def test_a_leash_brings_it_home_and_a_pet_follows_its_owner_into_the_air():
    fly(
        """
        const player = join(14, 1, 10), bat = spawn(8, 1, 10), resets = log("reset");
        run(60);
        player.fly(0.3, 0.1, 0); run(90); player.fly(0, 0, 0);
        assert(until(() => resets.length > 0, 200));
        assert(Math.hypot(feet(bat).x - 8, feet(bat).z - 10) < 1);
        """,
        leash=12,
    )
    fly(
        """
        const player = join(5, 1, 10), bat = spawn(5, 1, 12, { owner: player.entity }), rescues = log("stuck");
        player.fly(0.3, 0.15, 0); run(100); player.fly(0, 0, 0); run(40);
        assert(["x", "y", "z"].every((axis) => Math.abs(feet(bat)[axis] - feet(player)[axis]) < 5));
        assert.equal(rescues.length, 0);
        """,
        team="players",
    )


def test_a_wave_flies_in_and_its_dead_and_their_drops_fall_to_the_ground():
    fly(
        """
        const player = join(30, 1, 30), hits = log("attack"), pickups = log("pickup");
        assert(until(() => new Set(hits.map((hit) => hit.monster)).size === 3));
        const bat = spawn(10.5, 14, 10.5);
        bat.stun(5); run(5);
        assert(Math.abs(feet(bat).y - 14) < 0.2);
        bat.entity.hurt(1000);
        const heights = track(40, () => !bat.entity.destroyed && engine.boxOf(bat.entity).lo[1]).filter(Boolean);
        assert(heights.every((y, tick) => y > 0.9 && y <= (heights[tick - 1] ?? 15) + 0.01), `${heights}`);
        assert(heights.at(-1) < 1.1);
        player.teleport({ x: 10.5, y: 1, z: 10.5 });
        assert(until(() => pickups.length > 0, 30));
        """,
        drops=[{"item": "wing"}],
        config={"waves": {"main": {"at": [3, 20, 3], "rounds": [{"bat": 3}], "pause": 1}}},
    )


def test_a_large_flock_keeps_to_a_small_budget():
    fly(
        """
        fill([24, 1, 0], [24, 25, 44]);
        join(40, 1, 5);
        const hits = log("attack");
        for (let count = 0; count < 70; count++) spawn(4 + (count % 10), 2, 4 + 3 * Math.floor(count / 10));
        assert(Math.max(...track(330, () => Box3Mob.stats().workLastTick)) <= 2000);
        assert(new Set(hits.map((hit) => hit.monster)).size > 30);
        """,
        config={"budget": 2000},
    )


@pytest.mark.parametrize("hitbox", [[1, 2, 1], [2, 3, 2]])
def test_a_swimmer_dives_through_a_hole_and_comes_out_again(hitbox):
    drive(
        {"monsters": {"bat": kind(hitbox=hitbox, move={"water": "swim"})}},
        SKY,
        PRELUDE
        + """
        fill([0, 1, 0], [30, 14, 14]); fill([6, 1, 1], [14, 14, 13], "water");
        fill([16, 1, 1], [28, 12, 13], "water"); fill([15, 6, 2], [15, 8, 3], "water");
        const player = join(22, 6, 9), swimmer = spawn(2, 15, 7), hits = log("attack"), arrivals = log("arrive");
        player.fly(0, 0, 0);
        assert(until(() => hits.length > 2, 400), JSON.stringify(swimmer.inspect()));
        player.teleport({ x: 2, y: 15, z: 7 }); run(20); hits.length = 0;
        assert(until(() => hits.length > 0, 400));
        swimmer.goTo({ x: 10, y: 7, z: 7 });
        assert(until(() => arrivals.length > 0, 300));
        assert(Math.abs(feet(swimmer).y - 7) < 0.6, JSON.stringify(feet(swimmer)));
        """,
    )


@pytest.mark.parametrize(("last_z", "is_thrown"), [(40, False), (47, True)])
@pytest.mark.parametrize("width", [1, 2])
def test_a_walker_crosses_bounce_pads_only_if_it_must(last_z, is_thrown, width):
    highest = drive(
        {"monsters": {"bat": kind(hitbox=[width, 2, width], speed=5)}},
        SKY,
        PRELUDE
        + f"""
        until(() => Box3Mob.stats().ready);
        fill([20, 0, 0], [27, 0, {last_z} === 47 ? voxels.shape.z - 1 : {last_z}], "bounce_pad");
        join(36, 1, 10); run(5);
        const walker = spawn(10, 1, 10), hits = log("attack"), rescues = log("stuck");
        const highest = Math.max(...track(330, () => feet(walker).y));
        assert(hits.length > 0 && rescues.length === 0);
        return highest;
        """,
    )
    assert (highest > 5) == is_thrown
