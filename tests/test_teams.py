"""Teams, allies, pets and tempers."""

import pytest
from box3mob.terrain import Terrain
from fights import EVERY_TIMING, STILL, play

PET = {"team": "players", "speed": 8}
FIELD = Terrain.flat((96, 32, 32))
WITH_PET = """
const owner = join(8, 16), pet = Box3Mob.spawn("m", { x: 5, y: 1, z: 16 }, { owner: owner.entity });
const gap = () => apart(feet(pet), feet(owner));
"""


def test_nobody_hunts_hurts_or_turns_on_its_own_team():
    play(
        """
        const guards = [spawn(10, 16), spawn(12, 16), spawn(14, 16, "squire")], hurts = events("hurt");
        run(30);
        guards[0].entity.hurt(1, { attacker: guards[2].entity });
        run(30);
        assert.deepEqual(guards.map(({ target }) => target), [null, null, null]);
        const foe = spawn(20, 16, "foe");
        assert(until(() => foe.state === "dead"));
        assert.deepEqual(hurts.slice(1).filter(({ monster }) => monster !== foe), []);
        """,
        {"targets": ".monster", "blast": {"radius": 8}, "ranged": {"count": 12, "spread": 360}},
        others={"squire": {"targets": ".monster", "team": "m"}, "foe": {**STILL, "health": 300}},
    )


def test_in_a_crowd_each_takes_its_nearest_foe():
    play(
        """
        let seed = 7;
        const next = (most) => 2 + ((seed = (seed * 16807) % 2147483647) % 1000) / 1000 * most;
        const foes = Array.from({ length: 60 }, (_, index) => spawn(next(index % 2 ? 20 : 60), next(27), "foe"));
        const hunters = Array.from({ length: 40 }, () => spawn(next(90), next(27)));
        run(20);
        const side = (a, b, axis) => Math.max(0, Math.abs(a.position[axis] - b.position[axis]) - 0.8);
        for (const hunter of hunters) {
          const gapTo = (foe) => Math.hypot(side(hunter, foe, "x"), side(hunter, foe, "z"));
          const least = Math.min(...foes.map(gapTo));
          if (least > 20) assert.equal(hunter.target, null);
          else near(gapTo(Box3Mob.monsterOf(hunter.target)), least, 0.01);
        }
        """,
        {**STILL, "targets": ".monster", "follow_range": 20},
        others={"foe": STILL},
        terrain=FIELD,
        variants=[{}],
    )


def test_an_ally_hunts_what_hunts_players_and_nothing_else():
    play(
        """
        const player = join(8, 16), ally = spawn(10, 16), hits = events("attack");
        const [sheep, boar, zombie] = [spawn(12, 19, "sheep"), spawn(12, 13, "boar"), spawn(26, 16, "zombie")];
        player.click(ally.entity);
        run(3);
        assert.equal(ally.hp, 100);
        ally.entity.hurt(1, { attacker: player.entity });
        assert(until(() => zombie.state === "dead"));
        run(40);
        assert.deepEqual([ally.target, sheep.hp, boar.hp], [null, 100, 100]);
        boar.entity.hurt(1, { attacker: player.entity });
        assert(until(() => boar.hp < 90));
        assert(!hits.some(({ monster, target }) => monster === ally && target.isPlayer));
        """,
        PET,
        others={"sheep": {"temper": "timid"}, "boar": {"temper": "neutral"}, "zombie": {"health": 30}},
        config={"players": {"attack": True, "health": 1000}},
    )


def test_a_pet_follows_and_is_never_in_the_way():
    play(
        WITH_PET
        + """
        const rescues = events("stuck");
        owner.move(1, 0);
        for (let tick = 0; tick < 100; tick++, run(1)) assert(gap() < 8);
        owner.move(0, 0);
        run(20);
        assert(gap() > 1.5 && gap() < 4.5 && pet.state === "idle", `${gap()} ${pet.state}`);
        const { x } = feet(owner);
        owner.move(-1, 0);
        run(30);
        near(x - feet(owner).x, 30 * 0.395, 0.8);
        owner.move(0, 0);
        run(30);
        owner.teleport(feet(pet));
        assert(until(() => gap() > 1.5, 25));
        assert.deepEqual([rescues, pet.owner === owner.entity], [[], true]);
        """,
        PET,
        terrain=Terrain.flat((96, 32, 32)).fill((0, 1, 14), (95, 4, 14)).fill((0, 1, 17), (95, 4, 17)),
        variants=EVERY_TIMING,
    )


def test_a_pet_catches_up_when_far_behind_or_cut_off_and_goes_with_its_owner():
    play(
        WITH_PET
        + """
        const rescues = events("stuck"), gone = events("remove");
        run(10);
        owner.teleport({ x: 80, y: 1, z: 16 });
        assert(until(() => gap() < 4, 12));
        fill([84, 1, 0], [84, 6, 31]);
        owner.teleport({ x: 90, y: 1, z: 16 });
        assert(until(() => feet(pet).x > 85, 120));
        assert.deepEqual(rescues.map(({ reason }) => reason), ["behind", "behind"]);
        owner.leave();
        assert(until(() => gone.length === 1 && pet.state === "removed", 5));
        """,
        PET,
        terrain=FIELD,
    )


def test_a_pet_defends_its_owner_who_earns_the_kill():
    play(
        WITH_PET
        + """
        const deaths = events("die"), bystander = spawn(60, 16, "archer"), archer = spawn(23, 16, "archer");
        assert(until(() => deaths.length === 1));
        const [{ monster, attacker, killer }] = deaths;
        assert(monster === archer && attacker === pet.entity && killer === owner.entity);
        assert(until(() => gap() < 4.5, 60) && bystander.hp === 30);
        bystander.entity.hurt(99);
        pet.entity.hurt(999, { attacker: owner.entity });
        assert(deaths[1].killer === null && deaths[2].killer === owner.entity);
        """,
        PET,
        others={"archer": {"health": 30, "speed": 0, "melee": False, "ranged": True}},
        terrain=FIELD,
    )


def test_a_pet_goes_into_a_safe_zone_with_its_owner():
    play(
        WITH_PET
        + """
        const zombie = spawn(3, 3, "zombie");
        zombie.goTo({ x: 25, y: 1, z: 16 });
        owner.teleport({ x: 27, y: 1, z: 16 });
        run(80);
        assert(gap() < 4.5 && feet(zombie).x < 16);
        """,
        PET,
        others={"zombie": {"targets": ".base"}},
        config={"safe_zones": {"town": {"min": [16, 0, 0], "max": [31, 9, 31]}}},
    )


def test_wrong_spawn_options_are_refused():
    play(
        """
        const at = { x: 5, y: 1, z: 5 }, player = join(9, 9).entity, other = spawn(20, 20).entity;
        assert.throws(() => Box3Mob.spawn("wolf", at, { owner: player }), /team: players/);
        for (const options of [{ owner: other }, { owner: "me" }, { level: 0 }, { level: 1.5 }, { lvl: 2 }, 3])
          assert.throws(() => Box3Mob.spawn("m", at, options), /box3mob: /);
        assert.equal(Box3Mob.list().length, 1);
        """,
        PET,
        others={"wolf": {}},
        variants=[{}],
    )


def test_a_neutral_herd_fights_only_who_hurts_it_even_with_one_blow():
    play(
        """
        const [bully, bystander] = [join(22, 16), join(12, 19)], hits = events("attack");
        const [victim, friend, stranger] = [spawn(10, 16), spawn(8, 16), spawn(10, 12, "stranger")];
        run(40);
        assert.deepEqual([hits, friend.target], [[], null]);
        victim.entity.hurt(999, { attacker: bully.entity });
        assert(until(() => hits.length >= 2, 100));
        assert(hits.every(({ monster, target }) => monster === friend && target === bully.entity));
        assert(until(() => friend.target === null, 140));
        run(30);
        assert.deepEqual([friend.target, stranger.target], [null, null]);
        """,
        {"temper": "neutral", "blast": {"radius": 16}},
        others={"stranger": {"temper": "neutral"}},
    )


def test_a_timid_flock_runs_keeps_away_and_walks_home_when_it_is_safe():
    play(
        """
        const player = join(44, 16), flock = [spawn(48, 16), spawn(50, 18)], hits = events("attack");
        const nearest = () => Math.min(...flock.map((sheep) => apart(feet(sheep), feet(player))));
        run(20);
        assert.deepEqual(flock.map(({ state }) => state), ["idle", "idle"]);
        flock[0].entity.hurt(1, { attacker: player.entity });
        run(30);
        assert(nearest() > 10 && flock[1].state === "retreat", String(nearest()));
        player.move(1, 0, "crouch");
        for (let tick = 0; tick < 70; tick++, run(1)) assert(nearest() > 10);
        player.teleport({ x: 44, y: 1, z: 16 });
        player.move(0, 0);
        for (let tick = 0; tick < 150; tick++, run(1)) assert(nearest() > 10);
        player.leave();
        assert(until(() => feet(flock[0]).x < 49, 300) && hits.length === 0);
        """,
        {"temper": "timid"},
        terrain=FIELD,
    )


@pytest.mark.parametrize("settings", [{}, {"skills": {"mend": {"type": "heal"}}}], ids=["sheep", "healer"])
def test_one_with_no_attack_runs_from_who_hurts_it_and_does_not_come_back(settings):
    play(
        """
        const player = join(40, 16), sheep = spawn(44, 16), gap = () => apart(feet(sheep), feet(player));
        run(20);
        sheep.entity.hurt(1, { attacker: player.entity });
        run(40);
        for (let tick = 0; tick < 200; tick++, run(1)) assert(gap() > 10 && sheep.target === null);
        """,
        {"melee": False, **settings},
        terrain=FIELD,
    )


def test_poison_turns_a_neutral_monster_on_the_poisoner_and_on_no_bystander():
    play(
        """
        const [bystander, poisoner] = [join(8, 5), join(25, 25)], monster = spawn(4, 5);
        run(3);
        Box3Mob.applyEffects(monster, { poison: true });
        run(40);
        assert(monster.hp < 100 && monster.target === null);
        Box3Mob.applyEffects(monster, { poison: true }, poisoner.entity);
        assert(until(() => monster.target === poisoner.entity, 20));
        """,
        {"temper": "neutral"},
        config={"effects": True},
    )


def test_a_pet_leaves_a_foe_that_it_cannot_get_at_until_it_can():
    play(
        """
        fill([12, 1, 14], [16, 5, 18], "glass");
        fill([13, 1, 15], [15, 4, 17], "air");
        const foe = spawn(14.5, 16.5, "foe");
        """
        + WITH_PET
        + """
        run(50);
        owner.teleport({ x: 8, y: 1, z: 24 });
        run(50);
        for (let tick = 0; tick < 100; tick++, run(1)) assert(gap() < 4.5);
        fill([12, 1, 14], [16, 5, 18], "air");
        assert(until(() => foe.hp < 100, 60));
        """,
        PET,
        others={"foe": {"speed": 0}},
    )


def test_a_pet_that_is_shut_in_comes_to_an_owner_who_is_under_attack():
    play(
        """
        fill([3, 1, 14], [6, 5, 17], "glass");
        fill([4, 1, 15], [5, 3, 16], "air");
        """
        + WITH_PET
        + """
        const foe = spawn(12, 16, "foe");
        assert(until(() => foe.hp < 100, 130));
        """,
        PET,
        others={"foe": {}},
    )


@pytest.mark.parametrize("shield", ["m", "loot"])
def test_a_click_passes_through_an_ally_or_a_drop_but_not_a_wall(shield):
    play(
        """
        const player = join(10, 16.5), foe = spawn(14.5, 16.5, "foe"), shield = spawn(11.8, 16.5, input.shield);
        run(3);
        if (shield.kind === "loot") shield.hp = 0;
        run(60);
        assert(Box3Mob.monsterOf(player.click(foe.entity).hitEntity) !== foe);
        run(12);
        assert.equal(foe.hp, 80);
        fill([13, 1, 16], [13, 3, 16]);
        run(3);
        player.click(foe.entity);
        run(3);
        assert.equal(foe.hp, 80);
        """,
        {**STILL, "team": "players"},
        others={"foe": STILL, "loot": {**STILL, "drops": [{"item": "a", "mesh": "m"}]}},
        config={"players": {"attack": {"damage": 20, "reach": 5}}},
        input={"shield": shield},
    )
