"""Runs the examples of the pages that a newcomer reads first, in order, in an empty folder."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from box3mob import load_config, run_tests
from box3mob.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [
    "README.md",
    "docs/getting-started.md",
    "docs/config.md",
    "docs/fighting.md",
    "docs/encounters.md",
    "docs/example-survival.md",
    "docs/example-dungeon.md",
    "docs/script-api.md",
    "docs/python-api.md",
]


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_of_a_page_work(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pyperclip.copy", lambda text: None)
    shutil.copytree(ROOT / "configs", "configs")
    examples = re.findall(r"(?ms)^```(yaml|sh|python)\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"))
    assert examples
    for language, code in examples:
        if language == "yaml":
            Path("monsters.yaml").write_text(code, encoding="utf-8")
            load_config("monsters.yaml")
        elif language == "python":
            exec(code, {})
        else:
            for arguments in re.findall(r"(?m)^(?:box3mob|python run\.py) (?!pytest|refresh)(.*)", code):
                assert main(shlex.split(arguments, comments=True)) == 0


def test_the_lines_for_index_js_give_a_monster_that_hurts_the_player(tmp_path):
    page = (ROOT / "docs" / "getting-started.md").read_text(encoding="utf-8")
    (tmp_path / "index.js").write_text(re.search(r"(?ms)^```js\n(.*?)^```", page)[1], encoding="utf-8")
    (tmp_path / "monsters.yaml").write_text(re.search(r"(?ms)^```yaml\n(.*?)^```", page)[1], encoding="utf-8")
    (tmp_path / "scenario.yaml").write_text(
        """
editor: both
terrain: {boxes: [{min: [0, 0, 0], max: [62, 8, 62]}]}
script: index.js
players: [{at: [40, 9, 32], health: 100}]
expect: [{becomes_true: {code: "world.querySelector('player').hp < 100", within: 6}}]
""",
        encoding="utf-8",
    )
    report = run_tests([tmp_path / "monsters.yaml", tmp_path / "scenario.yaml"])
    assert report.passed, report.to_json()
