"""`box3mob init`."""

from pathlib import Path
from typing import Annotated

import typer

from box3mob import presets
from box3mob.i18n import N_, _
from box3mob.problems import printable

HELP = N_("Write a commented starter config.")


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help=N_("Where to put it. Default: here."))] = Path(),
    preset: Annotated[
        str, typer.Option("--preset", metavar="NAME", help=N_("The ready config to start from. Default: zombie."))
    ] = presets.DEFAULT_PRESET,
) -> None:
    path = printable(presets.init(folder, preset))
    for written in (path, *(printable(folder / name) for name in presets.example_files(preset))):
        print(_("Wrote {path}.").format(path=written))
    print(_('Open the config, make each "mesh" and tag suit your map, and then run:'))
    print(f'  box3mob build "{path}" --copy')
    print(_("The presets are: {names}.").format(names=", ".join(presets.preset_names())))
