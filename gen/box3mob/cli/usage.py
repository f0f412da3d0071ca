"""Help and complaints about the command line, in the user's language. typer's own are in English only."""

import argparse
import glob
import os
from collections.abc import Sequence
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from box3mob.i18n import LANGUAGES, _, language_of
from box3mob.problems import InputError, Problem, suggest


def take_language(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """Takes `--lang` from anywhere on the line, before typer runs, so that help and usage errors obey it too."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?", const="")
    options, others = parser.parse_known_args(arguments)
    if options.lang is not None and language_of(options.lang) is None:
        message = _('There is no language called "{name}".').format(name=options.lang)
        raise InputError([Problem(message, suggest(options.lang, LANGUAGES), key="--lang")])
    if os.name == "nt":  # Its shells leave "*.yaml" for the program to expand.
        others = [path for word in others for path in ("*" in word and sorted(glob.glob(word))) or [word]]  # noqa: PTH207
    return options.lang and language_of(options.lang), others


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        arguments = [param for param in self.params if param.param_type_name == "argument"]
        options = [param for param in self.params if param.param_type_name == "option"]
        usage = " ".join([ctx.command_path, *map(_synopsis, arguments)])
        tables = {_("Arguments:"): _rows(arguments), _("Options:"): _rows(options) | _common_options()}
        return _page(usage, self.help, tables)


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        commands = {name: _(command.help) for name, command in self.commands.items()}
        options = _common_options() | {"--version": _("Show the version.")}
        usage = " ".join([ctx.command_path, _("COMMAND")])
        return _page(usage, self.help, {_("Commands:"): commands, _("Options:"): options})

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            message = _('There is no command called "{name}".').format(name=args[0])
            raise InputError([Problem(message, suggest(args[0], self.commands))])
        return super().resolve_command(ctx, args)


def usage_problem(error: typer.TyperException) -> Problem:
    # typer does not export the classes of these errors, so they are told apart by what they carry.
    context, param, option = (getattr(error, name, None) for name in ("ctx", "param", "option_name"))
    if option and hasattr(error, "possibilities"):
        message = _('There is no option called "{name}".').format(name=option)
    elif option:
        message = _('The option "{name}" lacks its value, or has one that it does not take.').format(name=option)
    elif param and not error.message:
        message = _("{name} is missing.").format(name=_synopsis(param))
    elif param:
        message = _("{name} has a value that it cannot take.").format(name=_synopsis(param))
    else:
        message = _("The command line has too many words, or lacks a command.")
    command = context.command_path if context else "box3mob"
    return Problem(message, _('See "{command} --help". Put a path that has spaces in quotes.').format(command=command))


def _common_options() -> dict[str, str]:
    return {
        f"--lang {'|'.join(LANGUAGES)}": _("The language of messages and of the script. Default: the system's."),
        "-h, --help": _("Show this help."),
    }


def _synopsis(param: Any) -> str:
    value = (param.metavar or param.name.upper()).removesuffix("...")
    if param.param_type_name == "option":
        return ", ".join(sorted([*param.opts, *param.secondary_opts], key=len)) + ("" if param.is_flag else f" {value}")
    value += "..." if param.nargs < 0 else ""
    return value if param.required else f"[{value}]"


def _rows(params: list[Any]) -> dict[str, str]:
    return {_synopsis(param): _(param.help) for param in params if not param.hidden}


def _page(usage: str, summary: str | None, tables: dict[str, dict[str, str]]) -> str:
    width = max(len(term) for rows in tables.values() for term in rows)
    paragraphs = [_("Usage: {usage} [OPTIONS]").format(usage=usage), _(summary)]
    for title, rows in tables.items():
        if rows:
            paragraphs.append("\n".join([title, *(f"  {term:{width}}  {text}" for term, text in rows.items())]))
    return "\n\n".join(paragraphs)
