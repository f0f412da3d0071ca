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
        str | None,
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
    setup = result.plan.setup
    steps = []
    if setup.needs_meshes:
        steps.append(_("Add each monster's model to the map once, so that the map has its mesh."))
    if setup.monster_tags:
        step = _("Place the models that are to become monsters, and give each its tag: {tags}")
        steps.append(step.format(tags=", ".join(setup.monster_tags)))
    if setup.place_tags:
        step = _("Mark places with any model, and give each its tag: {tags}")
        steps.append(step.format(tags=", ".join(setup.place_tags)))
    if setup.door_tags:
        step = _("Make each door a model that is fixed and collides, and give it its tag: {tags}")
        steps.append(step.format(tags=", ".join(setup.door_tags)))
    if copied:
        paste = _("Paste the script into it with Ctrl+V: it is on the clipboard.")
    else:
        paste = _("Open {path} in Notepad, copy all of it, and paste it into that file.").format(
            path=result.script_path
        )
    if setup.code:
        steps += [_("In the code editor, make a new server script and name it monsters.js."), paste]
        steps.append(_("Put this at the top of index.js, and press Run:"))
        aside = []
    else:
        steps += [_("In the code editor, open index.js."), paste, _("Press Run. No other code is needed.")]
        aside = [
            "",
            _("If the map has code of its own, save the script as monsters.js instead, and begin index.js with:"),
        ]
    unhurt = _(
        "Box3's players cannot be hurt at first. "
        "Unless your map's own code sets enableDamage, add `players: true` to the config and build again."
    )
    return [
        *([] if result.plan.settings["players"] else [unhurt, ""]),
        _("Next, in the Box3 editor:"),
        *(f"  {number}. {step}" for number, step in enumerate(steps, 1)),
        *aside,
        "",
        *(f"     {line}" for line in ('const Box3Mob = require("./monsters.js");', *setup.code)),
    ]
