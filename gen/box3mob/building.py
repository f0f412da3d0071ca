"""The whole of a build: read, generate, check, write."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from box3mob.i18n import _, use_language
from box3mob.outputs import check_outputs, write_outputs
from box3mob.problems import InputError, Problem
from box3mob.syntax import parser_process

if TYPE_CHECKING:
    from box3mob.config import StrPath
    from box3mob.plan import Plan
    from box3mob.settings import Config


@dataclass(frozen=True)
class Build:
    script: str = field(repr=False)
    script_path: Path
    types_path: Path
    plan: Plan = field(repr=False)


def build(configs: StrPath | Iterable[StrPath], output: StrPath | None = None, *, language: str | None = None) -> Build:
    """Writes the script for `configs` and its .d.ts, after running every monster briefly on the mock engine.

    Raises `InputError` or `CheckFailed`, and then leaves any earlier output as it was.
    """
    with use_language(language), parser_process() as check_syntax:
        # Imported only now, so that the parser loads meanwhile.
        from box3mob.config import as_paths
        from box3mob.generate import render_script, render_types, render_without_modules
        from box3mob.plan import make_plan
        from box3mob.sim.smoke import smoke_test

        paths = as_paths(configs)
        config = _load(paths)
        output = Path("out", f"{paths[0].stem}.js") if output is None else output
        script_path = Path(output)
        types_path = script_path.parent / f"{script_path.stem}.d.ts"
        check_outputs([output, types_path], paths)

        plan = make_plan(config)
        script = render_script(plan)
        smoke_test(script, config)
        check_syntax(render_without_modules(plan))
        write_outputs({types_path: render_types(plan), script_path: script})
    return Build(script, script_path, types_path, plan)


def _load(paths: list[Path]) -> Config:
    """`build *.yaml` in an example's folder gets one line about its scenario, not one for each key in it."""
    from box3mob.config import load_config

    try:
        return load_config(paths)
    except InputError:
        from box3mob.sim.testing import is_scenario

        scenarios = [path for path in paths if is_scenario(path)]
        if not scenarios:
            raise
    message, fix = _("This is a scenario, not a config."), _("Leave it out. Scenarios are for `test` and `preview`.")
    raise InputError([Problem(message, fix, path) for path in scenarios])
