"""What `test` and `preview` share: their inputs, and a progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from box3mob.i18n import N_

Files = Annotated[
    list[Path], typer.Argument(metavar="CONFIG", help=N_("Config files, then any scenario files to play."))
]
MapFile = Annotated[
    Path | None,
    typer.Option("--map", metavar="FILE", help=N_("Try the monsters on this .boxproject, .boxplay, .gz or .vox.")),
]


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives an `on_progress` that draws on a terminal, and nowhere else."""
    from rich.console import Console
    from rich.progress import Progress

    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task(title, total=None)
        yield lambda ended, total: progress.update(task, completed=ended, total=total)
