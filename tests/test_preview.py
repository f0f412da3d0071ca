"""`box3mob preview`: what goes into the page. test_viewer.py opens it."""

import re
import shlex
from itertools import groupby
from pathlib import Path

import box3mob
import numpy as np
import pytest
from box3mob.cli import main
from box3mob.generate import TEMPLATES
from box3mob.presets import preset_configs
from box3mob.replay import recording, words
from box3mob.replay.packing import pack_cells, pack_table
from previews import data_of, rows_of, write, write_bestiary, write_yard

ZOMBIE = {"mesh": "mesh/zombie.vb"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "monsters.yaml", {"monsters": {"zombie": ZOMBIE}})
    write_yard(tmp_path)
    return tmp_path


def poses_of(scene, role):
    return [row for row in rows_of(scene["poses"]) if scene["actors"][row["actor"]]["role"] == role]


def cells_of(strips):
    return {(row["x"] + step, row["y"], row["z"]) for row in rows_of(strips) for step in range(row["length"])}


def test_tables_and_cells_survive_packing():
    random = np.random.default_rng(1)
    table = {"wild": random.integers(-(2**31), 2**31, 50), "tame": random.integers(-3, 3, 50)}
    assert rows_of(pack_table(table)) == [{"wild": a, "tame": b} for a, b in zip(*table.values(), strict=True)]
    for share in (0, 0.5, 1):
        cells = random.permutation(np.argwhere(random.random((6, 3, 4)) < share))
        assert cells_of(pack_cells(cells)) == set(map(tuple, cells.tolist()))


def words_in_the_runtime(pattern):
    # The states in nav/ are those of a search.
    paths = [path for path in (TEMPLATES / "runtime").rglob("*.mjs") if path.parent.name != "nav"]
    code = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    return {word for place in re.findall(pattern, code) for word in re.findall(r'"([a-z-]+)"', place)}


def test_every_state_and_reason_of_the_runtime_is_explained_and_no_other():
    # A monster that was removed is not drawn.
    endings = words_in_the_runtime(r'\bretire\(agent, "[^"]+"') - {"removed"}
    states = words_in_the_runtime(r'\bstate(?::| =) "[^"]+"|get state\(\) \{[\s\S]*?\n  \}')
    reasons = words_in_the_runtime(r'\breason(?::| =) (?:[\w.]+ \? "[^"]+" : )?"[^"]+"|\bidle\(agent, [^)]*')
    stuck = words_in_the_runtime(r'\brescue\(agent, "[^"]+"|(?<=emit\("stuck", ).*')
    assert states | endings == set(words.STATES)
    assert (reasons - stuck) | endings == set(words.REASONS)
    assert stuck == set(words.STUCK_REASONS)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"hitbox": [3, 4, 2], "follow_range": 6, "speed": 8},
        {"hitbox": [0.5, 0.5, 0.5], "move": {"climb": 0, "drop": 0, "forbidden": ["grass", "medium_gray"]}},
    ],
)
def test_in_the_arena_monsters_pass_the_door_and_the_stairs_and_strike_from_all_sides(settings, folder):
    zones = {"start": {"min": [0, 0, 0], "max": [9, 9, 9]}}
    config = write(folder, "own.yaml", {"monsters": {"it": {**ZOMBIE, **settings}}, "safe_zones": zones})
    result = box3mob.preview(config)
    assert result.path == Path("out/own.html")
    [scene] = data_of(result.path.read_text(encoding="utf-8"))["scenes"]
    assert scene["verdict"] is None, scene["notes"]
    player, poses = poses_of(scene, "player")[-1], poses_of(scene, "monster")
    firsts, lasts = ({row["actor"]: row for row in rows} for rows in (poses[::-1], poses))
    attackers = {hit["attacker"] for hit in rows_of(scene["hits"]) if hit["victim"] == player["actor"]}
    ring = [lasts[actor] for actor in attackers if lasts[actor]["hasSlot"]]
    bearings = np.sort([np.arctan2(row["z"] - player["z"], row["x"] - player["x"]) for row in ring])
    assert np.diff(bearings, append=bearings[0] + 2 * np.pi).max() < np.pi
    assert any(firsts[row["actor"]]["x"] < poses_of(scene, "player")[0]["x"] for row in ring), (
        "none came all the way from the meadow"
    )
    rise = 0 if "move" in settings else 3
    assert {round((row["y"] - firsts[row["actor"]]["y"]) / recording.GRAIN) for row in ring} == {rise}


def test_the_arena_shows_whom_a_boss_summons_and_not_the_spawners(folder):
    boss = {**ZOMBIE, "speed": 0, "phases": [{"below": 80, "summon": {"imp": 2}}]}
    spawners = {"nest": {"monster": "stray", "at": [2, 3, 2]}}
    config = write(
        folder, "own.yaml", {"monsters": {"boss": boss, "imp": ZOMBIE, "stray": ZOMBIE}, "spawners": spawners}
    )
    [scene] = data_of(box3mob.preview(config, monster="boss").html)["scenes"]
    assert [actor["name"] for actor in scene["actors"] if actor["role"] == "monster"] == ["boss", "imp 1", "imp 2"]
    assert any(each["text"].startswith("Phase") for each in scene["happenings"])


def test_skills_effects_doors_and_drops_are_recorded_as_they_happened(folder):
    [scene] = data_of(box3mob.preview(write_bestiary(folder)).html)["scenes"]
    names = [actor["name"] for actor in scene["actors"]]
    told = {(names[each["actor"]] if each["actor"] >= 0 else "", each["text"]) for each in scene["happenings"]}
    assert told >= {
        ("mage", "It began the skill frost."),
        ("player1", "A slow took hold."),
        ("pup", "It was summoned by mage."),
        ("mage", "It healed mage by 7."),
        ("ghost", "It opened a door."),
        ("", "A door shut again."),
        ("player1", "Picked up coin: 2."),
    }
    [ring] = scene["rings"]
    assert [*ring["centre"][::2], ring["radius"]] == pytest.approx([12.5, 4.5, 2], abs=0.05)
    assert [hit["damage"] / recording.GRAIN for hit in rows_of(scene["hits"]) if hit["damage"] < 0] == [-7]

    def looks_of(name, key):
        looks = (scene["looks"][row["look"]][key] for row in rows_of(scene["poses"]) if names[row["actor"]] == name)
        return [look for look, _run in groupby(looks)]

    assert looks_of("door", "isOpen") == [False, True, False]
    assert looks_of("player1", "effects") == [[], ["slow"], []]
    assert looks_of("mage", "tag") == ["Mage 4"]
    assert {scene["actors"][names.index(name)]["team"] for name in ("mage", "pup")} == {scene["teams"][0]["name"]}


@pytest.mark.parametrize(("preset", "why"), [("pet", "follows its owner"), ("sheep", "runs from whoever hurt it")])
def test_the_arena_shows_what_a_peaceful_kind_does(preset, why, folder):
    [scene] = data_of(box3mob.preview(preset_configs()[preset]).html)["scenes"]
    assert any(why in doing["why"] for doing in scene["doings"])
    assert scene["notes"] == []


def test_a_map_gets_its_safe_places_and_traps_and_the_configs_own_spawners(folder):
    spawners = {"nest": {"monster": "zombie", "at": [20, 4, 2], "cap": 2}}
    config = write(folder, "own.yaml", {"monsters": {"zombie": ZOMBIE}, "spawners": spawners})
    data = data_of(box3mob.preview(config, map="yard.gz").html)
    [overlay], [terrain], (chase, opening) = data["overlays"], data["terrains"], data["scenes"]
    assert terrain["shape"] == [24, 8, 24]
    assert (5, 8, 5) in cells_of(overlay["safe"]["strips"])
    assert cells_of(overlay["traps"]["strips"]) == {(x, 2, z) for x in range(14, 18) for z in range(14, 18)}
    assert chase["verdict"] is None
    assert rows_of(chase["hits"])
    assert len({row["actor"] for row in poses_of(opening, "monster")}) >= 2


def test_the_command_that_test_prints_replays_its_chase(folder):
    chase = box3mob.run_tests("monsters.yaml", map="yard.gz").monsters["zombie"].chases[3]
    assert main(shlex.split(chase.replay)[1:]) == 0
    [scene] = data_of(Path("out/monsters.html").read_text(encoding="utf-8"))["scenes"]
    start = poses_of(scene, "monster")[0]
    assert [start[axis] / recording.GRAIN for axis in "xyz"] == pytest.approx(chase.chase.start, abs=0.05)
    assert rows_of(scene["hits"])[0]["frame"] * 0.064 == pytest.approx(chase.outcome.met[0])


def test_a_scenario_is_shown_in_the_heading_in_which_it_fails(folder, capsys):
    scenario = {
        "turned": True,
        "monsters": [{"at": [3, 1, 3]}],
        "expect": [{"becomes_true": {"code": "Box3Mob.list()[0].position.x < 9", "within": 1}}],
    }
    assert main(["preview", "monsters.yaml", str(write(folder, "corner.yaml", scenario))]) == 0
    [scene] = data_of(Path("out/monsters.html").read_text(encoding="utf-8"))["scenes"]
    assert (scene["verdict"], scene["title"]) == ("failed", "corner (Arena, turned 90 degrees)")
    assert scene["notes"][0] in capsys.readouterr().out


def test_a_run_that_is_too_long_for_a_page_says_so(folder, monkeypatch):
    monkeypatch.setattr(recording, "MOST_ROWS", 900)
    [scene] = data_of(box3mob.preview("monsters.yaml").html)["scenes"]
    assert 100 < scene["poses"]["rows"] < 900
    assert scene["notes"][0].startswith("Only the first")


def test_a_script_that_throws_is_shown_with_its_error(folder):
    (folder / "index.js").write_text("throw new Error('my mistake');", encoding="utf-8")
    scenario = write(folder, "own.yaml", {"script": "index.js", "players": [{"at": [3, 1, 3]}]})
    [scene] = data_of(box3mob.preview(["monsters.yaml", scenario]).html)["scenes"]
    assert scene["verdict"] == "failed"
    assert "my mistake" in scene["notes"][0]
    with pytest.raises(box3mob.InputError, match="overwrite an input"):
        box3mob.preview(["monsters.yaml", scenario], "index.js")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--monster zombi", 'Did you mean "zombie"'),
        ("--from 1,4,1 --to 9,4,9", "needs all of"),
        ("--map yard.gz --from 1,4,1", "needs all of"),
        ("--map yard.gz --from 1,4 --to 9,4,9", "--from: 1,4 is not a place"),
        ("--map yard.gz --from 1,4,1 --to nan,4,9", "--to: nan,4,9 is not a place"),
        ("--map yard.gz --from 99,4,1 --to 9,4,9", "--from: this place is outside"),
        ("--map yard.gz --from １，４，１ --to 5,4,5", "--to: a player here would be inside a block"),
        ("--map yard.gz -o yard.gz", "overwrite an input"),
        ("--map monsters.yaml", "monsters.yaml: "),
    ],
)
def test_bad_arguments_are_named_and_nothing_is_written(arguments, complaint, folder, capsys):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert main(["preview", "monsters.yaml", *arguments.split()]) == 2
    assert complaint in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_the_page_is_opened_only_from_a_terminal(folder, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    command = ["preview", "monsters.yaml", str(write(folder, "empty.yaml", {"expect": [{"no_console": {"until": 1}}]}))]
    for is_terminal, options in ((False, []), (True, ["--no-open"]), (True, [])):
        assert opened == []
        monkeypatch.setattr("sys.stdout.isatty", lambda answer=is_terminal: answer)
        assert main(command + options) == 0
    assert opened == [(folder / "out" / "monsters.html").resolve().as_uri()]
