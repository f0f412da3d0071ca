"""Runs the examples of the pages that a newcomer reads first, in order, in an empty folder."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from box3mob import load_config
from box3mob.cli import main

ROOT = Path(__file__).parent.parent
PAGES = ["README.md", "docs/getting-started.md", "docs/config.md", "docs/python-api.md"]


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
