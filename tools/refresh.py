"""Remakes the generated files that are committed: `python run.py refresh`. Tests keep them current."""

from pathlib import Path

from box3mob.config import load_config
from box3mob.files import write_files
from box3mob.generate import generate, render_types
from box3mob.i18n import LANGUAGES, use_language
from box3mob.plan import make_plan
from box3mob.sim.smoke import smoke_test
from box3mob.sim.testing import split_files

from tools.messages import ROOT, updated_catalogue
from tools.reference import config_reference

REFERENCE_PAGES = {"en": ROOT / "docs" / "config.md", "zh": ROOT / "docs" / "zh" / "config.md"}


def shipped_configs() -> dict[str, list[Path]]:
    """The files behind each script of out/: one ready monster, or the configs in an example map's folder."""
    configs = {path.stem: [path] for path in sorted(ROOT.glob("configs/*.yaml"))}
    for folder in sorted({path.parent for path in ROOT.glob("configs/*/*.yaml")}):
        configs[folder.name], _scenarios = split_files(sorted(folder.glob("*.yaml")))
    return configs


def shipped_scripts(language: str = "en") -> dict[Path, str]:
    texts = {}
    with use_language(language):
        for name, paths in shipped_configs().items():
            config = load_config(paths)
            texts[ROOT / "out" / f"{name}.js"] = generate(config)
            texts[ROOT / "out" / f"{name}.d.ts"] = render_types(make_plan(config))
    return texts


def reference_pages() -> dict[Path, str]:
    texts = {}
    for language, path in REFERENCE_PAGES.items():
        with use_language(language):
            texts[path] = config_reference()
    return texts


def main() -> None:
    catalogues = ROOT / "gen" / "box3mob" / "locale"
    write_files(
        {catalogues / f"{language}.po": updated_catalogue(language) for language in LANGUAGES if language != "en"}
    )
    write_files(reference_pages())
    scripts = shipped_scripts()
    for name, paths in shipped_configs().items():
        smoke_test(scripts[ROOT / "out" / f"{name}.js"], load_config(paths))
    write_files(scripts)


if __name__ == "__main__":
    main()
