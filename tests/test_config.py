"""Several files as one config, inheritance, and the limits on hostile files."""

import subprocess
import sys

import pytest
from box3mob import InputError, config_from_data, load_config, schema


@pytest.fixture
def save(tmp_path):
    def write(*texts):
        paths = [tmp_path / f"{number}.yaml" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        return paths

    return write


def problems_of(paths):
    with pytest.raises(InputError) as caught:
        load_config(paths)
    return caught.value.problems


def test_a_monster_extends_one_in_a_later_file(save):
    merged = load_config(
        save(
            """
monsters:
  pacifist: {extends: brute, melee: false, ranged: true, move: {breaks: false}}
  brute: {extends: zombie, melee: {damage: 30}, hitbox: [2, 3, 2], move: {breaks: {stone: 4}}}
debug: true
""",
            """
monsters:
  zombie: {mesh: z, melee: {damage: 3, reach: 2}, ranged: {range: 9}, move: {breaks: {dirt: 1}}}
debug: true
""",
        )
    )
    zombie = {"mesh": "z", "melee": {"damage": 3, "reach": 2}, "ranged": {"range": 9}, "move": {"breaks": {"dirt": 1}}}
    brute = zombie | {
        "melee": {"damage": 30, "reach": 2},
        "hitbox": [2, 3, 2],
        "move": {"breaks": {"dirt": 1, "stone": 4}},
    }
    monsters = {"pacifist": brute | {"melee": False, "move": {}}, "brute": brute, "zombie": zombie}
    assert merged == config_from_data({"monsters": monsters, "debug": True})
    assert list(merged.monsters) == list(monsters)


def test_a_name_or_a_value_in_two_files_is_a_mistake(save):
    paths = save("monsters:\n  a: {mesh: m}\ndebug: true", "debug: false\nmonsters:\n  b: {mesh: m}\n  a: {mesh: m}")
    debug, monster = problems_of(paths)
    assert (debug.file, debug.line, monster.file, monster.line) == (paths[1], 1, paths[1], 4)
    assert f"{paths[0]}:2" in monster.message


def test_an_inherited_mistake_is_reported_once_where_it_is_written(save):
    paths = save("monsters:\n  b: {extends: a}\n  c: {extends: b}", "monsters:\n  a:\n    mesh: m\n    speed: -1")
    (problem,) = problems_of(paths)
    assert (problem.file, problem.line, problem.key) == (paths[1], 4, "monsters.a.speed")


@pytest.mark.parametrize(
    ("monsters", "line", "words"),
    [
        ("a: {extends: a}", 2, "a -> a"),
        ("a: {mesh: mesh/}", 2, "mesh/NAME.vb"),
        ("c: {extends: a}\n  a: {extends: b}\n  b: {extends: a}", 4, "circle: a -> b -> a"),
        ("zombie: {mesh: m}\n  b: {extends: zombi}", 3, 'Did you mean "zombie"'),
        ("a: {mesh: m}\n  b: {mesh: m, extend: a}", 3, 'Did you mean "extends"'),
        ("a: {mesh: m}\n  b: {extends: [a]}", 3, "one monster"),
        ("a:\n    mesh: m\n    move:\n      breaks: {dirtt: 1}", 5, "dirt"),
        ("a:\n    mesh: m\n    melee: {reach: 0}", 4, "reach"),
        ("a:\n    mesh: m\n    melee: {raech: 1}", 4, 'Did you mean "reach"'),
        ("a:\n    mesh: m\n    phases:\n      - {below: 5, sped: 1}", 5, 'Did you mean "speed"'),
        ("a:\n    mesh: m\n    patrol: [10, -9, 10]", 4, 'found "-9"'),
        ("a:\n    mesh: m\n    speed: .nan", 4, "a number"),
        ("a:\n    mesh: m\n    speed: 1e999", 4, "a number"),
        ("", 1, "found nothing"),
    ],
)
def test_a_mistake_in_a_config_is_named_once(save, monsters, line, words):
    (problem,) = problems_of(save(f"monsters:\n  {monsters}"))
    assert problem.line == line
    assert words in str(problem)


def test_conflicts_are_reported_together_with_other_mistakes(save):
    text = """monsters:
  a:
    mesh: m
    speed: fast
    move: {leap: 8, breaks: {dirtt: 1}}
  b: {mesh: m, melee: {reach: 0}, phases: [{below: 5, summon: {c: 1}}]}
  c: 7
"""
    keys = ["monsters.a.speed", "monsters.a.move.breaks.dirtt", "monsters.b.melee.reach", "monsters.c"]
    assert [problem.key for problem in problems_of(save(text))] == keys


def test_a_name_that_looks_like_a_number_is_kept_as_written(save):
    monsters = load_config(save("monsters:\n  007: {mesh: 007, tags: [1.50]}\n  no: {extends: 007}")).monsters
    assert (monsters["no"].mesh, monsters["no"].tags) == ("mesh/007.vb", ("1.50",))


def test_data_from_a_program_is_checked_like_a_file():
    with pytest.raises(InputError, match=r"monsters\.a\.sped: .*\n.*speed"):
        config_from_data({"monsters": {"a": {"mesh": "m", "sped": 1}}})
    loop = {}
    loop["monsters"] = loop
    with pytest.raises(InputError, match="nested"):
        config_from_data(loop)


def test_the_schema_describes_every_setting_and_allows_extends():
    definitions = schema()["$defs"]
    assert all(each["description"] for section in definitions.values() for each in section["properties"].values())
    assert [form["required"] for form in definitions["WrittenMonster"]["anyOf"]] == [["mesh"], ["extends"]]


HOSTILE = {
    "1 MB": "#" * 1_000_001,
    "levels deep": "monsters: " + "[" * 900_000,
    "32 levels": "a0: &a0 1\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(2000)),
    "100000 values": "a0: &a0 1\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(20)),
    "each use of an alias": f"a: &a {'x' * 900_000}\nb: [{'*a,' * 10_000}]",
    "alias (*name)": f"a: &a {{{','.join(f'k{n}: 1' for n in range(9000))}}}\nb: {{<<: [{'*a,' * 9000}]}}",
    "of extends": f"monsters:\n  a: {{tags: [{'t,' * 9000}]}}\n"
    + "".join(f"  m{n}: {{extends: a}}\n" for n in range(400)),
    "limit is 500": "monsters:\n" + "".join(f"  m{n}: {{mesh: m}}\n" for n in range(501)),
    "more mistakes": "monsters:\n  a:\n" + "".join(f"    key{n}: 1\n" for n in range(9000)),
    "written twice": "a: 1\n" * 190_000,
    "not a config": "a" + " " * 500_000 + "b\n" + "a\u3000" * 100_000,
}
CAPPED_LOAD = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (300_000_000, 300_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
import box3mob
for path in sys.argv[1:]:
    try:
        box3mob.load_config(path)
    except box3mob.InputError as error:
        print(ascii(str(error)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps on memory and time are Linux's")
def test_hostile_files_are_refused_within_caps_on_memory_and_time(save):
    command = [sys.executable, "-c", CAPPED_LOAD, *save(*HOSTILE.values()), "/dev/zero"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    for words, report in zip([*HOSTILE, "1 MB"], result.stdout.splitlines(), strict=True):
        assert words in report
        assert len(report) < 30_000


def test_every_kind_of_typing_mistake_is_reported_in_one_run(tmp_path):
    lines = {
        "```yaml": None,
        "monsters:": None,
        "  a：": None,
        "    mesh:\xa0mesh/僵尸.vb": None,
        "    speed:4": None,
        "\thealth: 5": "tab",
        "    hitbox: [1，2，1]": None,
        "    tags: [红队，蓝队]": "full-width comma",
        "    sped: 3": '"speed"',
        "    turn_rate: 100": None,
        "    turn_rate: 200": "twice",
        "    move: {breaks: {drit: 1}}": '"dirt"',
        "  b:": None,
        "    extends: c": None,
        "    helth: 3": '"health"',
        "    move: {forbidden: [lava1]}": '"lava01"',
        "  c:": None,
        "    extends: b": "circle",
        "    ranged: {keep_away: 30}": None,  # It might inherit a longer range.
        "player: true": '"players"',
        "``` ": None,
    }
    (tmp_path / "a.yaml").write_text("\n".join(lines), encoding="utf-8")
    (tmp_path / "b.yaml").touch()
    with pytest.raises(InputError) as caught:
        load_config([tmp_path / "a.yaml", tmp_path / "b.yaml"])
    expected = [*((number, words) for number, words in enumerate(lines.values(), 1) if words), (1, "empty")]
    assert [problem.line for problem in caught.value.problems] == [number for number, _words in expected]
    for problem, (_number, words) in zip(caught.value.problems, expected, strict=True):
        assert words in problem.message + problem.fix


@pytest.mark.parametrize(
    "typed", ["僵尸A", "mesh\\僵尸A.vb", "./mesh/僵尸A.vb", "/Mesh/僵尸A.VB", "mesh／僵尸A。vb", "“mesh/僵尸A.vb”"]
)
def test_a_mesh_is_found_however_its_path_is_typed(save, typed):
    assert load_config(save(f"monsters:\n  a:\n    mesh: {typed}")).monsters["a"].mesh == "mesh/僵尸A.vb"
