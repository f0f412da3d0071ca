"""The example maps and the script that needs no code, from `init` to the end of the game."""

from pathlib import Path

import pytest
from box3mob import init, run_tests
from box3mob.cli import main
from box3mob.presets import preset_configs
from harness import drive

both_editors = pytest.mark.parametrize("editor", ["arena", "old"])


def text_of(preset, name=None):
    config = preset_configs()[preset]
    return (config.with_name(name) if name else config).read_text(encoding="utf-8")


@pytest.mark.parametrize("preset", ["survival", "dungeon", "rpg", "horror", "defence"])
def test_an_example_is_played_to_its_end_in_both_editors(preset, tmp_path):
    report = run_tests([init(tmp_path, preset), tmp_path / "scenario.yaml"])
    assert [outcome.trial.editor for outcome in report.outcomes] == ["arena", "old"]
    assert report.passed, "\n".join(map(str, report.outcomes))


def test_init_writes_nothing_of_an_example_if_one_of_its_files_exists(tmp_path, capsys):
    (tmp_path / "index.js").write_text("mine", encoding="utf-8")
    assert main(["init", str(tmp_path), "--preset", "dungeon"]) == 2
    assert "index.js: This file already exists" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


@both_editors
def test_tag_a_model_paste_the_script_and_play(editor):
    body = """
      const {engine, run, until} = fresh({load: false});
      engine.load(script, {name: "index.js", strict: true});
      const [model] = engine.entities();
      run(5);
      const player = engine.addPlayer({position: {x: 20.5, y: 1, z: 20.5}});
      assert(until(() => player.entity.hp < 100, 100), "it hunts the player");
      assert(until(() => { player.click(model); return model.destroyed; }, 60), "clicks kill it");
      assert(until(() => player.entity.hp === 0), "another comes, and kills the player");
      assert(until(() => player.entity.hp === 100, 60), "the player returns");
      return engine.console;
    """
    model = {"tags": ["monster"], "mesh": "mesh/mine.vb", "meshScale": [1 / 16] * 3, "position": [8, 2, 8]}
    options = {"entities": [model], "meshes": {"mesh/mine.vb": {"size": [16, 32, 16]}}}
    assert drive(text_of("placed"), None, body, editor=editor, **options) == []


@both_editors
def test_in_the_survival_map_a_right_click_builds_a_plank_for_a_coin(editor):
    body = """
      engine.load(input);
      const player = engine.addPlayer({position: {x: 5.5, y: 1, z: 5.5}});
      run(3);
      for (const button of ["action0", "action1", "action1"]) {
        player.click({x: 8.5, y: 1, z: 5.5}, button);
        run(2);
      }
      return [player.entity.coins, voxels.name(voxels.getVoxel(8, 1, 5))];
    """
    code = text_of("survival", "index.js")
    assert drive(text_of("survival"), None, body, editor=editor, input=code) == [18, "plank_01"]


@pytest.mark.parametrize(
    ("config", "said", "unsaid"),
    [
        (text_of("placed"), ["its tag: monster", "open index.js", "No other code"], ["its mesh", "spawn(", "Mark"]),
        (text_of("survival"), ["its mesh", "its tag: gate, base", "No other code"], ["become", "start()"]),
        (
            text_of("survival").replace("cap: 60", "autostart: false"),
            ['Box3Mob.waves("night").start();', "name it monsters.js"],
            ["No other code"],
        ),
    ],
    ids=["placed", "survival", "started by code"],
)
def test_the_instructions_fit_the_config(config, said, unsaid, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("box3mob.sim.smoke.smoke_test", lambda script, config: None)
    Path("map.yaml").write_text(config, encoding="utf-8")
    assert main(["build", "map.yaml"]) == 0
    output = capsys.readouterr().out
    assert [words for words in said + unsaid if words in output] == said
