"""`box3mob test`."""

import json
from typing import Annotated

import typer

from box3mob.cli.trying import Files, MapFile, progress_bar
from box3mob.i18n import N_, _
from box3mob.problems import CheckFailed, InputError, Problem

HELP = N_("Run the script through courses sized for each monster, your own scenarios, or chases on your map.")


def test(
    files: Files,
    map_file: MapFile = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help=N_("With --map: chooses other chases. Default: 1."))
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help=N_("Print the results as JSON, for programs."))] = False,
) -> None:
    from rich.console import Console

    from box3mob.sim.table import print_report
    from box3mob.sim.testing import Report, run_tests
    from box3mob.survey.report import MapReport
    from box3mob.survey.table import print_map_report

    if seed is not None and map_file is None:
        fix = _("Add --map FILE. A scenario sets its own `seed`.")
        raise InputError([Problem(_("The seed chooses chases on a map, and no map was given."), fix, key="--seed")])
    report: Report | MapReport
    with progress_bar(_("Testing")) as show:
        if map_file is None:
            report = run_tests(files, on_progress=show)
        else:
            report = run_tests(files, map=map_file, seed=1 if seed is None else seed, on_progress=show)
    if as_json:
        print(json.dumps(report.to_json(), indent=2))
    elif isinstance(report, MapReport):
        print_map_report(report, Console())
    else:
        print_report(report, Console())
    if not report.passed:
        raise typer.Exit(CheckFailed.exit_status)
