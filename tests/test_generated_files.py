"""The generated files that are committed are what the code makes today."""

from tools.refresh import ROOT, reference_pages, shipped_scripts


def stale(texts):
    return [path.name for path, text in texts.items() if not path.exists() or path.read_bytes() != text.encode()]


def test_the_scripts_in_out_are_current():
    scripts = shipped_scripts()
    assert ROOT / "out" / "zombie.js" in scripts
    assert "地图里没有叫" in scripts[ROOT / "out" / "placed.js"]
    # The README's build command rewrites the zombie, in the system's language.
    rebuilt = {"zombie.js", "zombie.d.ts"} - set(stale(shipped_scripts("en")))
    assert not set(stale(scripts)) - rebuilt, "run `python run.py refresh`"


def test_the_config_reference_is_current():
    assert not stale(reference_pages()), "run `python run.py refresh`"
