import os
from pathlib import Path

import pytest

os.environ["LANGUAGE"] = "en"

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of public maps, which are other people's data and so are kept outside the repository."""
    maps = ROOT.parent / "shared" / "maps"
    if not maps.is_dir():
        pytest.skip("the public maps are not beside this checkout")
    return maps
