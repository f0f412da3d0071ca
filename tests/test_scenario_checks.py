"""Every check can pass and can fail, on a stand-in script whose behaviour is plain."""

from pathlib import Path

import pytest
import yaml
from box3mob.settings import Config
from box3mob.sim.node import NodeHung
from box3mob.sim.scenario import Observer, Scenario, prepare, run_trials
from box3mob.sim.scenario.checks import Expectation

from tools.fights.draw import GUARANTEES

STAND_IN = Path(__file__).with_name("straight_monster.mjs").read_text(encoding="utf-8")
CONFIG = Config.model_validate({"monsters": {"zombie": {"mesh": "a"}, "bat": {"mesh": "b"}}})
CHASE = {"monsters": [{"at": [2, 1, 5]}], "players": [{"at": [10, 1, 5]}]}
FIRST = "Box3Mob.list()[0]"

WALL = "terrain: {ground: [20, 12], boxes: [{min: [6, 1, 0], max: [6, 4, 11]}]}"
FOUR_SIDES = "monsters: [{at: [6, 1, 5]}, {at: [14, 1, 5]}, {at: [10, 1, 1]}, {at: [10, 1, 9]}]"
SWORD = "players: [{at: [10, 1, 5], fight: {damage: 50}}]"
SAYS_HELLO = "actions: [{time: 1, run: console.log('hello')}]"
DIGS = "actions: [{time: 1, fill: {min: [1, 0, 1], max: [2, 0, 1], block: air}}]"
WHEN_NEAR = f"actions: [{{when: '{FIRST}.body.position.x > 7', run: console.log('near')}}]"
APPEARS_BEHIND = "actions: [{time: 1, teleport: {to: [1, 1, 5]}}]"


def runs(code, time=1):
    return f'actions: [{{time: {time}, run: "{code}"}}]'


def picks_up(item, count):
    return runs(f"Box3Mob.emit('pickup', {{player: world.querySelector('player'), item: '{item}', count: {count}}})")


def heals(to):
    return runs(f"{FIRST}.entity.hp = 1; setTimeout(() => {FIRST}.entity.hp = {to}, 200)")


def fires(tag):
    return runs(f"for (const each of [1, 2]) world.createEntity({{tags: ['box3mob-prop', '{tag}']}})")


def summons(kind):
    return runs(f"Box3Mob.spawn('{kind}', {{x: 2, y: 1, z: 9}}).summoner = {FIRST}")


def sets(first, then=""):
    player = "world.querySelector('player').player"
    return runs(f"Object.assign({player}, {{{first}}}); setTimeout(() => Object.assign({player}, {{{then}}}), 200)")


# The expectation, what is changed in CHASE to pass it, and what is changed to fail it.
CASES = [
    ("hit: {within: 3}", "", WALL),
    ("hit: {within: 3, by: 4}", FOUR_SIDES, ""),
    ("hit: {within: 3, count: 8}", "monsters: [{at: [9, 1, 5]}]", ""),
    ("hit: {within: 3, who: bat}", "monsters: [{at: [2, 1, 5], kind: bat}]", ""),
    ("hit: {after: 3, within: 4}", "", "actions: [{time: 2.5, leave: player1}]"),
    (
        "hit: {within: 3, target: base}",
        "{players: [], entities: [{name: base, tags: [base], at: [9, 1, 5], health: 9}]}",
        "entities: [{name: base, at: [20, 1, 5], health: 9}]",
    ),
    ("arrives: {at: [8, 1, 8], within: 3}", "monsters: [{at: [2, 1, 5], go_to: [8, 1, 8]}]", ""),
    ("passes: {min: [7, 1, 0], max: [9, 1, 9], within: 3}", "", WALL),
    (
        "passes: {min: [7, 1, 0], max: [9, 1, 9], within: 3}",
        "",
        "monsters: [{at: [2, 1, 5]}, {at: [2, 1, 9], time: 2.5}]",
    ),
    ("passes: {min: [7, 1, 4], max: [13, 1, 6], count: 2, within: 0.7}", FOUR_SIDES, "monsters: [{at: [6, 1, 5]}]"),
    ("ring: {gap: 100, within: 3}", FOUR_SIDES, "monsters: [{at: [6, 1, 5]}, {at: [14, 1, 5]}, {at: [10, 1, 1]}]"),
    ("faces: {within: 1}", "monsters: [{at: [14, 1, 9]}]", "monsters: [{at: [14, 1, 5], go_to: [14, 1, 20]}]"),
    ("event: {name: die, reason: hurt, within: 4}", SWORD, ""),
    ("console: {text: hello, within: 2}", SAYS_HELLO, runs("console.log('bye')")),
    ("told: {text: hello, within: 2}", runs("world.say('hello')"), SAYS_HELLO),
    ("pickup: {item: coin, count: 2, target: player1, within: 2}", picks_up("coin", 2), picks_up("gem", 2)),
    ("pickup: {count: 2, within: 2}", picks_up("gem", 2), picks_up("gem", 1)),
    (
        "hit: {damage: 1, within: 3}",
        "",
        runs("const p = world.querySelector('player'), { hurt } = p; p.hurt = (_, o) => hurt(2, o)", 0),
    ),
    ("comes_near: {distance: 1, within: 3}", "", WALL),
    ("gets_away: {distance: 9, within: 3}", "monsters: [{at: [2, 1, 5], go_to: [2, 1, 25]}]", ""),
    ("gains: {health: 50, within: 2}", heals(51), heals(50)),
    ("shots: {count: 2, within: 2}", fires("box3mob-prop"), fires("box3mob-mark")),
    ("summons: {kind: bat, within: 2}", summons("bat"), summons("zombie")),
    ("slowed: {factor: 0.5, within: 2}", sets("walkSpeed: 0.11, walkAcceleration: 0.09"), sets("walkSpeed: 0.11")),
    ("restored: {within: 2}", sets("jumpPower: 0", "jumpPower: 0.96"), sets("jumpPower: 0", "jumpPower: 0.95")),
    ("restored: {within: 2}", sets("jumpPower: 0", "jumpPower: 0.96"), ""),
    ("console: {text: near, within: 3}", WHEN_NEAR, f"{WHEN_NEAR}\n{WALL}"),
    ("blocks_change: {min: [0, 0, 0], max: [3, 0, 3], count: 2, within: 2}", DIGS, DIGS.replace("[2, 0", "[1, 0")),
    ("all_dead: {within: 4}", SWORD, runs(f"{FIRST}.remove()")),
    (
        "heals: {within: 2}",
        runs(f"{FIRST}.entity.hp = 1; setTimeout(() => {FIRST}.entity.hp = 100, 200)"),
        runs(f"{FIRST}.entity.hp = 1"),
    ),
    ("becomes_true: {code: globalThis.coins === 1, within: 2}", runs("globalThis.coins = 1"), ""),
    ("no_hit: {until: 3}", WALL, ""),
    ("no_hit: {until: 3}", WALL, "monsters: []"),
    ("no_hit: {until: 3, inside: {min: [0, 0, 0], max: [9, 9, 9]}}", "monsters: [{at: [15, 1, 5]}]", ""),
    ("no_jump: {until: 2}", "", runs(f"{FIRST}.body.velocity.y = 0.5")),
    ("no_turning_back: {until: 3}", "", APPEARS_BEHIND),
    ("stays_in: {min: [0, 1, 0], max: [5, 1, 9], until: 3}", WALL, ""),
    ("stays_in: {min: [0, 1, 0], max: [5, 1, 9], until: 3}", WALL, "monsters: []"),
    ("stays_out: {min: [9, 1, 9], max: [6, 1, 0]}", WALL, ""),
    ("stands_still: {after: 2, until: 3}", "", "players: [{at: [10, 1, 5], circle: {around: [10, 1, 9], radius: 4}}]"),
    ("apart: {until: 6, widths: 1.4}", FOUR_SIDES, "monsters: [{at: [2, 1, 5], count: 2}]"),
    ("turns_smoothly: {rate: 360, until: 2}", "", APPEARS_BEHIND),
    ("not_pushed: {until: 4}", "", "monsters: [{at: [2, 1, 5], go_to: [20, 1, 5]}]"),
    ("survives: {until: 4}", "", SWORD),
    ("no_event: {name: die, until: 4}", "", SWORD),
    ("no_console: {until: 2}", "", SAYS_HELLO),
    ("blocks_stay: {min: [0, 0, 0], max: [3, 0, 3], until: 2}", "", DIGS),
    ("in_budget: {until: 1}", "", FOUR_SIDES),
    ("stays_true: {code: '!globalThis.coins', until: 2}", "", runs("globalThis.coins = 1")),
]


def scenario(*texts):
    data = dict(CHASE)
    for text in texts:
        data.update(yaml.safe_load(text) or {})
    return prepare(Scenario.model_validate(data), CONFIG)


def play(*texts, script=STAND_IN, **options):
    return run_trials(script, scenario(*texts), **options)


def test_every_check_passes_and_fails_where_it_should():
    trials = [scenario(change, f"expect: [{check}]")[0] for check, *changes in CASES for change in changes]
    outcomes = run_trials(STAND_IN, trials)
    for (check, *_), good, bad in zip(CASES, outcomes[::2], outcomes[1::2], strict=True):
        assert good.passed, f"{check}: {good}"
        assert [failure.check for failure in bad.failures] == [check.split(":")[0]], f"{check}: {bad}"
    # test_guarantee_checks.py does the same for the guarantees.
    assert {check.split(":")[0] for check, *_ in CASES} == set(Expectation.model_fields) - set(GUARANTEES)


def test_checks_that_are_always_on():
    faults = [
        ("script_error", runs("world.onTick(() => missing())")),
        ("script_error", runs("missing()")),
        ("script_error", runs("not even code")),
        ("script_error", runs("console.error('caught')")),
        ("script_error", runs("try { missing() } catch (error) { console.warn(error.stack) }")),
        ("nan", runs(f"{FIRST}.body.position.x = NaN")),
        ("nan", runs(f"{FIRST}.speed = NaN")),
        ("inside_block", f"{WALL}\nmonsters: [{{at: [6, 1, 5]}}]"),
        ("inside_block", f"{WALL}\nmonsters: [{{at: [5.7, 1, 5]}}]"),
        ("no_room", "monsters: [{at: [2, 1, 5], count: 1700}, {at: [2, 1, 5]}]"),
    ]
    outcomes = run_trials(STAND_IN, [scenario(change)[0] for _, change in faults])
    assert [outcome.failures[0].check for outcome in outcomes] == [name for name, _ in faults]


def test_script_that_does_not_load_is_named_with_its_line():
    [outcome] = play(script="\nmissing();")
    assert "missing is not defined (monsters.js:2)" in str(outcome)


def test_failure_says_what_was_expected_and_where_in_the_coordinates_as_written():
    outcomes = play(WALL, "{expect: [hit: {within: 3}], mirrored: true, turned: true, editor: both}")
    assert len({outcome.title for outcome in outcomes}) == 16
    assert {outcome.failures[0].message for outcome in outcomes} == {
        "Expected by 3 s: 1 or more hits, by 1 or more monsters. But 0 hits, by 0 monsters."
        " zombie ended at [5.6, 1, 5.5], in state chase."
    }


def test_run_ends_once_it_is_decided():
    hit, waited, failed, open_ended = run_trials(
        STAND_IN,
        [
            scenario(f"expect: {checks}")[0]
            for checks in ("[hit, survives]", "[hit, survives: {until: 5}]", "[hit, stands_still]", "[survives]")
        ],
    )
    assert 1.5 < hit.seconds == hit.met[0] < 2.1
    assert (waited.seconds, open_ended.seconds) == pytest.approx((5, 30), abs=0.07)
    assert failed.seconds < 0.2


def test_map_makers_script_sees_the_monsters(tmp_path):
    code = "const mob = require('./monsters.js'); mob.on('die', () => console.log('金币'));"
    (tmp_path / "index.js").write_bytes(code.encode("utf-16"))
    [outcome] = play(SWORD, f"script: {tmp_path / 'index.js'}", "expect: [console: {text: 金币}]")
    assert outcome.passed


def test_only_listed_removes_other_monsters():
    intruder = runs("Box3Mob.spawn('bat', {x: 9, y: 1, z: 9})")
    check = "expect: [stays_true: {code: Box3Mob.list().length === 1, until: 2}]"
    trials = [scenario(intruder, check, f"only_listed: {only}")[0] for only in (True, False)]
    assert [outcome.passed for outcome in run_trials(STAND_IN, trials)] == [True, False]


def test_endless_loop_is_stopped_and_its_scenario_named():
    with pytest.raises(NodeHung, match="spin"):
        play("name: spin", runs("for (;;);"), patience=0.5)


RECORDER = """export function observe(run, { digits }) {
  const frames = [];
  const feet = () => Object.values(run.players.get("player1").feet()).map((value) => +value.toFixed(digits));
  return { tick: () => frames.push(feet()), finish: () => frames };
}"""


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    """The feet of each scripted player, tick by tick for 6 s, as an observer records them."""
    recorder = tmp_path_factory.mktemp("observer") / "recorder.mjs"
    recorder.write_text(RECORDER, encoding="utf-8")
    step = "terrain: {ground: [30, 12], boxes: [{min: [14, 1, 0], max: [29, 2, 11]}]}"
    plans = {
        "walk": ("walk: [[25, 3, 5]]", step),
        "run": ("walk: [[28, 1, 5]], gait: run, wait: 1", ""),
        "loop": ("walk: [[14, 1, 5], [10, 1, 5]], loop: true", ""),
        "circle": ("circle: {around: [13, 1, 5], radius: 3}", ""),
        "jump": ("jump: 2", ""),
        "fly": ("fly: [[10, 9, 8]]", ""),
    }
    quiet = "{monsters: [], expect: [stays_true: {code: 'true', until: 0.1}]}"
    trials = [scenario(quiet, f"players: [{{at: [10, 1, 5], {plan}}}]", more)[0] for plan, more in plans.values()]
    outcomes = run_trials(STAND_IN, trials, observer=Observer(recorder, {"digits": 3}, least_seconds=6))
    return {name: outcome.recording for name, outcome in zip(plans, outcomes, strict=True)}


def test_players_walk_and_run_at_real_speeds_and_jump_what_is_in_the_way(paths):
    assert paths["walk"][6][0] - paths["walk"][5][0] == pytest.approx(0.395, abs=0.01)
    assert paths["walk"][-1] == pytest.approx([25.5, 3, 5.5], abs=0.3)
    assert paths["run"][15] == [10.5, 1, 5.5]
    assert paths["run"][26][0] - paths["run"][25][0] == pytest.approx(0.732, abs=0.01)


def test_players_loop_circle_jump_and_fly(paths):
    last_lap = [x for x, _, _ in paths["loop"][-30:]]
    assert (min(last_lap), max(last_lap)) == pytest.approx((10.5, 14.5), abs=0.5)
    assert all(abs(complex(x - 13.5, z - 5.5)) == pytest.approx(3, abs=0.4) for x, _, z in paths["circle"])
    assert min(z for _, _, z in paths["circle"]) < 3 < 8 < max(z for _, _, z in paths["circle"])
    assert max(y for _, y, _ in paths["jump"]) == pytest.approx(1 + 3.86, abs=0.05)
    assert paths["fly"][-1] == pytest.approx([10.5, 9, 8.5], abs=0.06)


def test_players_kite_snipe_and_build():
    sniper = "players: [{at: [18, 1, 5], fight: {weapon: shot, range: 30, damage: 100}}]"
    builder = "players: [{at: [8, 1, 5], build: {boxes: [{min: [6, 1, 4], max: [6, 1, 6]}], every: 0.1}}]"
    trials = [
        scenario("players: [{at: [10, 1, 5], kite: 3}]", "expect: [no_hit: {until: 60}]"),
        scenario(sniper, "expect: [all_dead: {within: 0.8}]"),
        scenario(sniper, WALL, "expect: [survives: {until: 3}]"),
        scenario(builder, "expect: [stays_out: {min: [6, 1, 0], max: [9, 1, 9], until: 3}]"),
        scenario(
            "skip_every: 2",
            runs("globalThis.n = 0; world.onTick(() => n++)", 0),
            "expect: [stays_true: {code: n < 17, until: 2}]",
        ),
    ]
    assert [str(outcome) for outcome in run_trials(STAND_IN, [trial for [trial] in trials]) if not outcome.passed] == []
