"""Runs every JavaScript unit test file under the Node that users get."""

from pathlib import Path

import pytest
from nodejs import node

FOLDER = Path(__file__).parent / "js"


@pytest.mark.parametrize(
    "file", sorted(FOLDER.rglob("*.test.mjs")), ids=lambda file: file.relative_to(FOLDER).as_posix()
)
def test_javascript(file):
    result = node.run([str(file)], capture_output=True, encoding="utf-8", timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "\nok 1 " in result.stdout, "the file ran no test"
