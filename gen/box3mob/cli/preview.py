"""`box3mob preview`."""

import sys
from typing import Annotated

import typer

import box3mob
from box3mob.cli.trying import Files, MapFile, progress_bar
from box3mob.i18n import N_, _
from box3mob.problems import printable, shorten

HELP = N_("Write a 3D replay as one offline page: a built-in arena, your own scenarios, or chases on your map.")


def preview(
    files: Files,
    map_file: MapFile = None,
    monster: Annotated[
        str | None, typer.Option("--monster", metavar="NAME", help=N_("Show only this kind of monster."))
    ] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="X,Y,Z", help=N_("With --map: where one monster starts."))
    ] = None,
    to: Annotated[
        str | None, typer.Option("--to", metavar="X,Y,Z", help=N_("With --map: where the player stands."))
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help=N_("Where to write it. Default: out/<first config>.html")),
    ] = None,
    stays_closed: Annotated[bool, typer.Option("--no-open", help=N_("Do not open the page in the browser."))] = False,
) -> None:
    import webbrowser

    with progress_bar(_("Recording")) as show:
        result = box3mob.preview(files, output, map=map_file, monster=monster, start=start, to=to, on_progress=show)
    size = round(len(result.html.encode()) / 1000)
    lines = [_("Wrote {path} ({size} KB). It opens in a browser, offline too.").format(path=result.path, size=size)]
    for title, outcome in zip(result.titles, result.outcomes, strict=True):
        lines.append("  " + _("{title}: {seconds:.1f} s").format(title=title, seconds=outcome.seconds))
        lines += [f"    {line}" for failure in outcome.failures for line in failure.message.splitlines()]
    if result.left_out:
        note = _("Not shown: {names}. Choose one with --monster NAME.")
        lines.append(note.format(names=shorten(", ".join(result.left_out), 200)))
    print("\n".join(map(printable, lines)))
    if sys.stdout.isatty() and not stays_closed:
        webbrowser.open(result.path.resolve().as_uri())
