"""Names, levels and drops; and the settings of all that a bestiary has."""

import re

import pytest
from box3mob import InputError, load_config
from box3mob.config import config_from_data
from fights import STILL, play
from harness import script_for

COIN = {"item": "coin", "mesh": "coin", "count": [1, 3], "time": 5}


def test_levels_show_in_the_name_and_raise_health_and_damage():
    play(
        """
        const hits = hitsOn(join(12, 16)), wolf = Box3Mob.spawn("m", { x: 10, y: 1, z: 16 }, { level: 5 });
        assert.deepEqual([wolf.level, wolf.hp, wolf.maxHp, spawn(28, 28).level], [5, 140, 140, 1]);
        assert(until(() => hits.length > 0) && hits[0].damage === 12);
        if (variant.editor === "old") assert(lines().length === 1 && /Arena only/.test(lines()[0]));
        else assert.deepEqual([wolf.entity.customName, wolf.entity.showEntityName, lines()], ["$& Lv.5", true, []]);
        """,
        {"name": "$& Lv.{level}", "per_level": {"health": 10, "damage": 5}},
    )


def test_spawners_and_waves_give_levels():
    play(
        """
        join(30, 30);
        const born = [];
        Box3Mob.on("spawn", ({ monster }) => monster.kind === "raider" && born.push([monster.level, monster.maxHp]));
        for (let tick = 0; tick < 30; tick++, run(1))
          for (const monster of Box3Mob.list()) if (monster.kind === "raider") monster.remove();
        assert.deepEqual([...new Set(Box3Mob.list().map(({ level }) => level))].sort(), [2, 3, 4]);
        assert.deepEqual(born, [[3, 120], [5, 210]]);
        """,
        STILL,
        others={"raider": {**STILL, "per_level": {"health": 10}}},
        config={
            "spawners": {"den": {"monster": "m", "at": [8, 1, 8], "cap": 24, "level": [2, 4]}},
            "waves": {
                "raid": {"at": [20, 1, 20], "rounds": [{"raider": 1}] * 2, "pause": 0, "level": 3}
                | {"growth": {"level": 2, "health": 50}}
            },
        },
    )


def test_a_drop_is_seen_picked_up_once_by_the_living_and_not_through_a_wall():
    play(
        """
        const monster = spawn(10.5, 16.5), players = [join(11.5, 16.5), join(20, 16), join(20, 20)];
        const pickups = events("pickup");
        players[0].teleport({ x: 25, y: 1, z: 25 });
        run(2);
        monster.entity.hurt(999);
        run(12);
        const [coin] = props();
        assert(coin.mesh === "mesh/coin.vb" && !coin.meshInvisible && engine.boxOf(coin).lo[1] > 1);
        players[0].entity.hp = 0;
        players[0].teleport({ x: 10.5, y: 1, z: 16.5 });
        fill([11, 1, 15], [11, 4, 17]);
        players[1].teleport({ x: 12.46, y: 1, z: 16.5 });
        run(5);
        assert.equal(pickups.length, 0);
        players[1].teleport({ x: 10.5, y: 1, z: 17.5 });
        players[2].teleport({ x: 10.5, y: 1, z: 15.5 });
        run(5);
        assert(pickups.length === 1 && pickups[0].item === "coin" && pickups[0].player.hp > 0 && props().length === 0);
        """,
        {**STILL, "drops": [COIN]},
    )


def test_a_drop_follows_digging_and_building_and_is_gone_once_the_map_destroys_it():
    play(
        """
        fill([10, 1, 10], [14, 6, 14]);
        const monster = Box3Mob.spawn("m", { x: 12.5, y: 7, z: 12.5 }), pickups = events("pickup");
        run(3);
        monster.hp = 0;
        run(20);
        const [drop] = props(), hover = drop.position.y - 7;
        for (const [top, block, ground] of [[6, "air", 1], [2, "stone", 3]]) {
          fill([10, 1, 10], [14, top, 14], block);
          run(10);
          near(drop.position.y - hover, ground, 0.01);
        }
        drop.destroy();
        join(12.5, 12.5, 3);
        run(12);
        assert.equal(pickups.length, 0);
        """,
        {"drops": [COIN]},
    )


def test_drops_follow_their_chance_and_count_and_expire():
    play(
        """
        const player = join(16, 16), pickups = events("pickup");
        const kill = (x) => {
          const monster = spawn(x, 16);
          run(1);
          monster.entity.hurt(999);
        };
        for (let count = 0; count < 120; count++) kill(17.1);
        run(12);
        near(pickups.length, 60, 15);
        assert.deepEqual([...new Set(pickups.map(({ count }) => count))].sort(), [1, 2, 3]);
        for (let count = 0; count < 10; count++) kill(5);
        run(60);
        assert(props().length > 0 && until(() => props().length === 0, 22));
        for (let count = 0; count < 10; count++) kill(5);
        Box3Mob.clear();
        spawn(5, 5).remove();
        run(2);
        assert.equal(props().length, 0);
        """,
        {**STILL, "drops": [{**COIN, "chance": 50}]},
        variants=[{}],
    )


def test_drops_leave_room_in_the_quota_for_monsters():
    play(
        """
        for (let count = 0; count < 8; count++) {
          const monster = spawn(5, 5);
          run(2);
          monster.entity.hurt(999);
          run(14);
        }
        assert(props().length >= 6 && lines().length === 0);
        """,
        {**STILL, "drops": [{"item": "gem"}] * 4},
        quota=12,
    )


FEATURES = {
    "allies": {"team": "players"},
    "tempers": {"temper": "neutral"},
    "fleeing": {"melee": False},
    "senses": {"must_see": True},
    "doors": {"move": {"opens": "door"}},
    "summon": {"skills": {"a": {"type": "summon", "monsters": {"m": 1}}}},
    "heal": {"skills": {"a": {"type": "heal"}}},
    "effects": {"melee": {"effects": {"slow": True}}},
    "stances": {"melee": {"below": 50}, "ranged": True},
    "names": {"name": "a"},
    "levels": {"per_level": {"health": 1}},
    "drops": {"drops": [{"item": "a"}]},
}


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_is_only_in_the_scripts_that_use_it(feature):
    script = script_for({"monsters": {"m": {"mesh": "m", **FEATURES[feature]}}})
    assert set(re.findall(r"// ==== features/(\w+)\.mjs", script)) & set(FEATURES) == {feature}


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ("team: player", "write: players"),
        ("temper: timd", 'Did you mean "timid"'),
        ("hearing: 8", "Add `must_see: true`"),
        ('name: "Lv.{lvl}"', "only {level}"),
        ("drops: [{item: a, count: [3, 1]}]", "[1, 3]"),
        ("drops: [{mesh: a}]", '"item" is missing'),
        ("melee: {effects: {slow: {factor: 50}}}", "below 1"),
        ("melee: {effects: {posion: true}}", 'Did you mean "poison"'),
        ("skills: {a: {damage: 3}}", '"type" is missing'),
        ("skills: {a: {tpye: heal}}", 'Did you mean "type"'),
        ("skills: {a: {type: rangd, damage: 3}}", 'Did you mean "ranged"'),
        ("skills: {a: {type: heal, damage: 3}}", "amount"),
        ("skills: {a: {type: summon}}", "monsters: {pup: 2}"),
        ("skills: {a: {type: summon, monsters: {wolv: 1}}}", 'Did you mean "wolf"'),
        ("skills: {a: {type: ranged, min_range: 20}}", "smaller than `range`"),
        ("skills: {a: {type: blast, above: 60, below: 40}}", "smaller than `below`"),
        ("skills: {melee: {type: blast}}", "another name"),
        ("phases: [{below: 50, skills: {a: {damage: 3}}}]", '"type" is missing'),
        ("phases: [{below: 50, skills: {mend: false}}]", "no skill called mend"),
        ("phases: [{below: 50, skills: {melee: false}}]", "`melee: false`"),
        ("blast: {range: 9}", "`radius`"),
        ("name: 狼 Lv.{等级}", "only {level}"),
        ("name: {level}", "in quotes"),
        ("drops: coin", "[{item: coin}]"),
        ("drops: {item: coin}", "[{item: coin}]"),
        ("drops: [coin]", "item, mesh"),
        ("drops: [{item: a, count: 1-3}]", "such as [2, 5]"),
        ("drops: [{item: a, chance: 50%}]", "number alone: 50"),
        ("melee: {effects: {stun: 2}}", "keys are: time"),
        ("per_level: {speed: 5}", "health, damage"),
        ("effects: {slow: true}", 'inside "melee:"'),
        ("move: {opens: true}", "opens: door"),
        ("level: 5", "spawner"),
        ("owner: player", "`team: players`"),
        ("heal: true", "type: heal"),
        ("summon: {wolf: 1}", "type: summon"),
    ],
)
def test_a_wrong_setting_gets_its_line_and_a_fix(setting, told, tmp_path):
    path = tmp_path / "monsters.yaml"
    path.write_text(f"monsters:\n  wolf:\n    mesh: a\n    {setting}\n", encoding="utf-8")
    with pytest.raises(InputError) as raised:
        load_config(path)
    [problem] = raised.value.problems
    assert problem.line == 4
    assert told in str(problem)


def test_a_slip_of_typing_makes_no_new_team():
    def teams(*names):
        monsters = {f"kind{index}": {"mesh": "m", "team": name} for index, name in enumerate(names)}
        return [monster.team for monster in config_from_data({"monsters": monsters}).monsters.values()]

    assert teams("players。", "ｐｌａｙｅｒｓ", "wild.") == ["players", "players", "wild"]
    with pytest.raises(InputError, match='Did you mean "wild"'):
        teams("wild", "Wild")
