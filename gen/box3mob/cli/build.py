"""`box3mob build`."""

from pathlib import Path
from typing import Annotated

import typer

import box3mob
from box3mob.i18n import N_, _
from box3mob.problems import printable

HELP = N_("Turn configs into one tested script for the Box3 editor.")


def build(
    configs: Annotated[list[Path], typer.Argument(metavar="CONFIG", help=N_("YAML files, merged into one script."))],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=N_("Where to write it. Default: out/<first config>.js")),
    ] = None,
    copy: Annotated[bool, typer.Option("--copy", help=N_("Also put the script on the clipboard."))] = False,
) -> None:
    result = box3mob.build(configs, output)
    size = round(len(result.script.encode()) / 1000)
    lines = [
        _("Wrote {path} ({size} KB). Every monster ran on the mock engine.").format(path=result.script_path, size=size)
    ]
    lines += [
        "  " + _("{name}: {slots} slots around a player").format(name=kind.name, slots=kind.slots)
        for kind in result.plan.kinds
    ]
    copied = copy and _copy(result.script)
    if copy and not copied:
        lines += ["", _("The clipboard cannot be reached from here, so nothing was copied.")]
    lines += ["", *_instructions(result, copied)]
    print("\n".join(map(printable, lines)))


def _copy(script: str) -> bool:
    import pyperclip

    try:
        pyperclip.copy(script)
    except pyperclip.PyperclipException:
        return False
    return True


def _instructions(result: "box3mob.Build", copied: bool) -> list[str]:
    from box3mob.literal import literal

    if copied:
        paste = _("Paste the script into it with Ctrl+V: it is on the clipboard.")
    else:
        paste = _("Open {path} in Notepad, copy all of it, and paste it into that file.").format(
            path=result.script_path
        )
    settings = result.plan.settings
    code = ['const Box3Mob = require("./monsters.js");']
    if not settings["players"]:
        code.append("world.onPlayerJoin(({ entity }) => { entity.enableDamage = true; });")
    if not (settings["spawners"] or settings["waves"]):
        place = _("change this to a place in your map")
        code.append(f"Box3Mob.spawn({literal(result.plan.kinds[0].name)}, {{ x: 32, y: 9, z: 32 }}); // {place}")
    return [
        _("Next, in the Box3 editor:"),
        "  1. " + _("Add each monster's model to the map once, so that the map has its mesh."),
        "  2. " + _("In the code editor, make a new server script and name it monsters.js."),
        "  3. " + paste,
        "  4. " + _("Put this at the top of index.js, and press Run:"),
        "",
        *(f"     {line}" for line in code),
    ]
