"""Two entities act as one monster for whatever a map's own code does to them."""

import pytest
from fights import EVERY_TIMING, MODEL_SIZES, STILL, play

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
          monster.body.hp -= 4;
          monster.entity.hp -= 6;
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
