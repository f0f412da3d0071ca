"""No command destroys a file that holds someone's work."""

import os
import re
from pathlib import Path

import box3mob
import pytest
from box3mob.cli import main
from box3mob.generate import generate

ROOT = Path(__file__).parent.parent
MINE = "world.onPlayerJoin(({ entity }) => entity.player.directMessage('欢迎'));\n"
COMMANDS = {"build": ["build", "a.yaml"], "preview": ["preview", "a.yaml", "short.yaml"], "schema": ["schema"]}

# What version 0.1.0 wrote, with the middles cut out.
RELEASED_SCRIPT = """\
// box3mob 0.1.0
// {}
//
//   const Box3Mob = require("./monsters.js");

var Box3Mob = (function () {{
"use strict";

const SETTINGS = {{}};

return startBox3Mob(SETTINGS, [meleeFeature]);
}})();

if (typeof module !== "undefined") module.exports = Box3Mob;
"""
RELEASED = [
    RELEASED_SCRIPT.format("Monsters for a Box3 map."),
    RELEASED_SCRIPT.format("神奇代码岛地图的怪物脚本。"),
    "// box3mob 0.1.0\n// 类型\n\ndeclare namespace Box3Mob {\n  type Entity = any;\n}\n\nexport = Box3Mob;\n",
    '<!doctype html>\n<!-- box3mob 0.1.0 -->\n<html lang="zh">\n<script>(() => {\n})();</script>\n</html>\n',
    '{\n  "title": "box3mob",\n  "$defs": {\n    "Animation": {}\n  },\n  "properties": {},\n  "type": "object"\n}\n',
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("box3mob.sim.smoke.smoke_test", lambda script, config: None)
    write("a.yaml", "monsters: {僵尸: {mesh: 僵尸}}")
    write("short.yaml", "expect: [no_console: {until: 0.2}]")


@pytest.fixture
def no_slow_work(monkeypatch):
    for name in ("box3mob.sim.smoke.smoke_test", "box3mob.replay.previewing.record"):
        monkeypatch.setattr(name, lambda *arguments: pytest.fail("the slow work began"))


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def assert_refused(arguments):
    before = snapshot()
    assert main(arguments) == 2
    assert snapshot() == before


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
@pytest.mark.parametrize(
    "content", [MINE, MINE.encode("gbk"), "", b"\x89PNG\xff\x00", "// box3mob is what I use\n", '{"title": "box3mob"}']
)
def test_a_file_of_the_map_maker_is_refused_before_the_slow_work(command, content, capsys, no_slow_work):
    write("index.js", content)
    assert_refused([*command, "-o", "index.js"])
    assert "index.js: This file was not written by box3mob" in capsys.readouterr().err


@pytest.mark.parametrize(("command", "name"), [("build", "a.js"), ("build", "a.d.ts"), ("preview", "a.html")])
def test_the_default_paths_obey_the_rule(command, name, no_slow_work):
    write(f"out/{name}", MINE)
    assert_refused(COMMANDS[command])
    with pytest.raises(box3mob.InputError, match=name):
        getattr(box3mob, command)("a.yaml")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_command_replaces_its_own_output(command, language):
    assert main([*command, "-o", "result", "--lang", language]) == 0
    assert main([*command, "-o", "result"]) == 0


def test_the_schema_that_init_wrote_can_be_renewed():
    box3mob.init(language="zh")
    assert main(["schema", "-o", "box3mob.schema.json"]) == 0


@pytest.mark.parametrize("text", RELEASED, ids=["script", "Chinese script", "types", "replay", "schema"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_the_release_wrote_is_replaced_however_an_editor_saved_it(text, encoding, line_end):
    write("old", (text + "\n").replace("\n", line_end).encode(encoding))
    assert main(["schema", "-o", "old"]) == 0


@pytest.mark.parametrize(
    "join",
    [
        lambda script: MINE + script,
        lambda script: script + MINE,
        lambda script: script.rstrip() + " " + MINE,
        lambda script: script + "// 明天再加首领\n",
        lambda script: script + MINE + script,
        lambda script: script.replace("//   const", "const"),
        lambda script: script.replace("\nvar Box3Mob", f"\n{MINE}var Box3Mob"),
        lambda script: script.replace("\nif (typeof module", f"\n{MINE}if (typeof module"),
    ],
    ids=["above", "below", "on the last line", "a note", "between two", "banner", "after banner", "before export"],
)
def test_a_pasted_script_with_the_map_makers_code_is_theirs(join, capsys):
    for script in (RELEASED[0], generate(box3mob.load_config("a.yaml"))):
        write("index.js", join(script))
        assert_refused(["build", "a.yaml", "-o", "index.js"])
        assert "changed after box3mob wrote it" in capsys.readouterr().err


@pytest.mark.parametrize(("command", "name"), [("build", "a.js"), ("build", "a.d.ts"), ("preview", "a.html")])
def test_an_edit_inside_an_output_makes_it_theirs_but_saving_it_again_does_not(command, name, capsys):
    assert main(COMMANDS[command]) == 0
    lines = Path("out", name).read_text(encoding="utf-8").split("\n")
    for line in (2, len(lines) // 2):
        write(f"out/{name}", "\n".join([*lines[:line], "  // 我的笔记", *lines[line:]]))
        assert_refused(COMMANDS[command])
        assert "changed after box3mob wrote it" in capsys.readouterr().err
    write(f"out/{name}", "\r\n".join(lines).replace("  ", "\t").encode("utf-8-sig"))
    assert main(COMMANDS[command]) == 0


@pytest.mark.parametrize("text", RELEASED[2:], ids=["types", "replay", "schema"])
def test_any_other_output_with_more_in_it_is_theirs(text):
    for joined in (MINE + text, text + MINE):
        write("mine", joined)
        assert_refused(["schema", "-o", "mine"])


def test_a_file_saved_during_the_build_is_spared(monkeypatch):
    monkeypatch.setattr("box3mob.sim.smoke.smoke_test", lambda script, config: write("index.js", MINE))
    assert main(["build", "a.yaml", "-o", "index.js"]) == 2
    assert Path("index.js").read_text(encoding="utf-8") == MINE
    assert not Path("index.d.ts").exists()


@pytest.mark.parametrize(
    "arguments", ["build a.yaml -o new/../index.js", "schema -o new/../a.yaml", "init new/.. --preset dungeon"]
)
def test_a_path_through_a_missing_folder_still_names_the_file(arguments):
    write("index.js", MINE)
    assert_refused(arguments.split())


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
def test_a_link_is_judged_by_the_file_at_its_end_and_stays_a_link():
    write("index.js", MINE)
    write("old.js", RELEASED[0])
    for link, target in {"mine": "index.js", "ours": "old.js", "loop": "loop", "here": "."}.items():
        Path(link).symlink_to(target)
    for link in ("mine", "loop", "here"):
        assert_refused(["schema", "-o", link])
    assert main(["schema", "-o", "ours"]) == 0
    assert Path("ours").is_symlink()
    assert Path("old.js").read_bytes().startswith(b"{")


def test_only_the_rule_and_the_parse_cache_write_files():
    writing = re.compile(r"write_files\(|\.write_(text|bytes)\(|open\([^)]*\"[wax]b?\"")
    writers = {path.name for path in ROOT.glob("gen/**/*.py") if writing.search(path.read_text(encoding="utf-8"))}
    assert writers == {"files.py", "outputs.py", "modules.py"}
