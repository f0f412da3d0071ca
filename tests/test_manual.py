"""Runs the examples of the manual, each page's in order in an empty folder, and checks what it says of the product."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from box3mob import load_config, run_tests, use_language
from box3mob.cli import main
from box3mob.plan.messages import script_messages
from nodejs import node

ROOT = Path(__file__).parent.parent
PAGES = sorted(path.relative_to(ROOT).as_posix() for path in [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
LOCKED_DOOR = {"min": [25, 1, 25], "max": [25, 3, 25]}
FIGHTER = {"at": [16, 1, 20], "fight": {"damage": 0}}


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def examples(text, languages):
    return re.findall(rf"(?ms)^```({languages})\n(.*?)^```", text)


def first(text, language):
    return examples(text, language)[0][1]


def play(folder, config, code, **scenario):
    texts = {"monsters.yaml": config, "index.js": code}
    texts["scenario.yaml"] = yaml.safe_dump({"editor": "both", "script": "index.js", **scenario})
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    report = run_tests([folder / "monsters.yaml", folder / "scenario.yaml"])
    assert report.passed, report.to_json()


def becomes_true(code, **times):
    return {"becomes_true": {"code": code, **times}}


@pytest.mark.parametrize("page", [page for page in PAGES if examples(read(page), "yaml|sh|python")])
def test_the_examples_of_a_page_work(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pyperclip.copy", lambda text: None)
    shutil.copytree(ROOT / "configs", "configs")
    for language, code in examples(read(page), "yaml|sh|python"):
        if language == "python":
            exec(code, {})
        elif language == "sh":
            for arguments in re.findall(r"(?m)^(?:box3mob|python run\.py) (?!pytest|refresh|picture)(.*)", code):
                assert main(shlex.split(arguments, comments=True)) == 0
        elif "expect:" in code:
            Path("scenario.yaml").write_text(code, encoding="utf-8")
            assert run_tests(["configs/zombie.yaml", "scenario.yaml"]).passed
        else:
            Path("monsters.yaml").write_text(code, encoding="utf-8")
            load_config("monsters.yaml")


@pytest.mark.parametrize(
    ("page", "language"), [("docs/getting-started.md", "en"), ("docs/zh/getting-started.md", "zh")]
)
def test_getting_started_gives_a_monster_that_hurts_and_shows_a_real_error(
    page, language, tmp_path, monkeypatch, capsys
):
    config = first(read(page), "yaml")
    play(
        tmp_path,
        config,
        first(read(page), "js"),
        terrain={"boxes": [{"min": [0, 0, 0], "max": [62, 8, 62]}]},
        players=[{"at": [40, 9, 32], "health": 100}],
        expect=[becomes_true("world.querySelector('player').hp < 100", within=6)],
    )
    monkeypatch.chdir(tmp_path)
    Path("monsters.yaml").write_text(re.sub("speed: 5.*", "sped: 5", config), encoding="utf-8")
    assert main(["build", "monsters.yaml", "--lang", language]) == 2
    assert capsys.readouterr().err == first(read(page), "text")


RECIPES = {
    "An ambush": {
        "players": [{"at": [5, 1, 20], "walk": [[17, 1, 20]]}],
        "expect": [
            {"stays_true": {"code": "Box3Mob.list().length === 0", "until": 1}},
            {"stays_true": {"code": "Box3Mob.list().length === 3", "after": 3, "until": 4}},
        ],
    },
    "A door that opens when its guards are dead": {
        "terrain": {"ground": [31, 31], "boxes": [LOCKED_DOOR]},
        "players": [FIGHTER],
        "expect": [
            {"stays_true": {"code": "Box3Mob.list().length === 0 || voxels.getVoxel(25, 1, 25) !== 0"}},
            {"blocks_change": {**LOCKED_DOOR, "count": 3}},
        ],
    },
}


@pytest.mark.parametrize("section", read("docs/recipes.md").split("\n## ")[1:], ids=lambda text: text.split("\n")[0])
def test_a_recipe_does_what_it_says(section, tmp_path):
    page = read("docs/recipes.md")
    play(tmp_path, first(page, "yaml"), first(page, "js") + first(section, "js"), **RECIPES[section.split("\n")[0]])


BESTIARY = {
    "Allies and pets": {"expect": [becomes_true("Box3Mob.list()[0]?.owner.isPlayer")]},
    "Doors": {
        "terrain": {"ground": [31, 31], "boxes": [{"min": [18, 1, z], "max": [18, 4, z + 19]} for z in (0, 21)]},
        "entities": [{"name": "door", "tags": ["door"], "at": [18, 1, 20], "size": [1, 3, 1], "collides": True}],
        "monsters": [{"at": [22, 1, 20]}],
        "expect": [becomes_true("world.querySelector('#door').position.y > 4")],
    },
    "Effects": {"monsters": [{"at": [19, 1, 20]}], "expect": [becomes_true("Box3Mob.list()[0].hp === 90")]},
    "Names, levels and drops": {
        "entities": [{"tags": ["den", "gate"], "at": [18, 1, 20]}],
        "players": [{"at": [16, 1, 20], "fight": {"damage": 200}}],
        "expect": [becomes_true("world.querySelector('player').experience >= 20")],
    },
}


@pytest.mark.parametrize("title", BESTIARY)
def test_the_code_in_the_bestiary_does_what_it_says(title, tmp_path):
    section = read("docs/bestiary.md").split(f"\n## {title}\n")[1]
    code = first(read("docs/recipes.md"), "js") + first(section, "js")
    play(tmp_path, first(section, "yaml"), code, **{"players": [FIGHTER], **BESTIARY[title]})


def test_the_example_of_the_mock_runs_by_itself():
    command = [node.path, "--input-type=module", "--eval", first(read("docs/mock.md"), "js")]
    assert "hello An" in subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.mark.parametrize(
    ("page", "language"), [("docs/troubleshooting.md", "en"), ("docs/zh/troubleshooting.md", "zh")]
)
def test_troubleshooting_explains_every_console_line(page, language):
    cells = re.findall(r"(?m)^\| (.*?) \|.*\n(?!\|---)", read(page).split("\n## ")[-1])
    with use_language(language):
        lines = [re.sub(r"\{\w+\}", "…", line) for line in script_messages().values()]
    assert [line[: len(cell)] for line, cell in zip(lines, cells, strict=True)] == cells


@pytest.mark.parametrize("readme", ["README.md", "README.zh.md"])
def test_the_readme_lists_every_page(readme):
    listed = {link.replace("/zh/", "/") for link in re.findall(r"\((docs/.*?\.md)\)", read(readme))}
    assert listed == {page.replace("/zh/", "/") for page in PAGES if page.startswith("docs/")}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", read(path))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], target
