"""The built-in courses are fair and hard, and `box3mob test` reports on them."""

import json
import random
from dataclasses import replace
from itertools import product
from math import ceil
from pathlib import Path

import pytest
import yaml
from box3mob.cli import main
from box3mob.config import load_config
from box3mob.generate import generate
from box3mob.problems import CheckFailed
from box3mob.settings import Config
from box3mob.sim import testing
from box3mob.sim.scenario import run_trials
from box3mob.sim.smoke import smoke_test
from box3mob.sim.testing import course_trials, run_tests
from harness import build

CONFIGS = Path(__file__).parent.parent / "configs"
STAND_IN = Path(__file__).with_name("straight_monster.mjs").read_text(encoding="utf-8")


def config_of(**settings):
    return Config.model_validate({"monsters": {"m": {"mesh": "m", **settings}}})


def course_names(**settings):
    return {trial.name for trial in course_trials(config_of(**settings))}


def can_cross(trial, hitbox, climb, drop, leap):
    """A slow search over footprints, from the monster's start to the area that it must pass."""
    solid, (long, tall, wide) = trial.terrain.solid(), map(ceil, hitbox)
    goal = next(check for check in trial.data["checks"] if check["check"] == "passes")

    def is_free(x, y, z, spare=0):
        return min(x, y - 1, z) >= 0 and not solid[x : x + long, y : y + tall + spare, z : z + wide].any()

    def stands(x, y, z):
        return is_free(x, y, z) and solid[x : x + long, y - 1, z : z + wide].any()

    x, y, z = trial.data["monsters"][0]["at"]
    pending = [(round(x - long / 2), round(y), round(z - wide / 2))]
    assert stands(*pending[0])
    seen = set(pending)
    while pending:
        x, y, z = pending.pop()
        if x >= goal["lo"][0] and y == goal["lo"][1]:
            return True
        for (dx, dz), rise in product(((1, 0), (-1, 0), (0, 1), (0, -1)), range(-drop, climb + 1)):
            cells = [(x + dx, y + rise, z + dz)] if is_free(x, y, z, max(rise, 0)) else []
            cells = [cell for cell in cells if is_free(*cell, max(-rise, 0))]
            for length in range(2, leap + 2) if rise == 0 else ():
                if all(is_free(x + dx * step, y, z + dz * step, 1) for step in range(length + 1)):
                    cells.append((x + dx * length, y, z + dz * length))
            pending += [cell for cell in cells if cell not in seen and stands(*cell)]
            seen.update(pending[-len(cells) :] if cells else ())
    return False


@pytest.mark.parametrize("seed", range(6))
def test_courses_fit_the_body_and_nothing_larger(seed):
    chance = random.Random(seed)
    hitbox = [chance.choice([0.4, 1, 1.5, 2, 3.2, 6]) for _ in range(3)]
    move = {"climb": chance.randint(2, 4), "drop": chance.randint(1, 5), "leap": chance.randint(0, 3)}
    trials = {trial.name: trial for trial in course_trials(config_of(hitbox=hitbox, move=move))}
    for name in ("door", "tight corner", "steps", "stairs under a low roof", "drop", "detour", "climb"):
        assert can_cross(trials[name], hitbox, **move), name
    assert not move["leap"] or can_cross(trials["leap"], hitbox, **move)
    taller = [hitbox[0], hitbox[1] + 1, hitbox[2]]
    for name in ("door", "tight corner", "stairs under a low roof"):
        assert not can_cross(trials[name], taller, **move), name
    for name in ("climb", "drop"):
        assert not can_cross(trials[name], hitbox, **{**move, name: move[name] - 1}), name


def test_each_setting_brings_its_course_and_no_other():
    usual = course_names()
    assert {"door", "tight corner", "steps", "stairs under a low roof", "drop", "detour", "about-turn", "ring"} < usual
    assert course_names(move={"climb": 2, "leap": 2}) - usual == {"climb", "leap"}
    assert course_names(move={"water": "wade"}) ^ usual == {"wade", "round water"}
    assert course_names(move={"water": "swim"}) - usual == {"wade", "swim", "dive"}
    assert course_names(move={"fly": True}) - usual == {"high window", "shaft", "altitude", "player in the air"}
    assert course_names(move={"breaks": {"dirt": 1}, "forbidden": ["lava01"]}) - usual == {
        "break through",
        "forbidden block",
    }
    assert {"moving target", "small room"} < usual
    assert usual - course_names(speed=3) == {"moving target"}
    assert course_names(ranged=True, lunge=True, blast=True) - usual == {"shot", "lunge", "blast"}
    assert course_names(targets="player,.base") - usual == {"tagged target"}
    assert usual - course_names(move={"climb": 0, "drop": 0}) == {"steps", "stairs under a low roof", "drop"}
    assert course_names(speed=0) == {"about-turn", "melee", "cover", "death"}
    assert course_names(speed=0, melee=False) == {"death"}


@pytest.mark.parametrize(
    ("other", "is_crowd"),
    [
        ({"hitbox": [2, 3, 2]}, True),
        ({"speed": 0}, False),
        ({"melee": {"knockback": 5}}, False),
        ({"targets": "player,.monster"}, False),
    ],
)
def test_a_mixed_crowd_needs_another_kind_that_only_stands_in_the_way(other, is_crowd):
    config = Config.model_validate({"monsters": {"m": {"mesh": "m"}, "other": {"mesh": "m", **other}}})
    assert (("m", "mixed crowd") in {(trial.monster, trial.name) for trial in course_trials(config)}) == is_crowd


def test_a_moving_target_is_missed_by_a_monster_that_stops_to_strike():
    halting = STAND_IN.replace("target.hurt(1,", "(monster.speed = 0), target.hurt(1,")
    [trial, _old] = [trial for trial in course_trials(config_of()) if trial.name == "moving target"]
    assert [failure.check for failure in run_trials(halting, [trial])[0].failures] == ["hit"]


def test_ready_monsters_pass_a_mixed_crowd_of_each_other():
    config = load_config(CONFIGS / f"{name}.yaml" for name in ("zombie", "runner", "brute", "spider"))
    trials = [trial for trial in course_trials(config) if trial.name == "mixed crowd"]
    assert {trial.monster for trial in trials} == set(config.monsters)
    assert [str(outcome) for outcome in run_trials(generate(config), trials) if not outcome.passed] == []


def test_monster_that_runs_straight_fails_every_course_with_an_obstacle():
    outcomes = run_trials(STAND_IN, [trial for trial in course_trials(config_of()) if trial.editor == "arena"])
    passed = {outcome.trial.name for outcome in outcomes if outcome.passed}
    assert passed == {"drop", "melee", "strike back", "death", "moving target"}


def test_courses_that_share_a_sandbox_play_as_they_do_alone():
    config, script = build("monsters: {m: {mesh: m, ranged: true, wander: 3}}")
    shared = [trial for trial in course_trials(config) if trial.name in ("ring", "shot", "death")] * 2
    alone = [replace(trial, data={**trial.data, "is_course": False}) for trial in shared]
    leaky = f"{script}\nconsole.log(typeof quota, Math.random());"
    results = [(each.met, each.console) for each in run_trials(leaky, shared + alone, most_processes=1)]
    assert results[: len(shared)] == results[len(shared) :]


def test_courses_keep_out_of_safe_zones():
    zones = {"spawn": {"min": [0, 0, 0], "max": [20, 90, 70]}}
    config = Config.model_validate({"monsters": {"m": {"mesh": "m"}}, "safe_zones": zones})
    trials = course_trials(config)
    assert len(trials) == len(course_trials(config_of()))
    assert not any(trial.terrain.blocks[:21, :91, :71].any() for trial in trials)


@pytest.mark.parametrize("path", sorted(CONFIGS.glob("*.yaml")), ids=lambda path: path.stem)
def test_every_ready_monster_passes(path):
    report = run_tests(path)
    assert report.passed, "\n".join(str(outcome) for outcome in report.outcomes if not outcome.passed)


ODD_CONFIG = """
monsters:
  statue: {mesh: a, speed: 0, melee: false}
  turret: {mesh: a, speed: 0, melee: false, ranged: {mesh: shot, arc: 3}}
  mite: {mesh: b, hitbox: [0.4, 0.4, 0.4], speed: 32, health: 0.01}
  giant: {mesh: c, hitbox: [6, 6, 6], blast: true, phases: [{below: 60, summon: {mite: 3}, mesh: d}]}
  dancer: {mesh: c, animation: {idle: sway, walk: [e, f]}, sounds: {hurt: ow}, patrol: post, wander: 4}
spawners:
  nest: {monster: mite, at: nest, become: true}
  far: {monster: giant, at: [900, 9, 900]}
waves:
  night: {at: [[5, 1, 5]], rounds: [{mite: 1700}], cap: 1700, pause: 0}
safe_zones:
  home: {min: [0, 0, 0], max: [12, 12, 12]}
players: true
"""


def test_smoke_test_passes_an_odd_config():
    config, script = build(ODD_CONFIG)
    smoke_test(script, config)


@pytest.mark.parametrize(
    ("addition", "words"),
    [
        ("const twice = 1; const twice = 2;", "twice"),
        ("world.onTick(() => new GameVector3(0, 0, 0));", r"old editor(.|\n)*GameVector3"),
        ("module.exports.on('die', () => missing());", "missing"),
    ],
)
def test_smoke_test_stops_a_faulty_script(addition, words):
    smoke_test(STAND_IN, config_of())
    with pytest.raises(CheckFailed, match=words):
        smoke_test(STAND_IN + addition, config_of())


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `box3mob test` with one scenario, on the stand-in so that the result is known."""
    monkeypatch.setattr(testing, "generate", lambda _config: STAND_IN)
    monkeypatch.chdir(tmp_path)

    def command(expectation, *options):
        Path("config.yaml").write_text("monsters: {'[red]僵尸': {mesh: a}}", encoding="utf-8")
        scenario = f"monsters: [{{at: [2, 1, 5]}}]\nplayers: [{{at: [9, 1, 5]}}]\nexpect: [{expectation}]"
        Path("[b]yard.yaml").write_text(scenario, encoding="utf-8")
        status = main(["test", "config.yaml", "[b]yard.yaml", *options])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return command


def test_command_prints_a_table_and_explains_a_failure(command):
    status, text = command("hit")
    assert status == 0
    assert "[b]yard" in text and "ok in 1." in text and "1 of 1 runs passed" in text
    status, text = command("no_hit")
    assert status == 1
    assert "FAILED" in text and "Expected: no hit." in text and "[red]僵尸 ended at [" in text


def test_command_prints_json_and_refuses_bad_input(command):
    status, text = command("no_hit", "--json")
    [run] = json.loads(text)["runs"]
    assert (status, run["passed"], run["failures"][0]["check"]) == (1, False, "no_hit")
    assert run["failures"][0]["position"] == pytest.approx([7.6, 1, 5.5], abs=0.5)
    status, text = command("hits")
    assert status == 2
    assert "[b]yard.yaml:3" in text


@pytest.mark.parametrize(("hitbox", "speed"), [([4, 4, 4], 5), ([6, 3, 3], 8), ([6, 1.5, 1.5], 16), ([1.5, 0.8, 6], 9)])
def test_huge_and_long_bodies_share_a_ring_and_a_door(hitbox, speed, tmp_path):
    config = tmp_path / "big.yaml"
    config.write_text(json.dumps({"monsters": {"m": {"mesh": "m", "hitbox": hitbox, "speed": speed}}}))
    assert [str(outcome) for outcome in run_tests(config).outcomes if not outcome.passed] == []


def test_fast_monsters_do_not_clip_a_crowded_door(tmp_path):
    config = tmp_path / "fast.yaml"
    data = yaml.safe_load((CONFIGS / "runner.yaml").read_text(encoding="utf-8"))
    data["monsters"]["runner"]["speed"] += 0.1
    config.write_text(json.dumps(data))
    assert [str(outcome) for outcome in run_tests(config).outcomes if not outcome.passed] == []
