"""`box3mob test`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from box3mob.i18n import N_, _
from box3mob.problems import CheckFailed

HELP = N_("Run the script through courses sized for each monster, or through your own scenarios.")


def test(
    files: Annotated[
        list[Path], typer.Argument(metavar="CONFIG", help=N_("Config files, then any scenario files to play."))
    ],
    as_json: Annotated[bool, typer.Option("--json", help=N_("Print the results as JSON, for programs."))] = False,
) -> None:
    from rich.console import Console
    from rich.progress import Progress

    from box3mob.sim.table import print_report
    from box3mob.sim.testing import run_tests

    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task(_("Testing"), total=None)
        report = run_tests(files, on_progress=lambda ended, total: progress.update(task, completed=ended, total=total))
    if as_json:
        print(json.dumps(report.to_json(), indent=2))
    else:
        print_report(report, Console())
    if not report.passed:
        raise typer.Exit(CheckFailed.exit_status)
