"""What goes into a script stays data."""

import json
import re

import esprima
import pytest
from box3mob import CheckFailed, config_from_data
from box3mob.generate import generate, render_types
from box3mob.literal import LINE_WIDTH, literal
from box3mob.plan import make_plan
from box3mob.sim.smoke import smoke_test
from nodejs import node

HOSTILE_NAMES = [
    *["__proto__", "constructor", "toString", "10", "僵尸 🧟", "a\nb", "a\rb", "a\u2028b\u2029", "\x1b[2J\x9b\u202e"],
    *['"; throw 1; "', "'", "\\", "*/ throw 1; /*", "</script><!--", "${1}`", "{{ 1 }}{0}", "[/bold]"],
]


def test_a_literal_gives_back_its_value():
    value = {name: [name, {name: None}] for name in HOSTILE_NAMES}
    value |= {"numbers": [n / 7 - 3 for n in range(90)], "": [1e-7, 1e21, True, [], {}]}
    text = literal(value)
    script = f"console.log(JSON.stringify({text}))"
    assert json.loads(node.run(["-"], input=script, capture_output=True, encoding="utf-8").stdout) == value
    assert "僵尸" in text
    assert max(map(len, text.splitlines())) <= LINE_WIDTH


def test_hostile_names_stay_text():
    monsters = {name: {"mesh": f"a{name}", "melee": {"damage_type": name}} for name in reversed(HOSTILE_NAMES)}
    config = config_from_data({"monsters": monsters})
    script, types = generate(config), render_types(make_plan(config))
    smoke_test(script, config)
    for text in (script, types):
        assert not re.search("</script|<!--|[\r\x1b\x9b\u2028\u2029\u202e]", text)
    assert [json.loads(kind) for kind in re.findall(r'(?m)^    \| (".*");?$', types)] == list(monsters)


@pytest.mark.parametrize("name", HOSTILE_NAMES)
def test_the_name_in_the_banner_stays_in_its_comment(name):
    banner = generate(config_from_data({"monsters": {name: {"mesh": "m"}}})).partition("\nvar Box3Mob")[0]
    assert esprima.tokenize(banner) == []


def test_a_script_declares_one_name_and_holds_only_the_features_in_use():
    plain, archer = (
        generate(config_from_data({"monsters": {"a": {"mesh": "m", "ranged": on}}})) for on in (False, True)
    )
    assert "rangedFeature" in archer
    assert "rangedFeature" not in plain
    declaration, export = esprima.parseScript(archer).body
    assert (declaration.kind, [each.id.name for each in declaration.declarations]) == ("var", ["Box3Mob"])
    assert export.type == "IfStatement"


def test_a_broken_shell_is_caught(monkeypatch):
    monkeypatch.setattr("box3mob.generate._render_shell", lambda plan, modules: "var = ;")
    with pytest.raises(CheckFailed, match="not valid JavaScript"):
        generate(config_from_data({"monsters": {"a": {"mesh": "m"}}}))
