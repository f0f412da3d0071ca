"""An editor underlines no config that builds, and still underlines plain mistakes."""

import json
import re
from pathlib import Path

import box3mob
import pytest
import yaml
from box3mob.json_schema import documented_schema
from box3mob.presets import preset_configs
from jsonschema import Draft202012Validator
from nodejs import node

ROOT = Path(__file__).parent.parent
SCHEMA = box3mob.schema()
IN_THE_MANUAL = {
    f"{page.relative_to(ROOT).as_posix()} {number}": code
    for page in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
    for number, code in enumerate(re.findall(r"(?ms)^```yaml\n(.*?)^```", page.read_text(encoding="utf-8")))
    if "expect:" not in code
}
SAMPLES = [
    *[True, False, None, 0, 1, 7, 2.5, 5000, "7", "２。５", "7,", "yes", "Off", "y", "a", "Swim", "+X", "a.vb"],
    *["1 2 1", "（1，2，1）", [], ["a"], [7], [1, 2, 1], ["1", "2", "1"], ["1，2，1"], ["1 2", 1], [[1, 2, 1], "a"]],
    *[["1 2 1", "2 2 2"], {}, {"x": 1, "y": 2, "z": 1}, {"dirt": "1"}, [{"a": "2"}]],
]


def complaints(data):
    return [error.json_path for error in Draft202012Validator(SCHEMA).iter_errors(data)]


def builds(data):
    try:
        box3mob.config_from_data(data)
    except box3mob.InputError:
        return False
    return True


def test_the_schema_is_valid_and_its_patterns_are_javascript():
    Draft202012Validator.check_schema(SCHEMA)
    patterns = set(re.findall(r'"pattern": ("(?:[^"\\]|\\.)*")', json.dumps(SCHEMA)))
    assert patterns
    node.run(["-"], input="".join(f"new RegExp({each}, 'u');" for each in patterns), encoding="utf-8", check=True)


@pytest.mark.parametrize("preset", box3mob.preset_names())
def test_every_preset_and_the_starter_made_from_it_is_accepted(preset, tmp_path):
    for path in (preset_configs()[preset], box3mob.init(tmp_path, preset, language="zh")):
        assert complaints(yaml.safe_load(path.read_bytes())) == []


@pytest.mark.parametrize("code", IN_THE_MANUAL.values(), ids=IN_THE_MANUAL)
def test_every_config_of_the_manual_is_accepted(code):
    assert complaints(yaml.safe_load(code)) == []


def small_config():
    return {
        "monsters": {
            "a": {"mesh": "a", "targets": "player,.a", "phases": [{"below": 50}], "drops": [{"item": "a"}]},
            "parent": {"mesh": "a", "move": {"leap": 0}, "sounds": {"die": "a"}},
            "heir": {"extends": "parent"},
        },
        "spawners": {"a": {"monster": "a", "at": "a"}},
        "waves": {"a": {"at": "a", "rounds": [{"a": 1}], "defend": {"tag": "a"}}},
        "safe_zones": {"a": {"min": [1, 1, 1], "max": [2, 2, 2]}},
    }


def paths_of(setting, definitions, path=()):
    """Every setting, so that a new one is tried too."""
    for form in setting.get("anyOf", ()):
        if "$ref" in form:
            yield from paths_of(form, definitions, path)
    if "$ref" in setting:
        setting = definitions[setting["$ref"].rpartition("/")[2]]
    for key, inner in setting.get("properties", {}).items():
        yield (*path, key)
        yield from paths_of(inner, definitions, (*path, key))
    for key, inner in (("a", setting.get("additionalProperties")), (0, setting.get("items"))):
        if isinstance(inner, dict) and "$ref" in inner:
            yield from paths_of(inner, definitions, (*path, key))


def test_whatever_builds_is_accepted():
    root = documented_schema()
    paths = [path for path in paths_of(root, root["$defs"]) if len(path) < 6]
    paths += [("monsters", "heir", "move"), ("monsters", "heir", "sounds")]
    underlined, tried = [], 0
    for *section, key in paths:
        for sample in SAMPLES:
            data = holder = small_config()
            for step in section:
                holder = holder[step] if step == 0 else holder.setdefault(step, {})
            holder[key] = sample
            if builds(data):
                tried += 1
                underlined += [(*section, key, sample)] * bool(complaints(data))
    assert tried > 500
    assert underlined == []


@pytest.mark.parametrize(
    "settings",
    [
        *["sped: 5", "speed: fast", "speed: -1", "speed: true", "speed: 1 2", "must_see: maybe", "must_see: 2"],
        *["hitbox: [1, 2]", "hitbox: [1, 99, 1]", "hitbox: 2", "hitbox: big", "hitbox: 1 2", "facing: north"],
        *["melee: 3", "melee: {damge: 1}", "melee: {damage: x}", "leash: true", "tags: {a: 1}", "tags: true"],
        *["move: true", "move: false", "move: {water: fly}", "move: {breaks: [dirt]}", "phases: [{say: a}]"],
        *["patrol: 5", "patrol: [1, 2]", "patrol: []", "patrol: {x: 1}"],
    ],
)
def test_a_plain_mistake_is_underlined(settings):
    data = yaml.safe_load(f"monsters: {{a: {{mesh: a, {settings}}}}}")
    assert not builds(data)
    assert complaints(data)


@pytest.mark.parametrize("text", ["monsters: {a: {speed: 1}}", "player: true", "players: 3", "spawners: {a: {at: a}}"])
def test_a_missing_or_unknown_setting_is_underlined(text):
    assert complaints(yaml.safe_load(text))


@pytest.mark.parametrize("point", ["{x:10, y:9, z:10}", "{X: 10, Y: 9, Z: 10}"])
def test_a_point_that_is_typed_as_in_javascript_is_accepted(point, tmp_path):
    text = f"monsters: {{a: {{mesh: a, patrol: {point}}}}}"
    (tmp_path / "a.yaml").write_text(text, encoding="utf-8")
    assert box3mob.load_config(tmp_path / "a.yaml").monsters["a"].patrol[0].point == (10, 9, 10)
    assert complaints(yaml.safe_load(text)) == []
