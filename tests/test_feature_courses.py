"""Each feature brings its course, which the feature passes and a script without it fails."""

import pytest
import yaml
from box3mob.sim.scenario import run_trials
from box3mob.sim.smoke import smoke_test
from box3mob.sim.testing import course_trials
from harness import build

SEES = "must_see: true"
# The course, the settings that bring it, and those of a script that must fail it. The last may add map code.
CASES = [
    ("own team", "team: a, targets: .monster", "team: b, targets: .monster"),
    ("ally", "team: players", ""),
    ("defends players", "team: players", "team: players, temper: timid"),
    ("follows its owner", "team: players", "team: players, speed: 0"),
    ("neutral", "temper: neutral", ""),
    ("neutral", "temper: neutral", "temper: timid"),
    ("runs away", "temper: timid", "temper: neutral"),
    ("runs away", "melee: false", ""),
    ("invisible player", SEES, ""),
    ("view angle", f"{SEES}, view_angle: 90", SEES),
    ("view angle", f"{SEES}, view_angle: 90", f"{SEES}, view_angle: 0"),
    ("hearing", f"{SEES}, hearing: 9", SEES),
    ("hearing", f"{SEES}, hearing: 9", ""),
    ("lost from sight", SEES, ""),
    ("opens a door", "move: {opens: door}", ""),
    ("opens a door", "move: {opens: door}", "move: {opens: door}", "on('shut', (event) => event.cancel())"),
    ("skills.s", "skills: {s: {type: melee, below: 50}}", "skills: {s: {type: melee, below: 10}}"),
    ("skills.s", "skills: {s: {type: ranged, count: 5}}", "skills: {s: {type: ranged, count: 4}}"),
    ("skills.s", "skills: {s: {type: lunge}}", "skills: {s: {type: lunge, range: 2}}"),
    ("skills.s", "skills: {s: {type: blast, at: target}}", "skills: {s: {type: blast}}"),
    ("skills.s", "skills: {s: {type: summon, monsters: {z: 2}}}", "skills: {s: {type: summon, monsters: {z: 1}}}"),
    ("skills.s", "skills: {s: {type: heal}}", "skills: {s: {type: heal, radius: 0}}"),
    ("skills.s", "phases: [{below: 50, skills: {s: {type: ranged}}}]", "phases: [{below: 50}]"),
    ("ranged", "team: players, ranged: true", "team: players"),
    ("slow", "melee: {effects: {slow: {factor: 0.3}}}", "melee: {effects: {slow: {factor: 0.6}}}"),
    ("slow", "melee: {effects: {slow: true}}", "melee: {effects: {slow: {time: 60}}}"),
    ("poison", "melee: {effects: {poison: true}}", ""),
    ("stun", "team: players, melee: {effects: {stun: true}}", "team: players"),
    ("invulnerable", "invulnerable: true", ""),
    ("air only", "against: air", ""),
    ("aim", "aim: weakest", "aim: strongest"),
    ("aim", "aim: strongest, team: players, speed: 0, ranged: true", "team: players, speed: 0, ranged: true"),
    ("name", "name: 'a {level}'", "name: a 1"),
    ("levels", "per_level: {health: 10}", ""),
    ("levels", "per_level: {damage: 10}", ""),
    ("drops", "drops: [{item: a}, {item: b, chance: 30}]", "drops: [{item: a}]"),
    ("drops", "drops: [{item: a, time: 5}]", "drops: [{item: a, time: 99}]"),
]


def built(settings, **more):
    return build({"monsters": {"m": {"mesh": "m", **yaml.safe_load(f"{{{settings}}}")}, **more}})


def test_each_course_passes_with_its_feature_and_fails_without():
    scripts, trials = [], []
    for name, right, wrong, *code in CASES:
        other = {"mesh": "m", **({"team": "a", "melee": False} if name == "own team" else {})}
        (config, script), (_config, faulty) = built(right, z=other), built(wrong, z=other)
        trial = next(each for each in course_trials(config) if (each.monster, each.name) == ("m", name))
        scripts += [script, "".join([faulty, *(f"module.exports.{line};" for line in code)])]
        trials += [trial, trial]
    outcomes = run_trials(scripts, trials)
    for case, good, bad in zip(CASES, outcomes[::2], outcomes[1::2], strict=True):
        assert good.passed, f"{case}: {good}"
        assert bad.failures, case
        assert "script_error" not in [failure.check for failure in bad.failures], f"{case}: {bad}"


@pytest.mark.parametrize(
    "settings",
    [
        "temper: neutral, ranged: true",
        "team: players, speed: 0, melee: false, ranged: true",
        "melee: false, skills: {a: {type: ranged, min_range: 5}, b: {type: heal}}",
    ],
)
def test_a_kind_that_is_no_plain_hunter_passes_its_trial_run_and_courses(settings):
    config, script = built(settings)
    smoke_test(script, config)
    trials = [trial for trial in course_trials(config) if trial.editor == "old"]
    assert not {"ring", "strike back", "moving target"} & {trial.name for trial in trials}
    assert [str(outcome) for outcome in run_trials(script, trials) if not outcome.passed] == []
