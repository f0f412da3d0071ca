"""What a monster with `must_see` can know, and the doors that a monster opens."""

import pytest
from box3mob.terrain import Terrain
from fights import EVERY_TIMING, play

STALKER = {"must_see": True, "memory": 5}


def walled():
    return Terrain.flat().fill((16, 1, 0), (16, 5, 31))


def test_it_searches_the_last_place_the_same_way_wherever_the_player_hides():
    play(
        """
        const [one, other] = [[20, 25], [4, 20]].map(([x, z]) => {
          const { engine, Box3Mob, run, until, feet } = fresh({ editor: variant.editor });
          const player = engine.addPlayer({ position: { x: 22, y: 1, z: 5 } });
          const monster = Box3Mob.spawn("m", { x: 5, y: 1, z: 5 }), trail = [], quarters = new Set();
          run(15);
          player.teleport({ x, y: 1, z });
          assert(until(() => monster.state === "search", 3));
          while (monster.state === "search" && trail.length < 200) {
            const { heading } = monster.inspect(), at = feet(monster);
            trail.push([at.x, at.z, heading]);
            if (apart(at, { x: 22, y: 1, z: 5 }) < 1) quarters.add(Math.round(heading / (Math.PI / 2)) & 3);
            run(1);
          }
          assert.deepEqual([monster.state, monster.target, quarters.size], ["idle", null, 4]);
          return trail;
        });
        assert.deepEqual(one, other);
        """,
        STALKER,
        terrain=Terrain.flat().fill((0, 1, 15), (27, 4, 15)),
    )


def test_it_finds_a_player_who_stops_just_round_a_corner():
    play(
        """
        const player = join(20.5, 13), hits = hitsOn(player), monster = spawn(4, 13);
        run(10);
        player.move(0, 1);
        run(22);
        player.move(0, 0);
        assert.equal(monster.state, "search");
        assert(until(() => hits.length > 0, 130));
        """,
        {**STALKER, "view_angle": 90},
        terrain=Terrain.flat().fill((0, 1, 15), (18, 4, 30)),
        variants=EVERY_TIMING,
    )


def test_it_sees_only_in_front_and_never_an_invisible_player():
    play(
        """
        const monster = spawn(16, 16), player = join(0, 0), hits = hitsOn(player);
        const stand = (degrees) => {
          const radians = (degrees * Math.PI) / 180;
          player.teleport({ x: 16 + 8 * Math.cos(radians), y: 1, z: 16 + 8 * Math.sin(radians) });
          run(12);
          return monster.target !== null;
        };
        assert.deepEqual([180, 50, -50].map(stand), [false, false, false]);
        player.facade.invisible = true;
        assert(!stand(0));
        player.facade.invisible = false;
        assert(stand(40) && until(() => hits.length === 1));
        player.facade.invisible = true;
        assert(until(() => monster.target === null, 100) && hits.length === 1);
        """,
        {**STALKER, "view_angle": 90},
    )


@pytest.mark.parametrize(
    ("noise", "heard", "unheard"), [("run", 11, 13), ("walk", 5, 7), ("crouch", None, 2), ("fight", 11, 13)]
)
def test_hearing_goes_through_walls_and_by_the_gait(noise, heard, unheard):
    play(
        """
        const monster = spawn(15.5, 16), dummy = spawn(29, 29, "dummy"), player = join(29, 2);
        const isHeardAt = (blocks) => {
          for (let tick = 0; tick < 12; tick++) {
            if (tick % 2 === 0) player.teleport({ x: 15.5 + blocks, y: 1, z: 16 });
            if (input.noise === "fight") dummy.entity.hurt(1, { attacker: player.entity });
            else player.move(0, 1, input.noise);
            run(1);
          }
          return monster.target !== null;
        };
        assert(!isHeardAt(input.unheard) && (input.heard === null || isHeardAt(input.heard)));
        """,
        {**STALKER, "hearing": 12},
        others={"dummy": {"speed": 0, "melee": False}},
        terrain=walled(),
        input={"noise": noise, "heard": heard, "unheard": unheard},
        variants=[{}],
    )


OPENER = {"move": {"opens": "door"}}
DOORS = """
const doorAt = (z, half = 0.5, x = 16.5) => {
  fill([16, 1, z], [16, 3, z], "air");
  const bounds = [half, 1.5, 0.5];
  return world.createEntity({ position: [x, 2.5, z + 0.5], bounds, fixed: true, tags: ["door"] });
};
const [opens, shuts, rescues] = ["open", "shut", "stuck"].map(events);
"""


@pytest.mark.parametrize("shape", ["0.5, 16.5", "0.1, 16.1", "0.1, 16.9"], ids=["thick", "near side", "far side"])
def test_it_stops_opens_passes_and_the_door_shuts_behind_it(shape):
    play(
        DOORS
        + f"const door = doorAt(10, {shape});"
        + """
        const hits = hitsOn(join(26, 20)), monster = spawn(6, 20), other = spawn(3, 28, "other");
        assert(until(() => monster.state === "open"));
        run(3);
        const stood = feet(monster);
        run(2);
        assert(door.collides && apart(stood, feet(monster)) < 0.05 && stood.x < 17);
        assert(until(() => !door.collides, 10) && door.meshInvisible);
        assert(until(() => hits.length > 0 && door.collides, 100) && !door.meshInvisible);
        assert(opens.length === 1 && opens[0].door === door && opens[0].monster === monster);
        assert.deepEqual([shuts.length, rescues, feet(other).x < 16], [1, [], true]);
        """,
        OPENER,
        others={"other": {"speed": 1}},
        terrain=walled(),
        variants=EVERY_TIMING,
    )


def test_a_door_never_shuts_on_anybody():
    play(
        DOORS
        + """
        const door = doorAt(10), player = join(26, 10);
        const crowd = Array.from({ length: 12 }, (_, index) => spawn(3 + index, 4 + 2 * index));
        const isInDoor = (one) => Math.abs(feet(one).x - 16.5) < 0.85 && Math.abs(feet(one).z - 10.5) < 0.9;
        const isClear = () => assert(!door.collides || ![player, ...crowd].some(isInDoor));
        assert(until(() => isClear() || crowd.every((monster) => feet(monster).x > 17), 400));
        assert(!door.collides);
        player.teleport({ x: 16.5, y: 1, z: 10.5 });
        run(2);
        Box3Mob.clear();
        run(60);
        assert(!door.collides);
        player.teleport({ x: 20, y: 1, z: 10.5 });
        assert(until(() => door.collides, 5) && rescues.length === 0);
        """,
        OPENER,
        terrain=walled(),
    )


def test_the_map_may_open_a_door_its_own_way_or_keep_it_locked():
    play(
        DOORS
        + """
        const [locked, sliding] = [doorAt(10), doorAt(25)], hits = hitsOn(join(22, 10));
        Box3Mob.on("open", ({ door, cancel }) => {
          cancel();
          if (door === sliding) door.position.y += 3;
        });
        spawn(10, 10);
        assert(until(() => hits.length > 0, 300));
        assert.deepEqual(opens.map(({ door }) => door === locked), [true, false]);
        assert(locked.collides && sliding.collides && !sliding.meshInvisible && shuts.length + rescues.length === 0);
        """,
        OPENER,
        terrain=walled(),
    )


def test_a_player_in_a_cupboard_is_not_safe_and_a_door_without_its_tag_is_a_wall():
    play(
        DOORS
        + """
        const door = doorAt(10), spare = doorAt(28), hits = hitsOn(join(17.5, 10.5));
        fill([17, 1, 9], [18, 4, 11]);
        fill([17, 1, 10], [17, 3, 10], "air");
        door.removeTag("door");
        spawn(10, 10);
        run(80);
        assert(hits.length === 0 && door.collides);
        door.addTag("door");
        assert(until(() => hits.length > 0, 200));
        """,
        OPENER,
        terrain=walled(),
    )


@pytest.mark.parametrize(
    "harm", ["Box3Mob.applyEffects(monster, { poison: { time: 20 } }, player.entity)", "isBurning = true"]
)
def test_neither_poison_nor_a_hit_from_nobody_gives_away_a_hidden_player(harm):
    play(
        """
        const player = join(10, 5), monster = spawn(4, 5);
        let isBurning = false;
        run(5);
        """
        + harm
        + """;
        run(2);
        player.teleport({ x: 25, y: 1, z: 3 });
        for (let second = 0; second < 14; second++, run(16)) if (isBurning) monster.entity.hurt(1);
        assert(monster.hp < 90 && monster.target === null && feet(monster).x < 12);
        """,
        STALKER,
        config={"effects": True},
        terrain=Terrain.flat().fill((16, 1, 0), (16, 5, 26)),
    )


def test_a_door_is_locked_at_once_and_one_that_was_left_open_is_shut_by_a_reset():
    play(
        DOORS
        + """
        const door = doorAt(16), monster = spawn(10, 16.5);
        Box3Mob.on("shut", ({ cancel }) => cancel());
        join(25, 16.5);
        assert(until(() => monster.state === "open"));
        door.removeTag("door");
        run(40);
        assert(opens.length === 0 && feet(monster).x < 16);
        door.addTag("door");
        assert(until(() => shuts.length === 1, 300));
        run(40);
        assert(shuts.length === 1 && !door.collides);
        Box3Mob.reset();
        run(3);
        assert(door.collides && !door.meshInvisible);
        """,
        OPENER,
        terrain=walled(),
    )
