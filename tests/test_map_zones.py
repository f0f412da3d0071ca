"""The map's zones and collision filters apply to a monster by its tags and its name."""

import pytest
from fights import EVERY_TIMING, STILL, play

ZONE = """
const zoneOf = (selector, more) => world.addZone({ selector, bounds: { lo: [12, 0, 0], hi: [16, 9, 31] }, ...more });
"""


@pytest.mark.parametrize("selector", [".monster", ".box3mob-proxy", ".monster,.box3mob-proxy", "*"])
def test_a_lava_zone_burns_it_once_on_its_way_through(selector):
    play(
        ZONE
        + """
        const lava = zoneOf(input.selector), monster = spawn(8, 10), left = record(lava.onLeave);
        lava.onEnter(({ entity }) => entity.hasTag("monster") && entity.hurt(30));
        monster.goTo({ x: 22, y: 1, z: 10 });
        assert(until(() => feet(monster).x > 21));
        assert.deepEqual([monster.hp, left.map(({ entity }) => Box3Mob.monsterOf(entity) === monster)], [70, [true]]);
        """,
        input={"selector": selector},
        variants=EVERY_TIMING,
    )


def test_a_zone_follows_the_tags_and_the_name_that_the_map_gives_either_entity():
    play(
        ZONE
        + """
        const zones = [".wet", ".monster", "#boss"].map((selector) => zoneOf(selector));
        const counts = () => { run(3); return zones.map((zone) => zone.entities().length); };
        for (const half of ["entity", "body"]) {
          const monster = spawn(14, 10);
          assert.deepEqual(counts(), [0, 1, 0]);
          monster[half].addTag("wet");
          monster[half].removeTag("monster");
          monster[half].id = "boss";
          assert.deepEqual(counts(), [1, 0, 1]);
          for (const selector of [".wet", "#boss"]) {
            const [found, ...more] = world.querySelectorAll(selector);
            assert(found === monster.entity && more.length === 0);
          }
          monster.remove();
        }
        """
    )


def test_the_force_of_a_zone_lifts_only_those_that_it_names():
    play(
        ZONE
        + """
        zoneOf(".light", { force: [0, 0.2, 0], massScale: 1 });
        const [light, heavy] = [spawn(14, 10, "light"), spawn(14, 20)];
        assert(until(() => feet(light).y > 4 && feet(light.entity).y > 4, 30));
        near(feet(heavy).y, 1, 0.01);
        """,
        others={"light": {"tags": ["light"]}},
    )


def test_a_collision_filter_lets_through_only_what_it_names_even_after_a_write_to_collides():
    play(
        """
        world.addCollisionFilter(".ghost", ".ball");
        const passes = (monster) => {
          const { x, z } = feet(monster), flight = { velocity: [0.5, 0, 0], gravity: false, mass: 0.1, tags: ["ball"] };
          const ball = world.createEntity({ position: [x - 3, 2, z], bounds: [0.2, 0.2, 0.2], ...flight });
          const touches = record((handler) => ball.onEntityContact(handler));
          run(15);
          return touches.length === 0 && ball.position.x > x + 2;
        };
        const [ghost, plain] = [spawn(10, 10, "ghost"), spawn(10, 20)];
        assert.deepEqual([passes(ghost), passes(plain)], [true, false]);
        const ball = world.createEntity({ position: [10, 8, 10], bounds: [0.2, 0.2, 0.2], tags: ["ball"] });
        ghost.body.collides = false;
        run(30);
        near(feet(ball).y, 1, 0.01);
        assert(apart(feet(ghost), { x: 10, y: 1, z: 10 }) < 0.05 && apart(feet(ghost), feet(ball)) < 0.05);
        """,
        STILL,
        others={"ghost": {**STILL, "tags": ["ghost"]}},
    )


def test_a_placed_model_keeps_its_tags_for_zones_and_is_hunted_as_one():
    play(
        ZONE
        + """
        const zone = zoneOf(".guard"), targets = events("target");
        run(5);
        const [guard] = Box3Mob.list();
        spawn(20, 10, "hunter");
        assert(until(() => guard.hp < 100));
        assert(zone.entities().length === 1 && targets.length === 1 && targets[0].target === guard.entity);
        """,
        STILL,
        others={"hunter": {"targets": ".guard"}},
        config={"spawners": {"post": {"monster": "m", "at": "guard", "become": True}}},
        entities=[{"mesh": "mesh/m.vb", "meshScale": [0.0625] * 3, "position": [14, 2, 10], "tags": ["guard"]}],
    )


def test_a_collision_filter_follows_a_name_that_the_map_gives_later():
    play(
        """
        world.addCollisionFilter("#boss", ".ball");
        const monster = spawn(10, 10);
        const afloat = { bounds: [0.2, 0.2, 0.2], gravity: false };
        const ball = world.createEntity({ position: [7, 2, 10], ...afloat, tags: ["ball"] });
        const touches = record((handler) => ball.onEntityContact(handler));
        run(5);
        inPass("after", () => { monster.entity.id = "boss"; });
        run(3);
        ball.velocity.x = 0.5;
        run(15);
        assert.equal(touches.length, 0);
        """,
        STILL,
    )
