"""Whatever is plainly three numbers is a place, wherever a place is read."""

import pytest
from box3mob import InputError, config_from_data, load_config
from box3mob.reading import load_document
from box3mob.sim.scenario.format import Scenario

TYPED = [
    *["10，9，10", "10, 9, 10", "10,9,10", "10 9 10", "10、9、10", "10；9；10", "１０\u3000９\u3000１０"],
    *["（10，9，10）", "(10, 9, 10)", "(10 9 10)", "【10 9 10】", "【10，9，10】", "{10, 9, 10}", "<10 9 10>"],
    *["[10 9 10]", "[10 9, 10]", "[(10, 9, 10)]", "［10 9 10］", "'10, 9, 10'", "“10 9 10”", "[+10, 9, 10]"],
    *["{x: 10, y: 9, z: 10}", "{y: 9, z: 10, x: 10}", "x=10 y=9 z=10", "X:10 Y:9 Z:10"],
]
ON_A_LINE_OF_ITS_OWN = [
    "10 9 10,",
    "[10, 9, 10],",
    "[10, 9, 10]；  # 门口",
    "（10，9，10）。",
    "new GameVector3(10, 9, 10)",
]
CONFIG = """\
monsters:
  a:
    mesh: a
    patrol: PLACE
spawners:
  den:
    monster: a
    at: PLACE
waves:
  night:
    rounds: [a: 1]
    at:
      - gate
      - PLACE
safe_zones:
  home:
    min: PLACE
    max: [20, 20, 20]
"""
CONFIG_IN_BRACKETS = """\
monsters: {a: {mesh: a, patrol: PLACE}}
spawners: {den: {at: PLACE, monster: a}}
safe_zones: {home: {min: PLACE，max: [20, 20, 20]}}
"""
SCENARIO = """\
terrain: {boxes: [{min: PLACE, max: PLACE}]}
monsters: [{at: PLACE, go_to: PLACE}]
players:
  - at: PLACE
    walk:
      - PLACE
expect: [arrives: {at: PLACE}, stays_out: {min: PLACE, max: PLACE}]
"""


@pytest.fixture
def save(tmp_path):
    def write(text, place):
        (tmp_path / "a.yaml").write_text(text.replace("PLACE", place), encoding="utf-8")
        return tmp_path / "a.yaml"

    return write


@pytest.mark.parametrize(
    ("text", "typed"),
    [*((CONFIG, each) for each in TYPED + ON_A_LINE_OF_ITS_OWN), *((CONFIG_IN_BRACKETS, each) for each in TYPED)],
    ids=lambda text: text[:26],
)
def test_three_numbers_are_a_point_in_a_config(save, text, typed):
    assert load_config(save(text, typed)) == load_config(save(text, "[10, 9, 10]"))


@pytest.mark.parametrize("typed", TYPED)
def test_three_numbers_are_a_point_in_a_scenario(save, typed):
    assert load_document(save(SCENARIO, typed), Scenario) == load_document(save(SCENARIO, "[10, 9, 10]"), Scenario)


def test_a_typed_whole_number_is_the_middle_of_a_block_and_others_exact(save):
    [spawn] = load_document(save("monsters: [{at: PLACE}]", "3.0 1。5 4"), Scenario).monsters
    assert spawn.at.value == (3, 1.5, 4.5)


@pytest.mark.parametrize(
    "typed", ["[(1, 2, 3), gate, (4, 5, 6)]", "[（1，2，3）, gate, 【4，5，6】]", "[1 2 3, gate, {x: 4, y: 5, z: 6}]"]
)
def test_a_list_may_mix_typed_points_and_tags(save, typed):
    patrol = load_config(save("monsters: {a: {mesh: a, patrol: PLACE}}", typed)).monsters["a"].patrol
    assert [place.tag or place.point for place in patrol] == [(1, 2, 3), "gate", (4, 5, 6)]


@pytest.mark.parametrize("tag", ["post 2", "1-2-3", "'7'", "x1 y2 z3", "3号门", "1.2.3", "1 2", "（北门）"])
def test_a_tag_with_digits_stays_a_tag(save, tag):
    [place] = load_config(save("monsters: {a: {mesh: a, patrol: PLACE}}", tag)).monsters["a"].patrol
    assert place.tag == tag.strip("'")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("[10, 9]", "three numbers"),
        ("10,5 9 10", "without commas"),
        ("{x: 1, y: 2, y2: 3}", "three numbers"),
        ("10 -9 10", 'at least 0, but found "-9"'),
    ],
)
def test_what_is_nearly_a_place_is_a_mistake_and_not_a_tag(save, typed, words):
    with pytest.raises(InputError, match=words) as caught:
        load_config(save("monsters:\n  a:\n    mesh: a\n    patrol: PLACE", typed))
    assert [problem.line for problem in caught.value.problems] == [4]


def test_three_numbers_are_a_size_where_one_is_wanted_and_text_where_text_is(save):
    text = "monsters: {a: {mesh: a, hitbox: PLACE, phases: [{below: 50, say: PLACE}]}}"
    monster = load_config(save(text, "3，2，1")).monsters["a"]
    assert (monster.hitbox, monster.phases[0].say) == ((3, 2, 1), "3，2，1")


def test_a_program_may_give_a_point_as_the_script_does():
    config = config_from_data({"monsters": {"a": {"mesh": "a", "patrol": {"x": 1, "y": 2, "z": 3.5}}}})
    assert config.monsters["a"].patrol[0].point == (1, 2, 3.5)


def test_a_comma_at_the_end_of_each_line_is_ignored(save):
    text = (
        "monsters:\n  a:\n    mesh: 'a'PLACE\n    speed: 4PLACE\n    must_see: truePLACE\n    move: {water: swim}PLACE"
    )
    assert load_config(save(text, ",")) == load_config(save(text, "，")) == load_config(save(text, ""))


@pytest.mark.parametrize("mark", [",", "，", "、", ";", "；", ",  # 模型", " ,", " ，"])
def test_a_comma_after_a_name_is_not_part_of_it(save, mark):
    text = """\
monsters:
  a:
    mesh: mesh/僵尸.vbPLACE
    tags: bossPLACE
    patrol: 东门PLACE
    melee:
      damage_type: firePLACE
    sounds:
      die: 惨叫PLACE
    animation:
      idle: 站.vbPLACE
      walk: runPLACE
"""
    config = load_config(save(text, mark))
    assert config.monsters["a"].mesh == "mesh/僵尸.vb"
    assert config == load_config(save(text, ""))


@pytest.mark.parametrize("typed", ["「10，9，10」", "〔10，9，10〕", "10，9，10# 门口", "（10，9，10） // 2号门"])
def test_other_brackets_and_a_remark_do_not_make_a_point_a_tag(save, typed):
    assert load_config(save(CONFIG, typed)) == load_config(save(CONFIG, "[10, 9, 10]"))


@pytest.mark.parametrize(
    "typed",
    ["（1，2，3），（4，5，6）", "（1，2，3）（4，5，6）", "(1,2,3), (4,5,6),", "1 2 3；4 5 6", "【1 2 3】、【4 5 6】"],
)
def test_several_points_need_no_list_around_them(save, typed):
    patrol = load_config(save("monsters:\n  a:\n    mesh: a\n    patrol: PLACE", typed)).monsters["a"].patrol
    assert [place.point for place in patrol] == [(1, 2, 3), (4, 5, 6)]


@pytest.mark.parametrize(
    "typed", ["“mesh/僵尸.vb”，", "‘僵尸’,", "mesh/僵尸.vb。", "僵尸.vb.", "mesh/僵尸.vb, // 模型", "mesh/僵尸.vb#模型"]
)
def test_marks_and_remarks_after_a_mesh_are_not_part_of_it(save, typed):
    assert load_config(save("monsters:\n  a:\n    mesh: PLACE", typed)).monsters["a"].mesh == "mesh/僵尸.vb"


@pytest.mark.parametrize("typed", ["a.vb, b.vb", "mesh/a.vb，mesh/b.vb，", "a.vb、b.vb"])
def test_several_meshes_need_no_list_around_them(save, typed):
    config = load_config(save("monsters:\n  a:\n    mesh: a\n    animation:\n      walk: PLACE", typed))
    assert config.monsters["a"].animation.walk == ("mesh/a.vb", "mesh/b.vb")
