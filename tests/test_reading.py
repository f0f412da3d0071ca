"""YAML as people really save and type it, read into a small model of the tests' own."""

import random
from typing import Annotated, Literal

import pytest
import yaml
from box3mob.problems import InputError
from box3mob.reading import load_document, read_document, read_text
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, ConfigDict, Field

Number = Annotated[float, Field(strict=True, ge=0)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Bite(Section):
    damage: Number = 1
    say: str = ""


class Pet(Section):
    mesh: str
    speed: Number = 5
    size: tuple[Number, Number, Number] = (1, 1, 1)
    water: Literal["avoid", "wade", "swim"] = "avoid"
    bite: Bite | Literal[False] = False
    tags: list[str] = []
    tricks: list[Bite] = []


class Pets(Section):
    pets: dict[str, Pet]


CLEAN = """\
pets:
  僵尸:
    mesh: mesh/僵尸（大）.vb  # 模型：大
    speed: 4.5
    size: [1, 2, 1]
    bite: {damage: 3, say: 你好，勇士}
    tags: [red, "team:1"]
    tricks:
      - damage: 2
        say: 注意：来了
"""
EXPECTED = Pet(
    mesh="mesh/僵尸（大）.vb",
    speed=4.5,
    size=(1, 2, 1),
    bite=Bite(damage=3, say="你好，勇士"),
    tags=["red", "team:1"],
    tricks=[Bite(damage=2, say="注意：来了")],
)


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / "我的 pets.YAML"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def problems_of(path):
    with pytest.raises(InputError) as caught:
        load_document(path, Pets)
    return caught.value.problems


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_gives_the_same_result(save, encoding, line_end):
    path = save(CLEAN.replace("\n", line_end).encode(encoding))
    assert load_document(path, Pets).pets == {"僵尸": EXPECTED}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
def test_short_chinese_names_survive(save, encoding):
    names = "僵尸 骷髅 蜘蛛 年兽 弓箭手 小怪 首领 史莱姆 狼 鱼 龙 熊 蛇 石头人 魑魅魍魉 饕餮 鬼 女巫"
    for name in names.split():
        text = f"pets:\n  z:\n    mesh: mesh/{name}.vb\n"
        assert read_text(save(text.encode(encoding))) == text


@pytest.mark.parametrize("comment", ["", "# coding: gb18030\n"])
@pytest.mark.parametrize("name", ["é", "Pokémon", "è", "Größe", "ñu", "зомби", "90°", "2×2"])
def test_valid_utf8_is_utf8_although_it_would_be_chinese_in_gbk(save, name, comment):
    pets = load_document(save(f"{comment}pets:\n  {name}: {{mesh: {name}}}\n"), Pets).pets
    assert pets == {name: Pet(mesh=name)}


def test_gbk_that_is_not_valid_utf8_is_gbk(save):
    pairs = [bytes([lead, trail]) for lead in range(0xB0, 0xD7) for trail in range(0xA1, 0xFF, 7)]
    names = [pair.decode("gbk") for pair in pairs if "\ufffd" in pair.decode(errors="replace")]
    assert len(names) > 300
    for name in [*names, "猫和僵尸"]:
        assert read_text(save(f"mesh: {name}\n".encode("gbk"))) == f"mesh: {name}\n"


@pytest.mark.parametrize("line", ["mesh: a  # è", 'mesh: "\\u00e8"', "mesh: 猫", "mesh: 🧟", "mesh:\xa0a"])
def test_utf8_that_is_in_no_doubt_is_not_questioned(save, line):
    assert load_document(save(f"pets:\n  z:\n    {line}\n"), Pets).pets["z"].mesh


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_rare_characters_and_symbols_survive(save, encoding):
    generator = random.Random(8)
    characters = [*map(chr, range(0x4E00, 0x9FA5, 300)), *"🧟★（）：，“”é·…\u3000４ア*/<$"]
    for index in range(200):
        text = "# " * (index % 2) + "".join(generator.choices(characters, k=generator.randint(4, 9))) + ":\n"
        assert read_text(save(text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("speed: 4.5", "speed:4.5"),
        ("speed: 4.5", "speed：4.5"),
        ("speed: 4.5", "speed ： 4.5"),
        ("speed: 4.5", "speed:\u30004.5\u3000# 快"),
        ("speed: 4.5", "speed:\t4.5\t"),
        ("speed: 4.5", 'speed: "4.5"'),
        ("speed: 4.5", "speed: ４。５"),
        ("speed: 4.5", "speed: 45e-1"),
        ("speed: 4.5", "speed: 4.5\n    water: Ａvoid"),
        ("speed: 4.5", "\u200bspeed: 4.5\u200b"),
        ("僵尸:", "僵尸："),
        ("僵尸:", "僵尸\u3000:\u3000"),
        ("[1, 2, 1]", "[1，2，1]"),
        ("[1, 2, 1]", "[１、 ２、 １]"),
        ("[1, 2, 1]", "【1，2，1】"),
        ("[1, 2, 1]", "[1,\u30002,  # 高，宽\n      '1']"),
        ("bite: {damage: 3, say: ", "bite：{damage：3，say："),
        ("bite: {damage: 3, say: ", "bite:{damage:3,say:"),
        ("{damage: 3, say: 你好，勇士}", "｛say: 你好，勇士，damage: 3｝"),
        ("red, ", "red，"),
        ('"team:1"', "team:1"),
        ('[red, "team:1"]', "\n      - red\n      - team:1"),
        ("- damage: 2", "- damage：2"),
        ("say: 注意", "say：注意"),
        ("say: 注意：来了", "say: |-\n          注意：来了"),
        ("say: 注意：来了", 'say: "注意：\\\n          来了"'),
        ("mesh/僵尸（大）.vb", "“mesh/僵尸（大）.vb”"),
        (CLEAN, f"```yaml\n{CLEAN}```\n"),
        (CLEAN, f"---\n{CLEAN}---\n"),
        (CLEAN, CLEAN.replace(" ", "\xa0")),
        (CLEAN, CLEAN.replace(": ", "：")),
        (
            CLEAN,
            "".join(
                line.replace("  ", "\t", 3 if "  - " in line or "  say" in line else 2)
                for line in CLEAN.splitlines(True)
            ),
        ),
    ],
)
def test_a_slip_with_one_meaning_is_read_as_meant(save, clean, typed):
    assert clean in CLEAN
    assert load_document(save(CLEAN.replace(clean, typed)), Pets).pets == {"僵尸": EXPECTED}


def test_names_and_numbers_mean_what_they_look_like(save):
    pets = load_document(save("pets:\n  no: {mesh: 007, speed: 010, tags: [1.50, 2027-01-02, 1:30]}"), Pets).pets
    assert pets == {"no": Pet(mesh="007", speed=10, tags=["1.50", "2027-01-02", "1:30"])}


def test_anchors_and_merges_work(save):
    pets = load_document(save("pets:\n  a: &a {mesh: m, speed: 1}\n  b: {<<: *a, speed: 2}"), Pets).pets
    assert pets["b"] == Pet(mesh="m", speed=2)


@pytest.mark.parametrize(
    ("clean", "typed", "line", "words"),
    [
        ("speed:", "sped:", 4, 'Did you mean "speed"'),
        ("mesh:", "Mesh:", 3, 'Did you mean "mesh"'),
        ("{damage:", "{damge:", 6, 'Did you mean "damage"'),
        ("- damage:", "- damge:", 9, 'Did you mean "damage"'),
        ("speed: 4.5", "damage: 4", 4, 'inside "bite:"'),
        ("{damage:", "{speed:", 6, "indent it less"),
        ("speed: 4.5", "water: swin", 4, 'Did you mean "swim"'),
        ("speed: 4.5", "speed: -1", 4, 'at least 0, but found "-1"'),
        ("speed: 4.5", "speed: false", 4, 'a number, but found "false"'),
        ("speed: 4.5", "speed: 4，5", 4, "without a comma"),
        ("speed: 4.5", "speed: 4#快", 4, 'space before the "#"'),
        ("speed: 4.5", "speed:", 4, "found nothing"),
        ("speed: 4.5", "speed: 1\n    speed: 2", 5, "also on line 4"),
        ("speed: 4.5", "speed 4", 4, "no colon"),
        ("speed: 4.5", "speed: !!python/name:os.system 1", 4, '"!"'),
        ("speed: 4.5", "speed: 4\x1b[2J", 4, "U+001B"),
        ("speed: 4.5", "speed: *nothing", 4, "&nothing"),
        ("speed: 4.5", "speed: &loop [*loop]", 4, "&loop"),
        ("speed: 4.5", "speed: '4", 4, "never closed"),
        ("speed: 4.5", 'speed: "a\\q"', 4, "escape"),
        ("    speed", "\tspeed", 4, "tab"),
        ("    speed", "\u3000\u3000speed", 4, "full-width space"),
        ("    size", "     size", 5, "Line up"),
        ("[1, 2, 1]", "[1, 2]", 5, "too short"),
        ("[1, 2, 1]", "[1, 2, 1", 5, "bracket"),
        ("{damage: 3, say: 你好，勇士}", "7", 6, 'lines or false, but found "7"'),
        ("red, ", "红，蓝, ", 7, "full-width comma"),
        ("    mesh: mesh/僵尸（大）.vb  # 模型：大\n", "", 2, '"mesh" is missing'),
        ("来了\n", "来了\n---\npets: {}", 12, "second document"),
        ("大\n    speed: 4.5", "\u2028\n    speed: x", 4, "a number"),
        (CLEAN, "", 1, "empty"),
        (CLEAN, "# 没有\n", 1, "empty"),
    ],
)
def test_a_mistake_is_named_once_with_its_line(save, clean, typed, line, words):
    assert clean in CLEAN
    text = CLEAN.replace(clean, typed)
    (problem,) = problems_of(save(text))
    assert (problem.line, problem.source) == (line, text.split("\n")[line - 1])
    assert words in str(problem)
    assert problem.fix


def test_all_mistakes_are_reported_together(save):
    path = save(
        "pets:\n  a:\n    mesh: m\n\tspeed: fast\n    mesh: n\n  b:\n    mesh: m\n    size: [1, x, 1]\n    tag: []"
    )
    found = [(problem.file, problem.line, problem.key) for problem in problems_of(path)]
    keys = [(4, ""), (4, "pets.a.speed"), (5, "pets.a.mesh"), (8, "pets.b.size[1]"), (9, "pets.b.tag")]
    assert found == [(path, line, key) for line, key in keys]


def test_a_caller_can_place_a_problem_of_its_own(save):
    document = read_document(save(CLEAN))
    assert document.problem(("pets", "僵尸", "tricks", 0, "say"), "Rude.").line == 10
    assert document.problem(("pets", "僵尸", "water"), "Not written.").line == 2
    assert list(document.root.entries) == ["pets"]


def test_a_file_that_cannot_be_read_says_why(save, tmp_path):
    (tmp_path / "pets.yaml.txt").touch()
    assert "pets.yaml.txt" in problems_of(tmp_path / "pets.yaml")[0].fix
    assert "folder" in problems_of(tmp_path)[0].message
    assert "not a text file" in problems_of(save(b"\x1f\x8b\xff\xff\x00" * 41))[0].message


ODD_TEXT = st.text("a1 :：,，、#'\"-[]{}|>&*!\\\n\t僵\u3000\u2028", max_size=8)
TREES = st.recursive(ODD_TEXT, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ODD_TEXT, inner, max_size=3))


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(TREES, st.booleans(), st.sampled_from("\"'"))
def test_quoted_text_is_never_mended(tmp_path_factory, tree, flow, quote):
    text = yaml.safe_dump({"a": tree}, allow_unicode=True, default_flow_style=flow, default_style=quote)
    path = tmp_path_factory.getbasetemp() / "quoted.yaml"
    path.write_bytes(text.encode("utf-8-sig"))
    assert read_document(path).root.plain() == yaml.safe_load(text)


def test_mutated_files_never_crash_the_reader(save):
    generator = random.Random(8)
    pieces = [*":：,，-#[]{}｛｝【】'\"&*!|>?%@`\\ \t\n\0\u3000\u2028\x85", "<<: ", "---\n", "&a ", "*a ", "9" * 5000]
    refused = 0
    for _ in range(400):
        text = list(CLEAN)
        for _ in range(generator.randint(1, 4)):
            at = generator.randrange(len(text))
            text[at : at + generator.choice([0, 1, 5])] = [generator.choice(pieces)]
        try:
            load_document(save("".join(text)), Pets)
        except InputError as error:
            assert str(error)
            refused += 1
    assert 0 < refused < 400
