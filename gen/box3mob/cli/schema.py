"""`box3mob schema`."""

import json
from typing import Annotated

import typer

import box3mob
from box3mob.files import checked_output, write_files
from box3mob.i18n import N_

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
        write_files({checked_output(output, []): text + "\n"})
