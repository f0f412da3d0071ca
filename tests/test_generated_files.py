"""The generated files that are committed are what the code makes today."""

from tools.refresh import ROOT, reference_pages, shipped_scripts


def stale(texts):
    return [path.name for path, text in texts.items() if not path.exists() or path.read_bytes() != text.encode()]


def test_the_scripts_in_out_are_current():
    scripts = shipped_scripts()
    assert ROOT / "out" / "zombie.js" in scripts
    # The README's build command rewrites one of them, in the system's language.
    assert not set(stale(scripts)) & set(stale(shipped_scripts("zh"))), "run `python run.py refresh`"


def test_the_config_reference_is_current():
    assert not stale(reference_pages()), "run `python run.py refresh`"
