"""`init`, `build` and `schema`, as a user meets them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import box3mob
import pyperclip
import pytest
from box3mob.cli import COMMANDS, main
from box3mob.presets import preset_configs

CONFIG = "monsters:\n  僵尸🧟:\n    mesh: mesh/僵尸.vb\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("我的 怪物.yml").write_text(CONFIG, encoding="utf-8")
    return tmp_path


@pytest.fixture
def without_node(monkeypatch):
    monkeypatch.setattr("box3mob.sim.smoke.smoke_test", lambda script, config: None)


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def run_process(*arguments, **environment):
    return subprocess.run([sys.executable, *arguments], capture_output=True, env=os.environ | environment)


@pytest.mark.parametrize("console", ["gbk", "ascii"])
def test_build_works_on_a_console_that_lacks_characters(console):
    result = run_process("-m", "box3mob", "build", "我的 怪物.yml", PYTHONIOENCODING=console)
    assert (result.returncode, result.stderr) == (0, b"")
    assert 'require("./monsters.js")' in result.stdout.decode(console)
    assert '"僵尸🧟"' in Path("out/我的 怪物.js").read_text(encoding="utf-8")
    assert '"僵尸🧟"' in Path("out/我的 怪物.d.ts").read_text(encoding="utf-8")


def test_help_loads_nothing_slow():
    code = "import sys, box3mob.cli; box3mob.cli.main(['--help']); print(*sys.modules)"
    loaded = set(run_process("-c", code).stdout.decode().split())
    assert "typer" in loaded
    assert not loaded & {"pydantic", "esprima", "jinja2", "numpy", "rich", "yaml"}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    assert main([command, "--help"]) == 0
    assert f"Usage: box3mob {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["biuld"], 'Did you mean "build"'),
        (["build"], "CONFIG... is missing"),
        (["build", "a.yaml", "--cpy"], 'no option called "--cpy"'),
        (["build", "a.yaml", "-o"], "lacks its value"),
        (["build", "a\x1b.yaml"], "a\\u001b.yaml: There is no such file"),
        (["init", "--lang", "fr"], "en, zh"),
        (["init", "--preset", "zombi"], 'Did you mean "zombie"'),
        (["init", "我的 怪物.yml/new"], "cannot be written"),
        (["init", "zombie.yaml"], "A folder is needed"),
        (["build", "我的 怪物.yml", "-o", "new/"], "folder"),
        (["preview", "我的 怪物.yml", "-o", "new/"], "folder"),
        (["schema", "-o", "new/"], "folder"),
        (["test", "我的 怪物.yml", "town.boxproject"], "Put --map before it"),
        (["build", "我的 怪物.yml", "-o", "./我的 怪物.yml"], "overwrite an input"),
        (["build", "我的 怪物.yml", "-o", "."], "folder"),
        (["build", "我的 怪物.yml", "-o", "我的 怪物.yml/a.js"], "cannot be written"),
    ],
)
def test_bad_input_exits_with_2_and_changes_nothing(arguments, words, capsys, without_node):
    before = snapshot()
    assert main(arguments) == 2
    assert words in capsys.readouterr().err
    assert snapshot() == before


@pytest.mark.parametrize(
    ("broken", "failure", "status"),
    [
        ("box3mob.sim.smoke.smoke_test", box3mob.CheckFailed("It fell over."), 1),
        ("box3mob.sim.smoke.smoke_test", KeyboardInterrupt(), 130),
        ("pathlib.Path.replace", KeyboardInterrupt(), 130),
        ("pathlib.Path.write_text", OSError(28, "No space left on device"), 2),
    ],
)
def test_a_failed_build_leaves_the_earlier_output(broken, failure, status, monkeypatch, without_node):
    def fail(*arguments, **options):
        raise failure

    assert main(["build", "我的 怪物.yml"]) == 0
    Path("我的 怪物.yml").write_text(CONFIG.replace("🧟", ""), encoding="utf-8")
    before = snapshot()
    monkeypatch.setattr(broken, fail)
    assert main(["build", "我的 怪物.yml"]) == status
    assert snapshot() == before


def test_a_script_that_does_not_parse_is_not_written(monkeypatch, capsys, without_node):
    monkeypatch.setattr("box3mob.generate._render_shell", lambda plan, modules: "var 僵尸 = ;")
    assert main(["build", "我的 怪物.yml"]) == 1
    assert "Unexpected token ;" in capsys.readouterr().err
    assert not Path("out").exists()


def test_build_spares_an_input_of_any_name_and_a_handwritten_d_ts(without_node):
    Path("a.txt").write_text(CONFIG, encoding="utf-8")
    Path("mine.d.ts").write_text("declare const mine: 1;", encoding="utf-8")
    before = snapshot()
    assert main(["build", "a.txt", "-o", "a.txt"]) == 2
    assert main(["build", "a.txt", "-o", "mine.js"]) == 2
    assert snapshot() == before


def test_no_command_writes_over_a_map(without_node):
    Path("town.boxproject").write_bytes(b"mine")
    for command in ("build", "preview"):
        assert main([command, "我的 怪物.yml", "-o", "town.boxproject"]) == 2
    assert Path("town.boxproject").read_bytes() == b"mine"


def test_build_names_a_scenario_among_its_configs(capsys):
    box3mob.init(preset="dungeon")
    assert main(["build", "monsters.yaml", "scenario.yaml"]) == 2
    assert capsys.readouterr().err.splitlines()[:-1] == ["scenario.yaml: This is a scenario, not a config."]


@pytest.mark.parametrize("command", ["build", "test", "preview"])
def test_every_unreadable_file_is_reported_at_once(command, capsys):
    assert main([command, "one.yaml", "two.yaml"]) == 2
    assert re.findall(r"\w+\.yaml", capsys.readouterr().err) == ["one.yaml", "two.yaml"]


def test_the_instructions_ask_only_for_what_the_config_does_not_do(capsys, without_node):
    assert main(["build", "我的 怪物.yml"]) == 0
    output = capsys.readouterr().out
    assert "`players: true`" in output
    assert 'spawn("僵尸🧟"' in output
    Path("map.yaml").write_text("players: true\nspawners: {den: {monster: 僵尸🧟, at: den}}", encoding="utf-8")
    assert main(["build", "我的 怪物.yml", "map.yaml"]) == 0
    output = capsys.readouterr().out
    assert output.endswith('require("./monsters.js");\n')
    assert "`players: true`" not in output


def test_copy_puts_the_script_on_the_clipboard_or_says_that_it_could_not(monkeypatch, capsys, without_node):
    def refuse(text):
        raise pyperclip.PyperclipException

    clipboard = []
    monkeypatch.setattr(pyperclip, "copy", clipboard.append)
    assert main(["build", "我的 怪物.yml", "--copy", "-o", "a.js"]) == 0
    assert clipboard == [Path("a.js").read_bytes().decode()]
    assert "Ctrl+V" in capsys.readouterr().out
    monkeypatch.setattr(pyperclip, "copy", refuse)
    assert main(["build", "我的 怪物.yml", "--copy"]) == 0
    output = capsys.readouterr().out
    assert "nothing was copied" in output
    assert "Ctrl+V" not in output


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("preset", box3mob.preset_names())
def test_init_writes_the_preset_with_a_schema_beside_it(preset, language):
    assert main(["init", "新 地图", "--preset", preset, "--lang", language]) == 0
    config = Path("新 地图/monsters.yaml")
    original = preset_configs()[preset]
    written, expected = (
        {
            name: re.sub(r"\b(say|name)='[^']+'", r"\1", repr(monster))
            for name, monster in box3mob.load_config(path).monsters.items()
        }
        for path in (config, original)
    )
    assert written == expected, "only names and what a boss says are translated"
    assert box3mob.load_config(config).players
    schema = config.read_text(encoding="utf-8").splitlines()[0].removeprefix("# yaml-language-server: $schema=")
    assert json.loads((config.parent / schema).read_bytes()) == box3mob.schema(language=language)


def test_init_never_overwrites():
    Path("box3mob.schema.json").write_text("mine", encoding="utf-8")
    assert main(["init"]) == 0
    assert Path("box3mob.schema.json").read_bytes() == b"mine"
    Path("monsters.yaml").write_text("mine", encoding="utf-8")
    assert main(["init"]) == 2
    assert Path("monsters.yaml").read_bytes() == b"mine"


def test_schema_prints_json(capsys):
    assert main(["schema"]) == 0
    assert json.loads(capsys.readouterr().out) == box3mob.schema()
