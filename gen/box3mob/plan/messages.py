"""What the script may write to the editor's console, in the language of the build."""

from box3mob.i18n import _


def script_messages() -> dict[str, str]:
    return {
        "missingMesh": _("The map has no model called {name}, so it cannot be seen. Add the model to the map once."),
        "missingMotion": _("The motion {name} cannot be played. Check its name; motions work in Arena only."),
        "missingSound": _("The map has no sound called {name}. Check its name."),
        "missingBlock": _("This editor has no block called {name}, so that setting is ignored."),
        "missingTag": _("No entity in the map has the tag {name}. Add it to a model in the editor."),
        "noRoom": _("There is no room for {name} at {place}. Move the place onto open ground."),
        "cannotDamage": _(
            "A monster's hit did nothing, because {name} cannot be damaged. "
            "Set enableDamage to true on it, or, for players, add `players: true` to the config."
        ),
        "noNames": _("This editor cannot show names over heads, so `name` is ignored. Names work in Arena only."),
        "failed": _("Something went wrong in {name}, and the monsters carry on: {error}"),
        "unknownName": _("{name} is not one of: {choices}"),
        "badPosition": _("A position needs numbers x, y and z, but got: {value}"),
        "badNumber": _("{name} needs a number from {least} to {most}, but got: {value}"),
        "badArgument": _("{name} cannot take this: {value}"),
        "tooEarly": _("{name} cannot be used while the map is loading. Call it after the first tick."),
        "notAlly": _("{name} cannot have an owner, because it is no ally. Give it `team: players` in the config."),
        "noEffects": _("{name} is not in this script. Add `effects: true` at the top level of the config."),
    }
