"""Two entities act as one monster for whatever a map's own code does to them."""

import json

import pytest
from box3mob.terrain import Terrain
from fights import BOTH_EDITORS, EVERY_TIMING, play
from harness import script_for

STILL = {"speed": 0, "melee": False}
# A model smaller than its proxy leaves every ray to the proxy; a larger one takes them all.
MODEL_SIZES = [
    {**editor, "meshes": {"mesh/m.vb": {"size": size}}} for editor in BOTH_EDITORS for size in ([6, 8, 6], [24, 40, 24])
]
NO_PROMISE_JOBS = {**MODEL_SIZES[0], "preamble": "const Promise = { resolve: () => ({ then() {} }) };"}

ON_PRESS = "world.onPlayerJoin(({ entity }) => entity.player.onPress(({ raycast }) => { %s }));"
WEAPONS = {
    "click": "world.onClick(({ entity, clicker }) => entity.hasTag('monster') && entity.hurt(25, {attacker: clicker}))",
    "click on the entity": "const { entity } = Box3Mob.list()[0]; entity.onClick(() => entity.hurt(25));",
    "click that writes hp": "world.onClick(({ entity }) => { if (entity.enableDamage) entity.hp -= 25; });",
    "press": ON_PRESS % "if (raycast.hitEntity.tags().includes('monster')) raycast.hitEntity.hurt(25);",
    "ray": ON_PRESS
    % """const { hitEntity } = world.raycast(raycast.origin, raycast.direction, { ignoreSelector: "player" });
         if (hitEntity === Box3Mob.list()[0].entity) hitEntity.hurt(25);""",
    "bullet": ON_PRESS
    % """const bullet = world.createEntity({ position: [8, 2, 10.5], bounds: [0.1, 0.1, 0.1], velocity: [0.8, 0, 0],
           gravity: false, mass: 0.1 });
         bullet.onEntityContact(({ other }) => {
           if (!bullet.destroyed && other.hasTag("monster")) other.hurt(25);
           bullet.destroy();
         });""",
    "area over all": ON_PRESS % "for (const each of world.querySelectorAll('*')) if (!each.isPlayer) each.hurt(25);",
    "area over a box": ON_PRESS
    % "for (const each of world.searchBox({ lo: {x: 9, y: 0, z: 9}, hi: {x: 12, y: 4, z: 12} })) each.hurt(25);",
}


@pytest.mark.parametrize("weapon", WEAPONS)
def test_each_weapon_hits_once_and_earns_one_reward(weapon):
    play(
        """
        const quota = world.entityQuota();
        const monster = spawn(10.5, 10.5);
        const player = join(6.5, 10.5);
        const deaths = record(world.onDie), died = events("die"), hurts = events("hurt");
        mapCode(input.weapon);
        run(4);
        for (const left of [75, 50, 25, 0]) {
          player.click({ x: 10.5, y: 2.2, z: 10.5 });
          run(8);
          assert.equal(monster.hp, left);
        }
        assert(deaths.length === 1 && deaths[0].entity === monster.entity && monster.entity.hasTag("monster"));
        assert.deepEqual([died.length, hurts.length, monster.state, Box3Mob.list().length], [1, 4, "dead", 0]);
        run(47 - 8);
        assert.deepEqual([engine.entities().length, world.entityQuota(), lines()], [1, quota, []]);
        """,
        STILL,
        variants=[*MODEL_SIZES, NO_PROMISE_JOBS],
        input={"weapon": WEAPONS[weapon]},
    )


def test_two_hits_in_a_tick_count_twice_and_one_bar_shows():
    play("""
        const monster = spawn(10, 10), player = join(20, 20), deaths = record(world.onDie), died = events("die");
        run(2);
        const damage = record(world.onTakeDamage);
        inPass("after", () => {
          monster.body.hurt(10);
          monster.entity.hurt(10);
          monster.body.hp -= 5;
          monster.entity.hp -= 5;
          monster.body.hurt(-10);
          assert.deepEqual([monster.hp, monster.body.hp], [80, 80]);
        });
        run(2);
        assert(damage.length === 3 && damage.every(({ entity }) => entity === monster.entity));
        assert.deepEqual([monster.entity.showHealthBar, monster.body.showHealthBar], [true, false]);
        monster.body.addTag("burning");
        assert(monster.entity.hasTag("burning") && Box3Mob.monsterOf(monster.body) === monster);
        assert.equal(Box3Mob.monsterOf(player.entity), null);
        inPass("after", () => {
          const options = { attacker: player.entity, damageType: "axe" };
          for (let third = 0; third < 3; third++) monster.body.hurt(26.6666, options);
          assert(monster.body.hp <= 0 && monster.body.hasTag("monster"));
        });
        run(3);
        for (const [death, ...more] of [deaths, died]) {
          assert(death.attacker === player.entity && death.damageType === "axe" && more.length === 0);
        }
    """)


def test_a_monster_killed_while_the_map_loads_or_as_it_spawns_still_dies_once():
    play(
        """
        const deaths = record(world.onDie), died = events("die");
        const wounded = spawn(5, 5);
        wounded.body.hurt(30);
        spawn(10, 10).entity.hurt(500);
        run(5);
        inPass("after", () => spawn(15, 15).body.hurt(100));
        run(5);
        assert.deepEqual([wounded.hp, deaths.length, died.length, Box3Mob.stats().monsters], [70, 2, 2, 1]);
        """,
        variants=EVERY_TIMING,
    )


def test_health_that_the_map_sets_is_kept_and_a_new_maximum_is_no_wound():
    play("""
        const monster = spawn(10, 10), hurts = events("hurt"), died = events("die");
        monster.entity.maxHp = monster.entity.hp = 40.2;
        run(3);
        near(monster.body.hp, 40.2, 0.01);
        assert.equal(hurts.length, 0);
        const secondLife = Box3Mob.on("hurt", () => { monster.hp = 30; secondLife.cancel(); });
        inPass("after", () => monster.body.hurt(99));
        run(2);
        inPass("after", () => { monster.body.hp -= 10; });
        run(2);
        assert.deepEqual([monster.hp, monster.body.enableDamage, died.length], [20, true, 0]);
        inPass("after", () => { monster.entity.hp = 0; monster.entity.destroy(); });
        const other = spawn(10, 10), removed = events("remove");
        Box3Mob.on("hurt", ({ monster }) => monster.remove());
        inPass("after", () => other.entity.hurt(100, { damageType: "axe" }));
        assert.deepEqual([died.map(({ damageType }) => damageType), removed.length], [["", "axe"], 0]);
    """)


def test_a_teleport_of_either_entity_moves_the_monster_however_it_is_written():
    play(
        """
        join(29, 29);
        const post = world.createEntity({ position: [4.5, 2, 20.5], collides: false, gravity: false });
        const writes = [
          (entity) => entity.position.set(4.5, 2, 20.5),
          (entity) => { entity.position = { x: 4.5, y: 2, z: 20.5 }; },
          (entity) => { entity.position = post.position.clone(); },
        ];
        for (const order of ["before", "after"]) for (const half of ["entity", "body"]) for (const write of writes) {
          const monster = spawn(4, 4);
          run(7);
          inPass(order, () => write(monster[half]));
          run(3);
          const what = `${order} ${half} ${write}`;
          assert(apart(feet(monster), { x: 4.5, y: 1, z: 20.5 }) < 2, what);
          run(10);
          assert(feet(monster).x > 6 && apart(feet(monster), feet(monster.entity)) < 0.4, what);
          monster.remove();
        }
        const monster = spawn(4, 4);
        run(5);
        inPass("before", () => { monster.entity.position = post.position; });
        run(10);
        assert(feet(monster).z > 20 && apart(post.position, { x: 4.5, y: 2, z: 20.5 }) === 0);
        inPass("after", () => { monster.entity.position.x = NaN; });
        run(4);
        assert(apart(feet(monster), feet(monster.entity)) < 0.4);
        assert.deepEqual(lines(), []);
        """,
        variants=EVERY_TIMING,
    )


def test_a_knock_back_on_either_entity_throws_it_and_a_wall_stops_both():
    play(
        """
        join(29, 10.5);
        fill([2, 1, 0], [2, 5, 30]);
        const writes = [
          (monster) => monster.entity.velocity.set(-0.7, 0.3, 0),
          (monster) => monster.body.velocity.set(-0.7, 0.3, 0),
          (monster) => { monster.entity.velocity = [-0.7, 0.3, 0]; },
          (monster) => { monster.body.velocity = [-0.7, 0.3, 0]; },
          (monster) => monster.knockBack({ x: -11, y: 5, z: 0 }),
        ];
        for (const order of ["before", "after"]) for (const write of writes) for (const start of [12, 3.6]) {
          const monster = spawn(start, 10.5);
          run(5);
          inPass(order, () => write(monster));
          const from = feet(monster).x;
          let least = from;
          until(() => { least = Math.min(least, feet(monster).x); }, 10);
          const what = `${order} ${write} from ${from} to ${least}`;
          assert(least < Math.max(from - 2, 3.5) && least > 3.3, what);
          run(12);
          assert(feet(monster).x > least + 2 && apart(feet(monster), feet(monster.entity)) < 0.4, what);
          monster.remove();
        }
        assert.deepEqual(lines(), []);
        """,
        variants=EVERY_TIMING,
    )


def test_what_a_handler_of_the_script_writes_is_respected_too():
    play("""
        join(16, 10);
        for (const [name, write] of [
          ["attack", ({ monster }) => monster.entity.position.set(4, 2, 10)],
          ["attack", ({ monster }) => monster.entity.velocity.set(-1, 0.3, 0)],
          ["target", ({ monster }) => monster.entity.position.set(4, 2, 10)],
          ["target", ({ monster }) => monster.knockBack({ x: -15, y: 4, z: 0 })],
        ]) {
          const token = Box3Mob.on(name, (event) => { token.cancel(); write(event); });
          const monster = spawn(13.5, 10);
          assert(until(() => feet(monster).x < 11.5, 40), `${name} ${write}`);
          monster.remove();
        }
    """)


def test_skipped_ticks_are_never_taken_for_a_write():
    """A false teleport or throw would stop the monster for a moment."""
    play(
        """
        for (let x = 6; x < 26; x += 5) fill([x, 1, 0], [x, 1, 30]);
        const monster = spawn(2.5, 4.5);
        let stops = 0;
        monster.body.position.set = () => stops++;
        monster.goTo({ x: 28.5, y: 1, z: 25.5 });
        assert(until(() => feet(monster).x > 27, 260));
        assert.equal(stops, 0);
        """,
        {"hitbox": [0.7, 1.2, 0.7]},
        variants=[*EVERY_TIMING, {"lateWrites": 2}, {"lateWrites": 5}],
    )


def test_fast_clicking_with_knock_back_does_not_hold_it_off():
    play(
        """
        const player = join(20, 10.5), monster = spawn(14, 10.5), hits = hitsOn(player);
        mapCode("world.onClick(({ entity }) => { entity.hurt(0.1); entity.velocity.set(-0.6, 0.3, 0); });");
        let highest = 0;
        until(() => {
          if (engine.tick % 2 === 0 && feet(monster).x > 15) player.click(monster.entity);
          highest = Math.max(highest, feet(monster).y);
        }, 160);
        assert(monster.hp < 97 && hits.length >= 3 && highest < 3, `${hits.length} hits, ${highest} high`);
        """,
        variants=MODEL_SIZES,
    )


def test_a_corpse_is_not_sent_flying_by_the_last_blow():
    play("""
        const monster = spawn(10, 10);
        run(3);
        inPass("after", () => { monster.entity.hurt(100); monster.entity.velocity.set(0.5, 0.3, 0); });
        run(7);
        assert(apart(feet(monster.entity), { x: 10, y: 1, z: 10 }) < 0.7);
    """)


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
