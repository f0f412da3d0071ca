"""`box3mob test --map`: safe places, traps, markers and chases, on small maps of known answers."""

import json
import math
import shlex

import map_files
import pytest
import yaml
from box3mob import InputError, load_config, run_tests
from box3mob.cli import main
from box3mob.maps import GameMap, MapEntity
from box3mob.sim.scenario import prepare, run_trials
from box3mob.survey import chase_scenario, report, survey_map
from box3mob.terrain import Terrain
from harness import build

MESH = {"mesh": "mesh/a.vb"}
ARCHER = {"melee": False, "ranged": {"range": 8}}


def config_of(monsters, **sections):
    return {"monsters": {kind: {**MESH, **settings} for kind, settings in monsters.items()}, **sections}


def field():
    return Terrain.empty((32, 32, 32)).fill((0, 0, 0), (30, 5, 30))


def yard():
    """Feet are at y = 6."""
    terrain = field()
    terrain.fill((3, 6, 3), (3, 7, 3))  # A pillar within reach,
    terrain.fill((3, 6, 9), (5, 10, 11))  # a tower out of reach,
    terrain.fill((3, 6, 16), (3, 9, 16))  # a pillar out of reach
    terrain.fill((3, 6, 28), (3, 25, 28))  # and one that no player gets onto.
    terrain.fill((12, 4, 3), (13, 5, 4), "air")  # A pit that it drops into,
    terrain.fill((12, 1, 10), (14, 5, 12), "air")  # one that is deeper than its drop,
    terrain.fill((12, 5, 18), (13, 5, 19), "air")  # and a dip that it climbs out of.
    return terrain.fill((20, 6, 20), (26, 11, 26)).fill((21, 6, 21), (25, 9, 25), "air")  # A sealed room.


def entity(name, position, tags=(), size=(1, 1, 1), collides=False, fixed=True):
    voxels = tuple(16 * side for side in size)
    mesh = f"mesh/{name}.vb"
    return MapEntity(name, tags, position, mesh, voxels, (1 / 16,) * 3, (0, 0, 0, 1), collides, fixed, not fixed, 1, 1)


def summary(regions):
    return [(len(region.cells), region.low, region.cause) for region in regions]


@pytest.fixture(scope="module")
def surveyed():
    monsters = {"zombie": {}, "archer": ARCHER, "climber": {"move": {"climb": 6, "drop": 6}}, "sheep": {"melee": False}}
    monsters["bat"] = {"move": {"fly": True}}
    config = config_of(monsters, safe_zones={"inn": {"min": [20, 6, 2], "max": [21, 8, 3]}})
    return survey_map(build(config)[0], GameMap(yard())).monsters


def test_no_pillar_is_safe_from_a_flyer_and_no_pit_traps_it(surveyed):
    bat = surveyed["bat"]
    assert [region.cause for region in bat.safe_places] == ["safe_zone"]
    assert not bat.traps


def test_safe_places_are_those_that_a_player_gets_to_and_the_monster_cannot_hit(surveyed):
    inn = (4, (20, 6, 2), "safe_zone")
    assert summary(surveyed["zombie"].safe_places) == [
        (49, (20, 12, 20), "out_of_reach"),
        (9, (3, 11, 9), "out_of_reach"),
        (9, (12, 1, 10), "out_of_reach"),
        inn,
        (1, (3, 10, 16), "out_of_reach"),
    ]
    assert summary(surveyed["climber"].safe_places) == [inn]
    assert surveyed["sheep"].safe_places == ()


def test_shots_reach_all_but_the_middle_of_a_roof(surveyed):
    roof, inn = surveyed["archer"].safe_places
    assert (roof.middle, inn.cause) == ((23, 12, 23), "safe_zone")
    assert len(roof.cells) < 49


def test_traps_are_the_pits_that_it_cannot_leave(surveyed):
    assert summary(surveyed["zombie"].traps) == [(9, (12, 1, 10), "knocked_in"), (4, (12, 4, 3), "walks_in")]
    assert surveyed["climber"].traps == ()


def test_the_pasted_script_agrees_with_the_survey(surveyed):
    config, script = build(config_of({"zombie": {}}))
    assert "surveyFeature" not in script
    safe = {tuple(cell) for region in surveyed["zombie"].safe_places for cell in region.cells.tolist()}
    cells = [(3, 8, 3), (3, 10, 16), (5, 11, 11), (12, 4, 3), (12, 1, 10), (20, 12, 20), (12, 5, 18)]
    chases = [chase_scenario(config, "zombie", (9.5, 6, 14.5), (x + 0.5, y, z + 0.5), 10) for x, y, z in cells]
    game_map = GameMap(yard())
    trials = [trial for chase in chases for trial in prepare(chase, config, game_map=game_map)]
    assert [not it.passed for it in run_trials(script, trials, per_engine=10)] == [cell in safe for cell in cells]


def test_fixed_furniture_is_ground_to_stand_on():
    wardrobe = entity("wardrobe", (10, 8.5, 10), size=(2, 5, 2), collides=True)
    found = survey_map(build(config_of({"zombie": {}}))[0], GameMap(field(), entities=(wardrobe,)))
    assert summary(found.monsters["zombie"].safe_places) == [(4, (9, 11, 9), "out_of_reach")]


def test_markers_are_judged_by_what_a_monster_spawned_there_can_do():
    places = {
        "fine": [8, 6, 8],
        "floor": [8, 5, 14],
        "sealed": [23.5, 6, 23.5],
        "pit": [13.5, 1, 11.5],
        "tower": [4.5, 11, 10.5],
        "void": [200, 6, 8],
        "rock": [15, 1, 26],
        "tag": "nest",
        "typo": "nset",
    }
    spawners = {name: {"monster": "zombie", "at": at} for name, at in places.items()}
    spawners["lookout"] = {"monster": "turret", "at": places["tower"]}
    monsters = {"zombie": {"patrol": [[8, 6, 20], [23, 12, 23]]}, "turret": {"speed": 0, **ARCHER}}
    config = config_of(monsters, spawners=spawners, waves={"night": {"at": [23, 6, 23], "rounds": [{"zombie": 1}]}})
    entities = (
        entity("n", (9.5, 6.5, 20.5), ("nest",)),
        entity("chest", (23.5, 6.5, 23.5), ("loot",)),
        entity("lost", (22.5, 6.5, 23.5), ("刷怪点",)),
    )
    found = survey_map(build(config)[0], GameMap(yard().fill((10, 6, 22), (19, 8, 30)), entities=entities)).monsters
    assert [(it.name, it.status, it.is_dead) for it in found["zombie"].markers] == [
        ("fine", "ok", False),
        ("floor", "moved", False),
        ("sealed", "cut_off", True),
        ("pit", "cut_off", True),
        ("tower", "cut_off", True),
        ("void", "no_ground", True),
        ("rock", "buried", True),
        ("tag", "ok", False),
        ("typo", "missing", True),
        ("night", "cut_off", True),
        ("zombie", "ok", False),
        ("zombie", "off_its_ground", True),
        ("chest", "cut_off", False),
        ("lost", "cut_off", True),
    ]
    assert found["turret"].markers[0].status == "ok"
    safe = {tuple(cell) for region in found["turret"].safe_places for cell in region.cells.tolist()}
    assert (28, 6, 10) in safe and (11, 6, 14) not in safe


def test_a_patrol_stop_must_be_walked_to_and_a_bare_terrain_cannot_lack_a_tag():
    config = config_of({"zombie": {"patrol": [[8, 6, 20], [23, 12, 23], "post"]}})
    markers = survey_map(build(config)[0], GameMap(yard())).monsters["zombie"].markers
    assert [(it.status, it.is_dead) for it in markers] == [("ok", False), ("off_its_ground", True), ("unknown", False)]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "CHASES", 8)

    def write(config, terrain, **parts):
        paths = tmp_path / "my monsters.yaml", tmp_path / "it's a $map.boxproject"
        paths[0].write_text(yaml.safe_dump(config, sort_keys=False), encoding="utf-8")
        paths[1].write_bytes(map_files.tar_gz(map_files.project_files(terrain, **parts)))
        return paths

    return write


def test_chases_are_fair_to_every_kind_of_monster(files):
    monsters = {
        "zombie": {},
        "archer": {**ARCHER, "ranged": {"speed": 2}},
        "turret": {"speed": 0, **ARCHER},
        "dim": {"follow_range": 4},
        "watcher": {"must_see": True},
        "dog": {"leash": 6},
        "slow": {"turn_rate": 20, "melee": {"windup": 4}},
        "sheep": {"melee": False},
        "digger": {"move": {"breaks": {"stone": 0.5}}},
    }
    config, path = files(
        config_of(
            monsters,
            spawners={"den": {"monster": "zombie", "at": [8, 6, 8], "cap": 5, "respawn": 0}},
            waves={"night": {"at": [9, 6, 25], "rounds": [{"zombie": 9}], "endless": True, "pause": 0}},
            safe_zones={"inn": {"min": [27, 6, 0], "max": [31, 20, 31]}},
        ),
        yard(),
    )
    steps = []
    found = run_tests(config, map=path, on_progress=lambda ended, total: steps.append(ended / total))
    assert [str(miss.outcome) for monster in found.monsters.values() for miss in monster.misses] == []
    assert {kind: len(monster.catch_times) for kind, monster in found.monsters.items()} == dict.fromkeys(monsters, 8)
    assert max(math.dist(it.chase.start, it.chase.to) for it in found.monsters["zombie"].chases) > 15
    assert found.passed and steps == sorted(steps) and steps[-1] == 1


def test_a_chase_plays_out_the_same_alone_and_the_seed_chooses_the_pairs(files):
    config_path, path = files(config_of({"zombie": {}}), yard())
    config, script = build(config_of({"zombie": {}}))
    found = run_tests(config_path, map=path, seed=7)
    played = found.monsters["zombie"].chases
    scenarios = [chase_scenario(config, "zombie", it.chase.start, it.chase.to) for it in played]
    alone = run_trials(script, [trial for it in scenarios for trial in prepare(it, config, game_map=found.game_map)])
    assert [outcome.met for outcome in alone] == [it.outcome.met for it in played]
    for seed, is_same in (7, True), (-8, False):
        again = survey_map(config, found.game_map, chases=8, seed=seed).monsters["zombie"].chases
        assert (again == tuple(it.chase for it in played)) == is_same


def test_a_miss_fails_and_is_named_with_a_command_that_a_shell_takes(files, capsys):
    """Routes know nothing of a loose crate, and this one is wedged in the only door."""
    terrain = field().fill((15, 6, 0), (16, 12, 30)).fill((15, 6, 15), (16, 8, 15), "air")
    crate = {"position": [16, 7.5, 15.5], "bounds": [30, 46, 15], "scale": [1 / 16] * 3, "mesh": "mesh/crate.vb"}
    crate |= {"collision": True, "fixed": False, "gravity": True, "mass": 256, "friction": 10}
    name = "big [red] one; $(rm)"
    config, path = files(config_of({name: {}}), terrain, entitiesTree={"1": {"type": 1, "value": crate}})
    assert main(["test", str(config), "--map", str(path), "--json"]) == 1
    result = json.loads(capsys.readouterr().out)
    chases = result["monsters"][name]["chases"]
    misses = [chase for chase in chases if not chase["caught"]]
    assert misses and not result["passed"]
    assert all((miss["from"][0] < 16) != (miss["to"][0] < 16) for miss in misses)
    *words, start, _, to = shlex.split(misses[0]["replay"])
    assert words == ["box3mob", "preview", str(config), "--map", str(path), "--monster", name, "--from"]
    assert json.loads(f"[[{start}], [{to}]]") == [misses[0]["from"], misses[0]["to"]]
    assert main(["test", str(config), "--map", str(path)]) == 1
    assert misses[0]["replay"] in capsys.readouterr().out


def test_a_script_that_throws_in_every_chase_is_named_without_stack_traces(files, capsys, monkeypatch):
    config, path = files(config_of({"zombie": {}}), field())
    script = report.generate(load_config(config))
    sabotage = 'Box3Mob.on("spawn", () => [0].map(() => null.oops));'
    monkeypatch.setattr(report, "generate", lambda config: script + sabotage)
    assert main(["test", str(config), "--map", str(path)]) == 1
    errors = [line for line in capsys.readouterr().out.splitlines() if "oops" in line]
    place = f"(reading 'oops') (monsters.js:{len(script.splitlines()) + 1})"
    assert errors and all(place in line and "u000a" not in line for line in errors)


def test_safe_places_and_traps_do_not_fail_but_a_dead_marker_does(files, capsys):
    for at, status in ([8, 6, 8], 0), ([23, 6, 23], 1):
        config, path = files(config_of({"zombie": {}}, spawners={"den": {"monster": "zombie", "at": at}}), yard())
        assert main(["test", str(config), "--map", str(path)]) == status
        printed = capsys.readouterr().out
        assert "8 of 8 chases" in printed and "49 around [23, 12, 23]" in printed and "knocked in" in printed
        assert ("FAILED Spawner den [23, 6, 23]: It is cut off" in printed) == bool(status)


def test_a_monster_that_fits_nowhere_fails(files):
    config, path = files(config_of({"zombie": {"move": {"forbidden": ["stone"]}}}), field())
    found = run_tests(config, map=path)
    assert not found.passed and found.monsters["zombie"].survey.ground == 0


def test_bad_input_is_refused(files, tmp_path, capsys):
    config, path = files(config_of({"zombie": {}}), Terrain.flat(block="water"))
    with pytest.raises(InputError, match="nowhere on this map"):
        run_tests(config, map=path)
    (tmp_path / "scenario.yaml").write_text("expect: [hit]", encoding="utf-8")
    with pytest.raises(InputError, match="its own terrain"):
        run_tests([config, tmp_path / "scenario.yaml"], map=path)
    assert main(["test", str(config), "--seed", "2"]) == 2
    assert main(["test", str(config), "--map", str(tmp_path / "none.gz")]) == 2
    assert "none.gz" in capsys.readouterr().err
