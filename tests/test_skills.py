"""Skills, and the effects that attacks leave."""

import pytest
from fights import EVERY_TIMING, STILL, play
from harness import script_for

CASTER = {"speed": 0, "melee": False}
SETTINGS = """
const settingsOf = ({ facade }) => {
  const numbers = Object.entries(facade).filter(([, value]) => ["number", "boolean"].includes(typeof value));
  return JSON.stringify([numbers, facade.color.r, facade.color.g, facade.color.b]);
};
const paceOf = (player) => {
  player.teleport({ x: 2, y: 1, z: 28 });
  player.move(1, 0);
  run(4);
  const { x } = feet(player), { tick } = engine;
  run(4);
  player.move(0, 0);
  return (feet(player).x - x) / (engine.tick - tick) / 0.395;
};
"""


def test_each_skill_has_its_own_cooldown_conditions_motion_and_sound():
    play(
        """
        const player = join(22, 16), monster = spawn(10, 16), casts = events("skill"), hits = events("attack");
        const times = (name) => casts.filter(({ skill }) => skill === name).map(({ at }) => at);
        run(160);
        for (const [name, ticks] of [["dart", 31], ["rock", 78]]) near(times(name)[1] - times(name)[0], ticks, 8);
        assert.deepEqual([times("rage"), times("snipe")], [[], []]);
        assert.deepEqual([...new Set(hits.map(({ skill, damage }) => skill + damage))].sort(), ["dart1", "rock7"]);
        const count = (wanted) => engine.effects.filter(({ name }) => name === wanted).length;
        assert.deepEqual([count("audio/rock.mp3"), count("throw")], [times("rock").length, times("rock").length]);
        monster.hp = 50;
        player.teleport({ x: 25, y: 1, z: 16 });
        casts.length = 0;
        run(100);
        assert(times("rage").length > 0 && times("snipe").length > 0 && times("dart").length === 0);
        """,
        {
            **CASTER,
            "skills": {
                "dart": {"type": "ranged", "damage": 1, "above": 50},
                "rock": {"type": "ranged", "damage": 7, "arc": 3, "cooldown": 5, "sound": "rock", "motion": "throw"},
                "rage": {"type": "ranged", "below": 50},
                "snipe": {"type": "ranged", "min_range": 13},
            },
        },
        variants=[{}],
    )


def test_a_skill_plays_out_as_its_short_form_does():
    forms = {"blast": {"radius": 2}, "melee": {"damage": 3}, "lunge": {"after": 1}, "ranged": {"keep_away": 2}}
    skills = {name: {"type": name, **settings} for name, settings in forms.items()}
    short, long = ({"monsters": {"m": {"mesh": "m", **it}}} for it in (forms, {"melee": False, "skills": skills}))
    assert script_for(short) == script_for(long)


def test_a_fan_covers_its_spread():
    play(
        """
        const at = (radians) => join(6 + 12 * Math.cos(radians), 16 + 12 * Math.sin(radians));
        const players = [0, 20, -20, 40, -40, 10, 60].map((degrees) => at((degrees * Math.PI) / 180));
        const hits = players.map(hitsOn), monster = spawn(6, 16);
        monster.setTarget(players[0].entity);
        run(40);
        assert.deepEqual(hits.map(({ length }) => length), [1, 1, 1, 1, 1, 0, 0]);
        """,
        {**CASTER, "ranged": {"count": 5, "spread": 80, "cooldown": 9}},
    )


def test_a_blast_at_the_target_is_marked_and_stays_where_it_was_marked():
    play(
        """
        const [dodger, friend] = [join(24, 16), join(24, 18)], hits = [dodger, friend].map(hitsOn);
        const monster = spawn(3, 16);
        monster.setTarget(dodger.entity);
        assert(until(() => props().length === 12));
        for (const mark of props()) near(Math.hypot(mark.position.x - 24, mark.position.z - 16), 3, 0.05);
        dodger.move(0, -1);
        run(20);
        assert.deepEqual([hits[0].length, hits[1].length, props().length], [0, 1, 0]);
        dodger.move(0, 0);
        assert(until(() => hits[0].length === 1, 120) && apart(feet(monster), feet(dodger)) > 7);
        """,
        {"melee": False, "skills": {"frost": {"type": "blast", "at": "target", "range": 12}}},
        variants=EVERY_TIMING,
    )


def test_summons_keep_to_their_cap_share_team_and_level_drop_nothing_and_go_with_their_caller():
    play(
        """
        const player = join(22, 16), boss = Box3Mob.spawn("m", { x: 10, y: 1, z: 16 }, { level: 3 });
        const pups = () => Box3Mob.list().filter(({ summoner }) => summoner === boss);
        run(120);
        assert.deepEqual([pups().length, Box3Mob.list().length], [3, 4]);
        assert(pups().every(({ level, team, target }) => level === 3 && team === "m" && target === player.entity));
        pups()[0].entity.hurt(999, { attacker: player.entity });
        run(2);
        assert(props().length === 0 && until(() => pups().length === 3, 50));
        boss.entity.hurt(999);
        run(2);
        assert.deepEqual([Box3Mob.list().length, props().length], [0, 1]);
        """,
        {
            "drops": [{"item": "a"}],
            "skills": {"howl": {"type": "summon", "monsters": {"m": 2}, "cap": 3, "cooldown": 1}},
        }
        | {"melee": False},
    )


def test_a_heal_mends_only_the_wounded_of_its_team_nearby_with_or_without_a_fight():
    play(
        """
        const healer = spawn(10, 16), casts = events("skill");
        const others = [spawn(13, 16, "friend"), spawn(10, 19, "friend"), spawn(25, 16, "friend"), spawn(8, 16, "foe")];
        run(30);
        assert.equal(casts.length, 0);
        [healer.hp, others[0].hp, others[1].hp, others[2].hp, others[3].hp] = [50, 50, 90, 50, 50];
        run(40);
        assert.deepEqual([healer, ...others].map(({ hp }) => hp), [80, 80, 100, 50, 50]);
        const hits = hitsOn(join(10, 14.5));
        assert(until(() => healer.hp === 100 && hits.length > 2, 80));
        """,
        {"speed": 0, "skills": {"mend": {"type": "heal", "amount": 30, "cooldown": 4}}},
        others={"friend": {**STILL, "team": "m"}, "foe": STILL},
    )


def test_phases_change_add_and_remove_skills_and_cooldowns_run_on():
    play(
        """
        join(22, 16);
        const boss = spawn(10, 16), hits = events("attack");
        const dealt = () => [...new Set(hits.splice(0).map(({ skill, damage }) => skill + damage))].sort();
        run(70);
        assert.deepEqual(dealt(), ["dart1", "nova9", "rock7"]);
        boss.entity.hurt(60);
        run(25);
        dealt();
        run(80);
        assert.deepEqual(dealt(), ["dart2", "frost20"]);
        """,
        {
            **CASTER,
            "skills": {
                "dart": {"type": "ranged", "damage": 1},
                "rock": {"type": "ranged", "damage": 7},
                "nova": {"type": "blast", "radius": 16, "damage": 9, "cooldown": 60},
            },
            "phases": [
                {
                    "below": 50,
                    "skills": {
                        "dart": {"damage": 2},
                        "rock": False,
                        "frost": {"type": "blast", "at": "target", "cooldown": 3},
                    },
                }
            ],
        },
    )


@pytest.mark.parametrize("attack", ["melee", "ranged", "blast"])
def test_any_attack_slows_and_poisons_players_and_monsters_visibly(attack):
    play(
        SETTINGS
        + """
        const player = join(11.5, 16), before = settingsOf(player), hits = hitsOn(player), monster = spawn(10, 16);
        assert(until(() => hits.length === 1));
        assert.deepEqual([...Box3Mob.effectsOn(player.entity)], ["poison", "slow"]);
        assert(player.facade.color.r < 0.5);
        near(paceOf(player), 0.5, 0.03);
        run(60);
        assert.deepEqual(hits.slice(1).map((hit) => hit.damageType + hit.damage), ["poison2", "poison2", "poison2"]);
        assert.equal(settingsOf(player), before);
        monster.remove();
        const victim = spawn(11.5, 16, "victim");
        spawn(10, 16).setTarget(victim.entity);
        assert(until(() => victim.hp < 100) && victim.entity.meshColor.r < 0.5);
        run(60);
        assert.deepEqual([victim.hp, victim.entity.meshColor.r], [93, 1]);
        """,
        {**CASTER, attack: {"damage": 1, "cooldown": 60, "effects": {"slow": True, "poison": {"time": 3}}}},
        others={"victim": STILL},
    )


def test_the_strongest_holds_and_a_weaker_one_takes_over():
    play(
        SETTINGS
        + """
        const player = join(2, 28), monster = spawn(2, 5), hits = hitsOn(player);
        run(3);
        monster.goTo({ x: 30, y: 1, z: 5 });
        for (const victim of [player.entity, monster]) {
          Box3Mob.applyEffects(victim, { slow: { factor: 0.25, time: 1 }, poison: { damage: 5, time: 1 } });
          Box3Mob.applyEffects(victim, { slow: { factor: 0.75, time: 3 }, poison: { damage: 1, time: 3 } });
        }
        const speed = () => monster.body.velocity.x / 0.32;
        near(paceOf(player), 0.25, 0.03);
        near(speed(), 0.25, 0.03);
        run(10);
        near(paceOf(player), 0.75, 0.03);
        near(speed(), 0.75, 0.03);
        run(30);
        assert.deepEqual([hits.map(({ damage }) => damage), monster.hp], [[5, 1, 1], 93]);
        for (const wrong of [null, { burn: true }, { slow: { factor: 2 } }, { stun: { tme: 1 } }, { poison: 3 }])
          assert.throws(() => Box3Mob.applyEffects(monster, wrong), /box3mob: /);
        """,
        config={"effects": True},
    )


@pytest.mark.parametrize("ending", ["run(40)", "player.entity.hp = 0", "Box3Mob.clear()", "Box3Mob.reset()"])
def test_a_players_settings_come_back_exactly_with_what_the_map_changed_meanwhile(ending):
    play(
        SETTINGS
        + """
        const [player, twin] = [join(5, 5), join(9, 9)];
        run(3);
        const both = (change) => inPass("after", () => [player, twin].forEach(({ facade }) => change(facade)));
        both((it) => Object.assign(it, { walkSpeed: 0.37, jumpPower: 1.3 }));
        Box3Mob.applyEffects(player.entity, { slow: { factor: 0.3, time: 2 }, stun: { time: 1.5 } });
        run(4);
        both((it) => {
          Object.assign(it, { runSpeed: 0.9, crouchSpeed: 0 }).color.set(0.2, 0.7, 1);
          it.walkAcceleration *= 2;
        });
        run(2);
        assert(player.facade.runSpeed < 0.01);
        both((it) => (it.doubleJumpPower = 0.5));
        """
        + ending
        + """;
        run(2);
        assert.equal(settingsOf(player), settingsOf(twin));
        """,
        config={"effects": True},
        variants=EVERY_TIMING,
    )


def test_a_speed_that_the_map_saved_during_a_stun_does_not_freeze_the_player_later():
    play(
        """
        const { entity, facade } = join(5, 5);
        run(3);
        Box3Mob.applyEffects(entity, { stun: true });
        run(4);
        const saved = facade.walkSpeed;
        facade.walkSpeed = 1;
        run(40);
        assert.equal(facade.walkSpeed, 1);
        facade.walkSpeed = saved;
        run(2);
        assert.equal(facade.walkSpeed, 0.22);
        """,
        config={"effects": True},
    )


def test_a_stunned_player_neither_moves_nor_strikes_but_a_crowd_cannot_keep_anybody_stunned():
    play(
        """
        const player = join(16, 16), crowd = [13, 14, 15, 17, 18, 19].map((x) => spawn(x, 14));
        const isStunned = (victim) => Box3Mob.effectsOn(victim.entity).includes("stun");
        assert(until(() => isStunned(player)));
        const at = feet(player);
        player.move(0, 1, "run");
        player.jump();
        player.click(crowd[2].entity);
        run(8);
        assert(apart(at, feet(player)) < 0.05 && crowd.every(({ hp }) => hp === 100));
        player.move(0, 0);
        const dummy = spawn(16, 18, "dummy");
        for (const monster of crowd.slice(3)) monster.setTarget(dummy.entity);
        const shares = [0, 0];
        for (let tick = 0; tick < 200; tick++, run(1)) {
          shares[0] += isStunned(player) / 200;
          shares[1] += (dummy.state === "stunned") / 200;
        }
        assert(shares.every((share) => share > 0.3 && share < 0.6), String(shares));
        """,
        {"melee": {"damage": 0, "cooldown": 0.4, "effects": {"stun": {"time": 2}}}},
        others={"dummy": STILL},
        config={"players": {"attack": True}},
    )


@pytest.mark.parametrize("effect", ["slow", "stun"])
def test_what_the_map_works_out_from_a_changed_setting_is_done_to_the_players_own(effect):
    play(
        SETTINGS
        + """
        const [player, twin] = [join(5, 5), join(9, 9)], saved = new Map();
        run(3);
        const both = (change) => [player, twin].forEach(({ facade }) => change(facade));
        Box3Mob.applyEffects(player.entity, { [input.effect]: { time: 2 } });
        run(1);
        both((it) => {
          saved.set(it, [it.color.clone(), it.flySpeed]);
          it.color.set(1, 0, 0);
          it.flySpeed = 5;
          it.walkSpeed += 0.08;
          it.crouchSpeed += 0.002;
          it.runSpeed *= 1.5;
          it.swimSpeed /= 3;
          it.jumpPower -= 0.1;
        });
        run(4);
        both((it) => it.color.copy(saved.get(it)[0]));
        both((it) => (it.walkSpeed = Math.min(1, it.walkSpeed + 0.05)));
        run(40);
        both((it) => (it.flySpeed = saved.get(it)[1]));
        run(2);
        assert.equal(settingsOf(player), settingsOf(twin));
        """,
        config={"effects": True},
        input={"effect": effect},
        variants=EVERY_TIMING,
    )


def test_of_two_scripts_slows_the_strongest_holds_and_the_settings_come_back():
    play(
        SETTINGS
        + """
        const other = engine.load(script, { name: "other.js" }), player = join(5, 5), before = settingsOf(player);
        run(3);
        Box3Mob.applyEffects(player.entity, { slow: { factor: 0.25, time: 1 } });
        run(2);
        other.applyEffects(player.entity, { slow: { factor: 0.5, time: 3 } });
        near(paceOf(player), 0.25, 0.03);
        run(10);
        near(paceOf(player), 0.5, 0.03);
        run(40);
        assert.equal(settingsOf(player), before);
        """,
        config={"effects": True},
    )


@pytest.mark.parametrize(
    ("near", "far"),
    [({"type": "melee"}, {}), ({"type": "melee"}, {"keep_away": 6}), ({"type": "blast", "cooldown": 2}, {})],
)
def test_it_stands_where_the_attacks_that_its_health_allows_can_hit(near, far):
    play(
        """
        const player = join(20, 16), monster = spawn(4, 16), hits = events("attack");
        for (const [hp, skill] of [[100, "far"], [40, "near"], [100, "far"], [10, "near"]]) {
          monster.hp = hp;
          run(60);
          hits.length = 0;
          run(70);
          assert.deepEqual([...new Set(hits.map((hit) => hit.skill))], [skill]);
        }
        assert.equal(monster.entity.customName, "last");
        """,
        {
            "melee": False,
            "skills": {"near": {**near, "below": 50}, "far": {"type": "ranged", "above": 50, **far}},
            "phases": [{"below": 20, "name": "last"}],
        },
        variants=[{}],
    )


def test_a_named_shot_is_fired_hand_to_hand_too_and_the_plain_one_is_not():
    play(
        """
        join(11.6, 16);
        spawn(10, 16);
        const casts = events("skill"), count = (name) => casts.filter(({ skill }) => skill === name).length;
        run(200);
        assert(count("volley") >= 3 && count("melee") >= 9 && count("ranged") === 0);
        """,
        {"ranged": True, "skills": {"volley": {"type": "ranged", "count": 5, "cooldown": 4}}},
    )
