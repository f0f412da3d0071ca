"""Remakes the generated files that are committed: `python run.py refresh`. Tests keep them current."""

import tempfile
from pathlib import Path

from box3mob.config import load_config
from box3mob.files import write_files
from box3mob.generate import generate, render_types
from box3mob.i18n import LANGUAGES, use_language
from box3mob.outputs import write_outputs
from box3mob.plan import make_plan
from box3mob.presets import preset_configs, preset_text
from box3mob.sim.smoke import smoke_test

from tools.messages import ROOT, updated_catalogue
from tools.reference import config_reference

REFERENCE_PAGES = {"en": ROOT / "docs" / "config.md", "zh": ROOT / "docs" / "zh" / "config.md"}


def shipped_scripts(language: str = "zh") -> dict[Path, str]:
    """They are for people without Python, who mostly read Chinese."""
    texts = {}
    with use_language(language), tempfile.TemporaryDirectory() as folder:
        for name, path in preset_configs().items():
            translated = Path(folder, path.name)
            translated.write_text(preset_text(path), encoding="utf-8")
            config = load_config(translated)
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
    for name, path in preset_configs().items():
        smoke_test(scripts[ROOT / "out" / f"{name}.js"], load_config(path))
    write_outputs(scripts)


if __name__ == "__main__":
    main()
