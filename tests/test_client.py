"""What a player's own screen and speakers make of the script: landings, deaths, shots and custom hit boxes."""

import pytest
from fights import BOTH_EDITORS, EVERY_TIMING, play

ARENA = BOTH_EDITORS[:1]
ARENA_TIMINGS = [variant for variant in EVERY_TIMING if variant.get("editor") != "old"]
CLIENTS = "const clients = [10, 30, 60].map((delayMs) => watchClient(engine, { delayMs }));"
# Each trip has the blocks that it needs, a start, and an end or a throw.
TRIPS = {
    "drop of 1": {"blocks": [[[2, 1, 2], [8, 1, 8]]], "from": [6.5, 2], "to": [14.5, 1]},
    "drop of 4": {"blocks": [[[2, 1, 2], [8, 4, 8]]], "from": [6.5, 5], "to": [14.5, 1]},
    "drop of 12": {"blocks": [[[2, 1, 2], [8, 12, 8]]], "from": [6.5, 13], "to": [14.5, 1]},
    "stairs down": {"blocks": [[[2, 1, 0], [12 - y, y, 30]] for y in range(1, 5)], "from": [6.5, 5], "to": [16.5, 1]},
    "stairs up": {"blocks": [[[8 + y, 1, 0], [20, y, 30]] for y in range(1, 5)], "from": [5.5, 1], "to": [16.5, 5]},
    "leap": {"blocks": [[[2, 1, 4], [8, 6, 6]], [[12, 1, 4], [18, 6, 6]]], "from": [5.5, 7], "to": [16.5, 7]},
    "toss": {"blocks": [], "from": [6.5, 1], "throw": [6, 14]},
    "toss onto a ledge": {"blocks": [[[14, 1, 0], [28, 2, 30]]], "from": [4.5, 1], "throw": [14, 14]},
}


@pytest.mark.parametrize("trip", TRIPS)
def test_a_landing_monster_is_not_drawn_in_the_floor(trip):
    play(
        """
        const { blocks, from, to, throw: speed } = input.trip;
        for (const [low, high] of blocks) fill(low, high);
        run(3);
        const monster = Box3Mob.spawn("m", { x: from[0], y: from[1], z: 5.5 });
        run(5);
        """
        + CLIENTS
        + """
        if (to) monster.goTo({ x: to[0], y: to[1], z: 5.5 });
        else inPass("before", () => monster.knockBack({ x: speed[0], y: speed[1], z: 0 }));
        run(70);
        if (to) near(feet(monster).x, to[0], 0.6);
        for (const frames of clients.map((client) => client.frames(monster.entity))) {
          for (const { centre: [x, , z], lo: [, y], ms } of frames) {
            assert(!engine.blockAt(x, y + 0.05, z), `drawn in the floor at ${x}, ${y} after ${ms} ms`);
          }
          near(frames[frames.length - 1].lo[1], feet(monster).y, 0.01);
        }
        """,
        {"move": {"drop": 12 if "drop" in trip else 1, "leap": 3 if trip == "leap" else 0}},
        input={"trip": TRIPS[trip]},
    )


def test_a_falling_model_keeps_up_with_its_body():
    play("""
        fill([2, 1, 2], [8, 9, 8]);
        const monster = Box3Mob.spawn("m", { x: 5.5, y: 10, z: 5.5 });
        run(5);
        fill([2, 1, 2], [8, 9, 8], "air");
        until(() => near(feet(monster.entity).y, feet(monster).y, 0.11), 20);
        near(feet(monster).y, 1, 0.01);
    """)


@pytest.mark.parametrize("seconds", [0.5, 0.64, 1.3, 6])
@pytest.mark.parametrize(("blows", "quota"), [([100], 2), ([1, 99], 2), ([1, 99], 100)])
def test_a_corpse_never_gets_up(seconds, blows, quota):
    play(
        CLIENTS
        + """
        const quota = world.entityQuota();
        for (let death = 0; death < 3; death++) {
          const monster = spawn(6, 10), { entity } = monster, deaths = record((handler) => entity.onDie(handler));
          for (const damage of input.blows) {
            run(6);
            inPass(death % 2 ? "before" : "after", () => entity.hurt(damage));
          }
          assert(until(() => entity.destroyed, 47));
          for (const client of clients) {
            const motions = client.frames(entity).map(({ motion }) => motion);
            const dying = motions.slice(motions.indexOf("die"));
            assert.deepEqual([...new Set(dying)], ["die"]);
            assert(dying.length / 60 > Math.min(input.seconds, 2.4) - 0.4, `it fell for ${dying.length} frames`);
          }
          assert.equal(deaths.length, 1);
          run(5);
        }
        assert.deepEqual([world.entityQuota(), lines()], [quota, []]);
        """,
        {"animation": {"idle": "idle", "die": "die"}},
        variants=ARENA_TIMINGS,
        input={"seconds": seconds, "blows": blows},
        meshes={"mesh/m.vb": {"size": [16, 32, 16], "motions": {"idle": 1, "die": seconds}}},
        quota=quota,
    )


@pytest.mark.parametrize(
    ("animation", "last"),
    [
        ({"walk": "walk"}, "m null"),
        ({"walk": "walk", "die": ["d1", "d2"]}, "d2 null"),
        ({"walk": ["w1", "w2"], "die": ["d1", "d2"]}, "d2 null"),
        ({"walk": ["w1", "w2"], "die": "die"}, "m die"),
    ],
)
def test_a_monster_that_dies_on_the_move_stays_dead(animation, last):
    play(
        """
        const client = watchClient(engine), { entity } = spawn(6, 10);
        join(26, 10);
        run(12);
        inPass("after", () => entity.hurt(100));
        assert(until(() => entity.destroyed, 47));
        const shown = client.frames(entity).map(({ mesh, motion }) => `${mesh.slice(5, -3)} ${motion}`);
        assert.deepEqual([[...new Set(shown.slice(-20))], lines()], [[input.last], []]);
        """,
        {"animation": animation},
        variants=ARENA,
        input={"last": last},
        meshes={
            "mesh/m.vb": {"size": [16, 32, 16], "motions": {"walk": 1, "die": 1}},
            **{f"mesh/{name}.vb": {"size": [16, 32, 16]} for name in ("w1", "w2", "d1", "d2")},
        },
    )


@pytest.mark.parametrize("kill", ["entity.hurt(100)", "entity.hp = 0", "entity.hp = 0; entity.destroy()"])
def test_a_death_sound_plays_once_and_to_its_end(kill):
    play(
        f"""
        const client = watchClient(engine, {{ soundSeconds: 8 }}), {{ entity }} = spawn(6, 10), removed = spawn(9, 10);
        run(3);
        removed.remove();
        inPass("after", () => {{ {kill}; }});
        assert(until(() => entity.destroyed, 47));
        assert.deepEqual(client.sounds(), [{{ name: "audio/cry.mp3", isCutOff: false }}]);
        """,
        {"sounds": {"die": "cry"}},
        variants=EVERY_TIMING,
    )


def test_a_monster_that_takes_no_damage_is_still_heard_to_die():
    play(
        """
        const client = watchClient(engine), { entity } = spawn(6, 10);
        entity.enableDamage = false;
        run(3);
        entity.hp = 0;
        run(3);
        assert.deepEqual(client.sounds().map(({ name }) => name), ["audio/cry.mp3"]);
        """,
        {"sounds": {"die": "cry"}},
    )


def test_a_boss_dies_with_the_sound_of_its_last_phase_and_a_missing_one_is_told():
    play(
        """
        const client = watchClient(engine), [boss, other] = [spawn(6, 10), spawn(9, 10)];
        run(3);
        boss.entity.hurt(60);
        boss.entity.hurt(60);
        other.entity.hp = 0;
        run(3);
        assert.deepEqual(client.sounds().map(({ name }) => name), ["audio/roar.mp3"]);
        assert.match(lines().join(), /^[^,]*audio.cry/);
        """,
        {"sounds": {"die": "cry"}, "phases": [{"below": 50, "sounds": {"die": "roar"}}]},
        sounds=["audio/roar.mp3"],
    )


@pytest.mark.parametrize(("facing", "axis", "sign"), [("+x", 0, 1), ("-x", 0, -1), ("+z", 2, 1), ("-z", 2, -1)])
@pytest.mark.parametrize("arc", [0, 5])
def test_a_shot_flies_nose_first_along_its_path_whatever_its_anchor(facing, axis, sign, arc):
    play(
        """
        const client = watchClient(engine), made = record(world.onEntityCreate);
        fill([18, 1, 20], [22, 3, 24]);
        const hits = hitsOn(join(20, 22, 4));
        spawn(6, 10);
        assert(until(() => hits.length === 2));
        const shots = made.map(({ entity }) => entity).filter(({ mesh }) => mesh === "mesh/arrow.vb");
        for (const frames of shots.slice(0, 2).map(client.frames)) {
          assert(frames.length > 80);
          const pitches = frames.map(({ centre: [x, y, z], axes }) => {
            const share = (x - 6) / 14, nose = axes[input.axis].map((part) => part * input.sign);
            near(z, 10 + 12 * share, 0.1);
            near(y, 2.52 + 2.69 * share + 4 * input.arc * share * (1 - share), 0.3);
            near(Math.atan2(nose[2], nose[0]), Math.atan2(12, 14), 0.02);
            near(Math.asin(nose[1]), Math.atan2(2.69 + 4 * input.arc * (1 - 2 * share), Math.hypot(12, 14)), 0.3);
            assert(axes[1][1] > 0.5, "it flies on its back");
            return Math.asin(nose[1]);
          });
          if (input.arc === 0) near(pitches[0], Math.atan2(2.69, Math.hypot(12, 14)), 0.02);
        }
        """,
        {
            "melee": False,
            "speed": 0,
            "ranged": {"mesh": "arrow", "facing": facing, "arc": arc, "speed": 10, "range": 30},
        },
        input={"axis": axis, "sign": sign, "arc": arc},
        meshes={"mesh/m.vb": {"size": [16, 32, 16]}, "mesh/arrow.vb": {"size": [8, 2, 8], "anchor": [12, -9, 7]}},
    )


def test_a_tiny_copy_of_the_monster_flies_as_the_monster_faces_and_is_centred():
    play(
        """
        const client = watchClient(engine);
        join(18, 10);
        spawn(6, 10);
        assert(until(() => props().length === 1));
        const [shot] = props();
        run(3);
        for (const { centre, axes } of client.frames(shot)) {
          near(axes[2][0], 1, 0.02);
          near(centre[2], 10, 0.02);
        }
        """,
        {"melee": False, "speed": 0, "facing": "+z", "ranged": True},
        meshes={"mesh/m.vb": {"size": [16, 32, 16], "anchor": [8, -16, 8]}},
    )


def test_at_the_quota_nothing_is_printed_and_shooting_resumes_once_there_is_room():
    play(
        """
        const hits = hitsOn(join(16, 10)), blows = () => [...new Set(hits.map(({ damageType }) => damageType))];
        const bomber = spawn(13, 9);
        spawn(13, 11, "archer");
        run(150);
        assert.deepEqual([blows(), lines()], [["blast"], []]);
        bomber.remove();
        run(80);
        assert.deepEqual([blows(), lines()], [["blast", "ranged"], []]);
        """,
        {"melee": False, "speed": 0, "ranged": True, "blast": True},
        others={"archer": {"melee": False, "speed": 0, "ranged": {"mesh": "arrow"}}},
        quota=4,
    )


def test_debug_markers_print_nothing_at_the_quota():
    play(
        "join(26, 10); spawn(6, 10); run(20); assert.deepEqual([props().length, lines()], [1, []]);",
        config={"debug": True},
        quota=3,
    )


@pytest.mark.parametrize(("drawn", "lift"), [(48, 0.5), (16, -0.5)])
def test_lift_stands_a_model_with_a_custom_hit_box_on_the_ground(drawn, lift):
    play(
        """
        const client = watchClient(engine), [lifted, plain] = [spawn(6, 10), spawn(6, 14, "plain")];
        const soles = ({ entity }) => client.frames(entity).pop().lo[1];
        run(10);
        near(soles(plain), 1 - input.lift, 0.01);
        near(soles(lifted), 1, 0.01);
        inPass("after", () => { lifted.entity.position.x += 8; });
        run(2);
        lifted.entity.hurt(60);
        run(10);
        near(apart(feet(lifted), { x: 14, y: 1, z: 10 }), 0, 0.01);
        near(soles(lifted), 1, 0.01);
        """,
        {"lift": lift, "phases": [{"below": 50, "scale": 0.125, "lift": 2 * lift}]},
        others={"plain": {}},
        input={"lift": lift},
        meshes={"mesh/m.vb": {"size": [16, 32, 16], "drawnSize": [16, drawn, 16], "anchor": [0, -drawn / 2, 0]}},
    )
