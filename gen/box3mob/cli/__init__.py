"""The command line. Commands import what they need when they run, which keeps `--help` quick."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from box3mob import __version__
from box3mob.cli.usage import Command, Group, take_language, usage_problem
from box3mob.i18n import N_, use_language
from box3mob.problems import CheckFailed, InputError

# Each is a module of this package that holds a function of the same name, and its summary as `HELP`.
COMMANDS = ("init", "build", "test", "preview", "schema")
HELP = N_("Monsters for Box3 maps: from a YAML file to one tested script.")


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit status: 0 for success, 1 for a failed check, 2 for bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A GBK or ASCII console lacks some characters.
    try:
        language, arguments = take_language(sys.argv[1:] if arguments is None else arguments)
    except InputError as error:
        return _report(error)
    with use_language(language):
        try:
            return _run(arguments)
        except typer.TyperException as error:
            return _report(InputError([usage_problem(error)]))
        except (InputError, CheckFailed) as error:
            return _report(error)


def _run(arguments: list[str]) -> int:
    if arguments == ["--version"]:
        print(f"box3mob {__version__}")
        return 0
    app = typer.Typer(cls=Group, help=HELP, add_completion=False, rich_markup_mode=None)
    for name in COMMANDS:
        module = import_module(f"{__name__}.{name}")
        app.command(name, cls=Command, help=module.HELP)(getattr(module, name))
    command = typer.main.get_command(app)
    status = command.main(arguments or ["--help"], "box3mob", standalone_mode=False, help_option_names=["-h", "--help"])
    return status or 0


def _report(error: InputError | CheckFailed) -> int:
    print(error, file=sys.stderr)
    return error.exit_status
