"""Reading scenario files: what they mean, and what is said about their mistakes."""

import map_files
import numpy as np
import pytest
from box3mob.problems import InputError
from box3mob.settings import Config
from box3mob.sim.scenario import load_trials, run_trials
from box3mob.sim.testing import split_files
from box3mob.terrain import Terrain, block_ids

CONFIG = Config.model_validate({"monsters": {"zombie": {"mesh": "a"}}})
NO_MONSTERS = "module.exports = { list: () => [] };"

DRAWN = """\
terrain:
  legend: {g: glass}
  layers:
    - |
      #M.3
      ~g.P
    - |
      g
monsters: [{at: M}]
players: [{at: P}]
"""


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "迷宫.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_trials(tmp_path / "迷宫.yaml", CONFIG)

    return load


@pytest.mark.parametrize("saved", [DRAWN, DRAWN.replace("\n", "  \r\n").encode("utf-16"), DRAWN.replace("#M", "＃Ｍ")])
def test_drawing_gives_blocks_columns_and_places(load, saved):
    [trial] = load(saved)
    stone, water, glass = (block_ids()[name] for name in ("stone", "water", "glass"))
    assert trial.terrain.blocks[:5, :5, 0].tolist() == [
        [stone, stone, glass, 0, 0],
        [stone, 0, 0, 0, 0],
        [stone, 0, 0, 0, 0],
        [stone, stone, stone, stone, 0],
        [0, 0, 0, 0, 0],
    ]
    assert trial.terrain.blocks[:2, 1, 1].tolist() == [water, glass]
    assert (trial.name, trial.data["monsters"][0]["at"], trial.data["players"][0]["at"]) == (
        "迷宫",
        (1.5, 1, 0.5),
        (3.5, 1, 1.5),
    )


def test_whole_numbers_are_the_middle_of_a_block_and_others_exact(load):
    [trial] = load("monsters: [{at: [3, 1, 4]}, {at: [3.0, 1, 4.25]}, {at: ['3', 1, '4.0']}]")
    assert [spawn["at"] for spawn in trial.data["monsters"]] == [(3.5, 1, 4.5), (3, 1, 4.25), (3.5, 1, 4)]


def test_places_areas_and_blocks_turn_together(load):
    trials = load(DRAWN + "mirrored: true\nturned: true\nexpect: [stays_out: {min: [1, 1, 1], max: [1, 1, 1]}]")
    assert len({trial.terrain.to_bytes() for trial in trials}) == 8
    for trial in trials:
        [area], [spawn] = trial.data["checks"], trial.data["monsters"]
        assert trial.terrain.blocks[tuple(area["lo"])] == block_ids()["glass"]
        assert np.subtract(area["hi"], area["lo"]).tolist() == [1, 1, 1]
        assert trial.orientation.original(spawn["at"]) == (1.5, 1, 0.5)


def test_map_file_brings_terrain_places_entities_and_physics(load, tmp_path):
    bench = {"name": "bench", "tags": ["刷怪点"], "mesh": "mesh/b.vb", "position": [9, 1.5, 4], "bounds": [64, 16, 16]}
    parts = {
        "entitiesTree": {"1": {"type": 1, "value": {**bench, "collision": True, "fixed": True}}},
        "player": {"initialPosition": {"x": 2.5, "y": 20, "z": 2.5}},
        "physics": {"gravity": -0.2},
    }
    (tmp_path / "town.boxproject").write_bytes(map_files.tar_gz(map_files.project_files(Terrain.flat(), **parts)))
    trials = load("""
terrain: {map: town.boxproject}
turned: true
players: [{at: spawn}, {at: 刷怪点, time: 9}]
expect:
  - console: {text: "-0.2 2 0.5", within: 1}
actions:
  - run: |
      const { x, z } = world.querySelector("#bench").bounds;
      console.log(world.gravity, x, z)
""")
    assert [player["at"] for player in trials[0].data["players"]] == [(2.5, 1, 2.5), (9, 1, 4)]
    assert trials[0].terrain.shape == (32, 32, 32)
    assert [outcome.console[0] for outcome in run_trials(NO_MONSTERS, trials)] == ["-0.2 2 0.5", "-0.2 0.5 2"] * 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("monsters: [{at: [1, 1, 1], kind: zombi}]", 'Did you mean "zombie"'),
        ("monsters: [{at: Q}]", "nothing here is called Q"),
        ("monsters: [{at: 5}]", "not a place"),
        ("monsters: [{at: [1, -1, 1]}]", "monsters"),
        ("monsters: [{at: [99, 1, 1]}]", "outside the terrain"),
        ("players: [{at: [1, 90, 1]}]", "y can be at most 77"),
        ("players: [{at: [1, 0, 1]}]", "inside a block"),
        ("players: [{at: [1, 1, 1], kite: 2, walk: [[2, 1, 2]]}]", "one way only"),
        ("expect: [no_hits]", 'Did you mean "no_hit"'),
        ("expect: [hit: {withn: 3}]", "within"),
        ("expect: [hit: false]", "hit"),
        ("expect: [hit: {after: 40}]", "later than"),
        ("expect: [apart: {after: 4}]", "later than"),
        ("expect: [hit: {who: nobody}]", "nothing here is called nobody"),
        ("expect: [not_pushed: {target: ann}]", "nothing here is called ann"),
        ("actions: [{time: 1}]", "does nothing"),
        ("actions: [teleport: {to: [1, 1, 1]}]", "no player"),
        ("terrain: {boxes: [{min: [0, 0, 0], max: [1, 1, 1], block: glas}]}", 'Did you mean "glass"'),
        ("terrain: {boxes: [{min: [0, 0, 0], max: [1000, 1000, 1000]}]}", "over the limit"),
        ("terrain: {layers: ['.?.']}", "stands for no block"),
        ("terrain: {layers: ['.M.M']}", "more than one place"),
    ],
)
def test_mistake_is_given_its_line(load, text, words):
    with pytest.raises(InputError, match=words) as refusal:
        load(f"name: trial\n{text}\n")
    assert refusal.value.problems[0].line == 2


def test_configs_and_scenarios_are_told_apart(tmp_path):
    texts = {
        "config": "monsters: {zombie: {mesh: a}}\nplayers: {health: 20}",
        "config with a list": "monsters: [{mesh: a}]",
        "waves": "waves: {}",
        "scenario": "monsters: [{at: [1, 1, 1]}]",
        "misspelt scenario": "terrain: {}\nexpct: []",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    configs, scenarios = split_files(tmp_path / name for name in texts)
    assert [path.name for path in scenarios] == ["scenario", "misspelt scenario"]
    with pytest.raises(InputError, match="no config"):
        split_files(scenarios)
    assert len(configs) == 3
