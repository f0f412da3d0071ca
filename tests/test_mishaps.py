"""Removals, the quota, exceptions, bad arguments and meddling map code harm no other monster."""

import json

from box3mob.terrain import Terrain
from fights import EVERY_TIMING, MODEL_SIZES, play
from harness import script_for


def test_every_way_of_removing_it_leaves_nothing_and_earns_nothing():
    play(
        """
        join(16, 16);
        const quota = world.entityQuota(), deaths = record(world.onDie), removed = events("remove");
        const ways = [(m) => m.entity.destroy(), (m) => m.body.destroy(), (m) => m.remove(), () => Box3Mob.clear()];
        for (const order of ["before", "after"]) for (const remove of ways) {
          const monster = spawn(14, 16);
          assert(until(() => props().length > 12));
          inPass(order, () => { remove(monster); remove(monster); });
          assert.deepEqual([monster.state, monster.target, Box3Mob.stats().monsters], ["removed", null, 0]);
          run(3);
          assert.deepEqual([engine.entities().length, world.entityQuota()], [1, quota]);
        }
        assert.deepEqual([deaths.length, removed.length], [0, 8]);
        """,
        {"blast": True},
        config={"debug": True},
        variants=EVERY_TIMING,
    )


def test_at_the_quota_spawn_gives_null_and_the_others_fight_on():
    play(
        """
        const player = join(16, 16), hits = hitsOn(player);
        const made = [spawn(10, 10), spawn(12, 10), spawn(14, 10)];
        assert.deepEqual([made[2], world.entityQuota()], [null, 1]);
        assert(until(() => hits.length >= 4));
        Box3Mob.clear();
        run(2);
        assert.deepEqual([world.entityQuota(), lines()], [5, []]);
        """,
        {"ranged": True, "blast": True},
        quota=5,
    )


def test_two_scripts_share_a_map():
    play(
        """
        const Other = engine.load(input.other, { name: "other.js", strict: true });
        const player = join(16, 16), hits = hitsOn(player), deaths = record(world.onDie);
        const both = [spawn(6, 16), Other.spawn("other", { x: 26, y: 1, z: 16 })];
        fill([10, 1, 12], [10, 4, 20]);
        assert(until(() => both.every(({ entity }) => hits.some(({ attacker }) => attacker === entity))));
        assert.equal(world.querySelectorAll("*").length, 3);
        for (const monster of both) {
          const { x, z } = monster.position;
          assert(world.raycast({ x, y: 9, z }, { x: 0, y: -1, z: 0 }).hitEntity === monster.entity);
          assert(!world.raycast({ x, y: 9, z }, { x: 0, y: -1, z: 0 }, { ignoreSelector: ".monster" }).hitEntity);
        }
        inPass("after", () => world.querySelectorAll("*").forEach((entity) => entity.hurt(100)));
        run(15);
        assert.deepEqual([deaths.length, engine.entities().length], [2, 1]);
        """,
        input={"other": script_for({"monsters": {"other": {"mesh": "m", "speed": 7}}})},
        variants=MODEL_SIZES,
    )


def test_an_exception_in_a_handler_or_in_one_monster_harms_no_other():
    play("""
        const player = join(16, 16), hits = hitsOn(player);
        for (const name of ["spawn", "target", "damage", "attack", "hurt", "die"]) {
          Box3Mob.on(name, () => { throw new Error(`in ${name}`); });
        }
        const died = events("die"), [broken, sound] = [spawn(12, 16), spawn(20, 16)];
        broken.entity.meshOrientation.set = function (...values) {
          if (new Error().stack.includes("monsters.js")) throw new Error("in one monster");
          return Object.getPrototypeOf(this).set.apply(this, values);
        };
        player.teleport({ x: 16, y: 1, z: 19 });
        assert(until(() => hits.filter(({ attacker }) => attacker === sound.entity).length >= 3));
        sound.entity.hurt(100);
        assert.deepEqual([died.length, lines().length], [1, 7], lines().join());
    """)


def test_bad_arguments_throw_a_clear_error_and_disturb_nobody():
    calls = {
        "Box3Mob.spawn('zombi', here)": '"zombi" is not one of: m',
        "Box3Mob.spawn('constructor', here)": "is not one of",
        "Box3Mob.spawn(here)": "is not one of",
        "Box3Mob.spawn('m')": "got: undefined",
        "Box3Mob.spawn('m', [1, 2, 3])": "got: [1, 2, 3]",
        "Box3Mob.spawn('m', { x: NaN, y: 1, z: '2' })": "x: NaN",
        "Box3Mob.spawn('m', player.entity)": "A position needs",
        "Box3Mob.on('death', () => {})": "die",
        "Box3Mob.on('die')": "on cannot take",
        "Box3Mob.findPath('m', here, { x: Infinity, y: 1, z: 1 })": "x: Infinity",
        "Box3Mob.smoothPath('m', null)": "smoothPath cannot take",
        "Box3Mob.smoothPath('m', [here, 5])": "got: 5",
        "monster.hp = NaN": "hp needs a number",
        "monster.goTo(null)": "got: null",
        "monster.slow(-1, 2)": "from 0 to 4",
        "monster.slow(0)": "got: undefined",
        "monster.stun('2')": 'got: "2"',
        "monster.knockBack({ x: 1 })": "y: undefined",
        "monster.setTarget()": "setTarget cannot take",
        "monster.setTarget(monster)": "{kind, entity",
        "monster.setTarget(monster.body)": "setTarget cannot take",
    }
    play(
        f"""
        const player = join(20, 16), hits = hitsOn(player), monster = spawn(10, 16), here = {{ x: 5, y: 1, z: 5 }};
        assert.throws(() => Box3Mob.findPath("m", here, here), /while the map is loading/);
        run(2);
        for (const [call, words] of Object.entries({json.dumps(calls)})) {{
          const isClear = ({{ message }}) => message.startsWith("box3mob: ") && message.includes(words);
          assert.throws(() => eval(call), isClear, call);
        }}
        for (const amount of [NaN, undefined, "many", null, 0]) monster.body.hurt(amount);
        for (const y of [-5, 1e8]) assert.equal(Box3Mob.spawn("m", {{ x: -1e8, y, z: 5 }}), null);
        assert(until(() => hits.length > 0, 45));
        assert.deepEqual([monster.hp, engine.entities().length, lines()], [100, 3, []]);
        """
    )


def test_a_missing_mesh_and_unhurtable_players_get_one_line_each():
    play(
        """
        engine.addPlayer({ position: { x: 16, y: 1, z: 16 } });
        const attacks = events("attack");
        for (const x of [10, 12, 20]) spawn(x, 12);
        assert(until(() => attacks.length > 6));
        assert.equal(lines().length, 2);
        assert.match(lines()[0], /no model called mesh.m.vb/);
        assert.match(lines()[1], /player cannot be damaged.*players: true/);
        """,
        meshes={},
    )


def test_pause_stops_monsters_shots_and_timers_until_resume():
    play(
        """
        const player = join(26, 16), hits = hitsOn(player), monster = spawn(8, 16);
        assert(until(() => props().length > 0));
        monster.stun(0.5);
        Box3Mob.pause();
        run(3);
        const places = () => JSON.stringify(engine.entities().map((each) => feet(each).x.toFixed(2)));
        const before = places();
        run(40);
        assert.deepEqual([places(), hits.length, monster.state], [before, 0, "stunned"]);
        Box3Mob.resume();
        assert(until(() => hits.some(({ damageType }) => damageType === "melee")) && hits[0].damageType === "ranged");
        """,
        {"ranged": True},
        variants=EVERY_TIMING,
    )


def test_random_meddling_by_the_map_breaks_nothing_and_leaves_nothing():
    play(
        """
        let seed = 17;
        const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
        const pick = (list) => list[below(list.length)];
        const place = () => ({ x: 3 + below(26), y: 1 + below(3), z: 3 + below(26) });
        fill([0, 1, 0], [30, 9, 30]);
        fill([1, 1, 1], [29, 9, 29], "air");
        fill([12, 1, 12], [14, 2, 20]);
        const players = [join(8, 8), join(22, 22)], made = [], quota = world.entityQuota();
        const deaths = record(world.onDie), died = events("die"), removed = events("remove");
        const deeds = [
          (monster, half) => half.hurt(below(60), { attacker: pick(players).entity }),
          (monster, half) => half.hurt(-20),
          (monster, half) => half.velocity.set(below(3) - 1, 0.4, below(3) - 1),
          (monster) => monster.entity.position.copy(place()),
          (monster, half) => below(4) || half.destroy(),
          (monster) => monster.goTo(place()),
          (monster) => monster.setTarget(pick([null, players[0].entity])),
          (monster) => monster.setTarget(Box3Mob.list().find((other) => other !== monster)?.body ?? null),
          (monster) => monster.stun(below(3) / 4),
          (monster) => monster.slow(below(4), 1),
          (monster) => monster.knockBack({ x: below(40) - 20, y: below(8), z: 0 }),
          (monster) => monster.inspect(),
          () => (below(9) ? Box3Mob.resume() : Box3Mob.pause()),
          () => pick(players).move(below(3) - 1, below(3) - 1),
        ];
        const meddle = (monster = pick(made.slice(-12))) => pick(deeds)(monster, pick([monster.entity, monster.body]));
        const tokens = ["spawn", "target", "damage", "attack", "hurt", "die", "remove", "reset", "arrive", "phase"].map(
          (name) => Box3Mob.on(name, ({ monster }) => below(4) || meddle(monster)),
        );
        for (let round = 0; round < 300; round++) {
          inPass(pick(["before", "after"]), () => {
            if (Box3Mob.list().length < 8) made.push(Box3Mob.spawn(pick(["m", "archer", "boss"]), place()));
            meddle();
          });
          assert.equal(Box3Mob.stats().monsters, Box3Mob.list().length);
        }
        for (const token of tokens) token.cancel();
        run(3);
        for (const monster of Box3Mob.list()) assert(apart(feet(monster), feet(monster.entity)) < 3);
        Box3Mob.clear();
        run(3);
        const monsterDeaths = deaths.filter(({ entity }) => !entity.isPlayer).length;
        assert(died.length > 0 && monsterDeaths === died.length, `${died.length} died, ${monsterDeaths} onDie`);
        assert.deepEqual([died.length + removed.length, world.entityQuota(), lines()], [made.length, quota, []]);
        """,
        {"lunge": True, "alert": 8, "wander": 5, "health": 50, "animation": {"walk": ["a", "b"], "die": ["d"]}},
        others={
            "archer": {"ranged": {"keep_away": 4, "knockback": 5}, "must_see": True, "health": 50},
            "boss": {"blast": True, "leash": 12, "health": 50, "phases": [{"below": 50, "mesh": "a"}]},
        },
        variants=EVERY_TIMING,
    )


def test_while_the_map_loads_spawn_finds_room_anywhere_or_gives_null():
    """Until the first tick the engine says that every map is 32 blocks a side."""
    play(
        """
        const [open, buried, walledIn] = [spawn(45, 55), spawn(50.5, 45), spawn(56, 45)];
        assert(walledIn === null && buried.position.x < 50 && apart(open.position, { x: 45, y: 1, z: 55 }) === 0);
        const hits = hitsOn(join(40, 50));
        assert(until(() => new Set(hits.map(({ attacker }) => attacker)).size === 2, 80));
        """,
        terrain=Terrain.flat((64, 32, 64)).fill((50, 1, 38), (62, 9, 52)),
    )
