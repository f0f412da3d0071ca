"""A test report as people read it: a table, then each failure in words."""

from collections.abc import Sequence
from itertools import groupby

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from box3mob.i18n import _
from box3mob.problems import printable
from box3mob.sim.scenario import Outcome
from box3mob.sim.testing import Report

SHOWN_CONSOLE_LINES = 3


def print_report(report: Report, console: Console) -> None:
    rows = [list(row) for _key, row in groupby(report.outcomes, key=_row_key)]
    courses = any(outcome.trial.monster for outcome in report.outcomes)
    headings = [_("Monster"), _("Course")] if courses else [_("Scenario")]
    table = Table(*headings, _("Arena"), _("Old editor"), box=box.SIMPLE_HEAD)
    for row in rows:
        trial = row[0].trial
        names = [trial.monster, _(trial.name)] if courses else [trial.name]
        cells = [_cell([outcome for outcome in row if outcome.trial.editor == editor]) for editor in ("arena", "old")]
        table.add_row(*(Text(printable(name)) for name in names), *cells)
    console.print(table)
    for row in rows:
        # The other runs of a row mostly fail in the same way, and --json has them all.
        if failed := next((outcome for outcome in row if not outcome.passed), None):
            console.print(_explanation(failed), end="\n\n", soft_wrap=True)
    passed = sum(outcome.passed for outcome in report.outcomes)
    summary = _("{passed} of {total} runs passed on the mock engine.").format(passed=passed, total=len(report.outcomes))
    console.print(Text(summary, style="green" if report.passed else "red"))


def _row_key(outcome: Outcome) -> tuple[str, int]:
    """Two scenarios may have one name, but only the trials of one share their checks."""
    return outcome.trial.name, id(outcome.trial.checks)


def _cell(outcomes: Sequence[Outcome]) -> Text:
    failed = sum(not outcome.passed for outcome in outcomes)
    if not outcomes:
        return Text("-", style="dim")
    if failed:
        share = _("FAILED {failed} of {total}").format(failed=failed, total=len(outcomes))
        return Text(share if len(outcomes) > 1 else _("FAILED"), style="bold red")
    times = [time for outcome in outcomes for time in outcome.met if time is not None]
    return Text(_("ok in {seconds:.1f} s").format(seconds=max(times)) if times else _("ok"), style="green")


def _explanation(outcome: Outcome) -> Text:
    lines = [failure.message for failure in outcome.failures]
    first_lines = [text.partition("\n")[0] for text in outcome.console[:SHOWN_CONSOLE_LINES]]
    lines += [_("Console: {line}").format(line=line) for line in first_lines]
    return Text.assemble((printable(outcome.title), "bold"), *(f"\n  {printable(line)}" for line in lines))
