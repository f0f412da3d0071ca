"""What players see: a model that stands on its proxy, turns smoothly and is animated."""

from fights import BOTH_EDITORS, EVERY_TIMING, play

# The engine reads a quaternion's fields one place along from their names.
YAW = "const yawOf = ({ entity: { meshOrientation: q } }) => -2 * Math.atan2(q.x, q.z);"
TURN = "const turn = (from, to) => Math.atan2(Math.sin(to - from), Math.cos(to - from));"


def test_the_model_stands_on_its_feet_and_faces_its_target_for_any_anchor_scale_and_facing():
    fronts = {"+x": 0, "+z": 90, "-x": 180, "-z": -90}
    scales = {"+x": 0.0625, "+z": 0.01, "-x": 0.3, "-z": 0.047}
    play(
        YAW
        + TURN
        + """
        const player = join(20, 22);
        fill([0, 1, 14], [30, 1, 15]);
        run(1);
        for (const [kind, front] of Object.entries(input.fronts)) {
          const monster = spawn(8, 8, kind);
          run(2);
          until(() => {
            const gap = apart(feet(monster), feet(monster.entity));
            assert(gap < 0.7, `${kind} is ${gap} off its body`);
          }, 90);
          assert(apart(feet(monster), feet(monster.entity)) < 0.06, kind);
          const bearing = Math.atan2(22 - monster.position.z, 20 - monster.position.x);
          near(turn(yawOf(monster) + (front * Math.PI) / 180, bearing), 0, 0.03);
          const { w, y } = monster.entity.meshOrientation, { mesh, friction, bounds } = monster.body;
          assert.deepEqual([w, y, mesh, friction, monster.body.meshOrientation.z], [0, 0, "", 0, 1]);
          near(bounds.x, 0.4, 0.004);
          monster.remove();
        }
        """,
        others={facing: {"facing": facing, "scale": scale, "mesh": facing} for facing, scale in scales.items()},
        input={"fronts": fronts},
        meshes={
            f"mesh/{facing}.vb": {"size": [1 / scale, 2 / scale, 0.7 / scale], "anchor": [0.3 / scale, -1 / scale, 2]}
            for facing, scale in scales.items()
        },
    )


def test_the_model_does_not_poke_into_a_wall_that_stops_the_body():
    play("""
        fill([12, 1, 0], [12, 4, 30]);
        for (const speed of [4, 12, 39]) {
          const monster = spawn(10.5, 10);
          run(3);
          inPass("before", () => monster.knockBack({ x: speed * 2, y: 0, z: 0 }));
          until(() => assert(feet(monster.entity).x < 11.61, `${feet(monster.entity).x} at ${speed}`), 10);
          near(feet(monster.entity).x, 11.6, 0.01);
          monster.remove();
        }
    """)


def test_a_turning_meshed_body_jams_in_a_corner_that_ours_passes():
    play(
        """
        fill([4, 1, 4], [12, 3, 12]);
        fill([4, 1, 6], [9, 2, 6], "air");
        fill([9, 1, 6], [9, 2, 12], "air");
        const plain = world.createEntity({ mesh: "mesh/m.vb", meshScale: [1/16, 1/16, 1/16], position: [2.5, 2, 6.5] });
        let yaw = 0;
        const token = world.onTick(() => {
          const { x, z } = plain.position, [toX, toZ] = x < 9.2 ? [9.5 - x, 6.5 - z] : [9.5 - x, 14.5 - z];
          const share = Math.min(1, 0.25 / Math.hypot(toX, toZ));
          yaw += Math.max(-0.1, Math.min(0.1, Math.atan2(toZ, toX) - yaw));
          plain.meshOrientation.set(0, -Math.sin(yaw / 2), 0, Math.cos(yaw / 2));
          plain.velocity.set(toX * share, plain.velocity.y, toZ * share);
        });
        const ticksThrough = (body) => {
          assert(until(() => feet(body).x > 9 && feet(body).z < 8, 60), "it never came to the corner");
          const start = engine.tick;
          until(() => feet(body).z > 12, 200);
          return engine.tick - start;
        };
        const jammed = ticksThrough(plain);
        token.cancel();
        plain.destroy();
        const monster = spawn(4.5, 6.5);
        monster.goTo({ x: 9.5, y: 1, z: 12.5 });
        const ours = ticksThrough(monster);
        assert(ours < 25 && jammed > ours + 8, `${ours} ticks against ${jammed}`);
        """,
    )


def test_with_no_animation_a_wind_up_a_hit_and_a_death_still_show():
    play("""
        const player = join(12, 10), monster = spawn(10, 10), attacks = events("attack");
        const { meshColor, meshOffset } = monster.entity;
        meshColor.set(0.5, 1, 1, 1);
        assert(until(() => meshColor.b < 0.5) && meshOffset.x < 0 && attacks.length === 0);
        assert(until(() => attacks.length > 0) && meshOffset.x > 0);
        run(5);
        assert.deepEqual([meshColor.r, meshColor.g, meshColor.b, Math.abs(meshOffset.x)], [0.5, 1, 1, 0]);
        monster.entity.hurt(100);
        assert(meshColor.g < 0.5);
    """)


MOTIONS = {"idle": "idle", "walk": "walk", "attack": "attack", "hurt": "hurt", "die": "die"}
SHOWN = "const shown = (type) => engine.effects.filter((effect) => effect.type === type).map(({ name }) => name);"


def test_each_motion_starts_once_for_each_change_of_state():
    play(
        SHOWN
        + """
        const monster = spawn(6, 10), attacks = events("attack");
        const deaths = record((handler) => monster.entity.onDie(handler));
        run(20);
        join(16, 10);
        assert(until(() => attacks.length === 1));
        run(6);
        for (let click = 0; click < 3; click++) inPass("after", () => monster.entity.hurt(1));
        inPass("after", () => monster.entity.hurt(100));
        run(8);
        assert(!monster.entity.destroyed);
        assert(until(() => monster.entity.destroyed, 10), "the corpse outlasts its motion");
        const own = engine.effects.filter(({ type, entity }) => type === "motion" && entity === monster.entity);
        const played = own.map(({ name }) => name);
        assert.deepEqual(played.slice(0, 2), ["idle", "walk"]);
        assert.deepEqual(played.slice(2).sort(), ["attack", "die", "hurt", "idle"]);
        assert.equal(shown("sound").join(" ").replace(/audio.|.mp3/g, ""), "notice attack hurt hurt hurt die");
        assert.deepEqual([deaths.length, lines()], [1, []]);
        """,
        {
            "melee": {"cooldown": 5},
            "animation": MOTIONS,
            "sounds": {cue: cue for cue in ("notice", "attack", "hurt", "die")},
        },
        variants=[variant for variant in EVERY_TIMING if variant.get("editor") != "old"],
    )


def test_meshes_are_shown_in_turn_and_each_stands_on_the_ground():
    frames = {"walk": ["w1", "w2"], "attack": ["a1", "a2"], "hurt": ["h"], "die": ["d1", "d2"]}
    names = ["m", *(name for clip in frames.values() for name in clip)]
    play(
        """
        const monster = spawn(6, 10), attacks = events("attack"), seen = [];
        const watch = (isOver, ticks) => until(() => {
          const name = monster.entity.mesh.slice(5, -3), isNew = name !== seen[seen.length - 1];
          if (isNew) seen.push(name);
          return isOver();
        }, ticks);
        watch(() => false, 5);
        join(16, 10);
        watch(() => attacks.length > 0);
        watch(() => false, 12);
        monster.entity.hurt(1);
        watch(() => false, 8);
        near(feet(monster.entity).y, 1, 0.01);
        monster.entity.hurt(100);
        watch(() => false, 9);
        near(feet(monster.entity).y, 1, 0.01);
        assert.match(seen.join(" "), /^m w1 w2 w1 w2 [w12m ]*a1 a2 m h m d1 d2$/);
        assert(until(() => monster.entity.destroyed, 38));
        """,
        {"melee": {"cooldown": 5}, "animation": frames},
        meshes={
            f"mesh/{name}.vb": {"size": [16, 32 - 3 * index, 16], "anchor": [0, index, 0]}
            for index, name in enumerate(names)
        },
    )


def test_a_motion_loops_again_after_meshes_have_been_shown():
    play(
        SHOWN
        + """
        const monster = spawn(6, 10);
        run(5);
        monster.entity.hurt(1);
        run(15);
        assert.deepEqual([shown("motion"), monster.entity.mesh, lines()], [["idle", "idle"], "mesh/m.vb", []]);
        """,
        {"animation": {"idle": "idle", "hurt": ["h"]}},
        variants=BOTH_EDITORS[:1],
        meshes={"mesh/m.vb": {"size": [16, 32, 16], "motions": {"idle": 1}}, "mesh/h.vb": {"size": [16, 32, 16]}},
    )


def test_an_unknown_motion_or_sound_gives_one_line_and_the_monster_carries_on():
    play(
        """
        const hits = hitsOn(join(16, 10)), [monster] = [spawn(6, 10), spawn(6, 14)];
        assert(until(() => monster.entity.meshColor.b < 0.5), "no wind-up shows");
        assert(until(() => hits.length > 5));
        assert.deepEqual(lines().map((line) => line.match(/run|bite|growl/)[0]).sort(), ["bite", "growl", "run"]);
        """,
        {"animation": {"walk": "run", "attack": "bite"}, "sounds": {"attack": "growl"}},
        meshes={"mesh/m.vb": {"size": [16, 32, 16]}},
        sounds=[],
    )


def test_debug_shows_the_proxy_the_route_and_the_state_and_hides_them_from_the_map():
    play(
        SHOWN
        + """
        join(26, 10);
        fill([14, 1, 4], [14, 4, 16]);
        const monster = spawn(6, 10);
        run(15);
        const { lo, hi } = engine.boxOf(monster.body);
        const isMarked = (point) => props().some(({ position }) => apart(position, point) < 0.02);
        assert(isMarked({ x: lo[0], y: lo[1], z: lo[2] }) && isMarked({ x: hi[0], y: hi[1], z: hi[2] }));
        assert(isMarked(monster.inspect().route[0]));
        assert(shown("say").some((text) => text.startsWith("chase")));
        assert.equal(world.querySelectorAll("*").length, 2);
        """,
        config={"debug": True},
    )
