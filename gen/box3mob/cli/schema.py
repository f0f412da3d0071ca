"""`box3mob schema`."""

import json
from pathlib import Path
from typing import Annotated

import typer

import box3mob
from box3mob.i18n import N_
from box3mob.outputs import check_outputs, write_outputs

HELP = N_("Print the config's JSON Schema, which gives editors completion and help.")


def schema(
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help=N_("Write it to a file instead."))
    ] = None,
) -> None:
    # Escaped to ASCII, it is valid JSON on any console.
    text = json.dumps(box3mob.schema(), indent=2)
    if output is None:
        print(text)
    else:
        check_outputs([output])
        write_outputs({Path(output): text + "\n"})
