"""How a trial ended, in words that say what was expected and where the monster was."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from box3mob.i18n import N_, _
from box3mob.problems import shorten
from box3mob.sim.scenario.fields import Check, Spot
from box3mob.sim.scenario.goals import Goal
from box3mob.sim.scenario.trial import Trial
from box3mob.terrain import Point

ALWAYS = {
    "script_error": N_("At {time} s the script failed: {found}"),
    "nan": N_("At {time} s a monster's {found} was not a number."),
    "inside_block": N_("At {time} s a monster was {found} deep inside a block."),
    "no_room": N_("At {time} s there was no room to spawn {found}."),
    "no_target": N_("At {time} s {found[0]} could not click {found[1]}, which was not in the map."),
    "no_option": N_('At {time} s {found[0]} could not answer "{found[1]}". The options were: {found[2]}'),
    "no_question": N_('By {time} s no dialog had asked {found[0]} for the answer "{found[1]}".'),
    "no_interaction": N_(
        "By {time} s {found[0]} had not interacted with {found[1]}, which needs enableInteract and a player within its"
        " interactRadius."
    ),
}


@dataclass(frozen=True)
class Failure:
    check: str
    message: str
    position: Point | None = None
    """The monster's feet, in the coordinates that the scenario was written in."""
    state: str | None = None


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    seconds: float
    """Of game time."""
    failures: tuple[Failure, ...]
    met: tuple[float | None, ...]
    """For each check that is a goal, when it was met."""
    console: tuple[str, ...]
    recording: Any = None
    """What the observer returned, if there was one."""
    judged: frozenset[str] = frozenset()
    """The guarantees whose conditions were met at some time, so that they could have failed."""

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def title(self) -> str:
        trial, orientation = self.trial, self.trial.orientation
        details = [
            _("Arena") if trial.editor == "arena" else _("old editor"),
            *([_("mirrored")] if orientation.mirrored else []),
            *([_("turned {degrees} degrees").format(degrees=90 * orientation.turns)] if orientation.turns else []),
        ]
        name = f"{trial.monster}: {_(trial.name)}" if trial.monster else trial.name
        return f"{name} ({', '.join(details)})"

    def __str__(self) -> str:
        return "\n  ".join([self.title, *(failure.message for failure in self.failures)])


def read_outcome(trial: Trial, result: Mapping[str, Any]) -> Outcome:
    failures = tuple(_failure(trial, failure) for failure in result["failures"])
    met, console, judged = tuple(result["met"]), tuple(result["console"]), frozenset(result["judged"])
    return Outcome(trial, result["seconds"], failures, met, console, result.get("recording"), judged)


def _failure(trial: Trial, failure: Mapping[str, Any]) -> Failure:
    time, found = _show(failure["time"]), failure.get("found")
    found = _show_found(trial, found)
    if "index" in failure:
        name, check = trial.checks[failure["index"]]
        if failure.get("nobody"):
            result = _("there was nobody to check")
        else:
            wording = check.CASES[failure["case"]] if "case" in failure else check.FOUND
            result = _(wording).format(found=found)
        message = _unmet(check, time, result)
    else:
        name = failure["always"]
        message = _(ALWAYS[name]).format(time=time, found=found)
    monster = failure.get("monster")
    if not monster or None in monster["feet"]:
        return Failure(name, message)
    position = trial.orientation.original(monster["feet"])
    ending = _("{name} ended at {position}, in state {state}.")
    return Failure(name, f"{message} {ending.format(**monster, position=_show(position))}", position, monster["state"])


def _show_found(trial: Trial, found: Any) -> str | list[str]:
    """A list inside the list is a place, which is shown as the scenario was written."""
    if not isinstance(found, list):
        return _show(found)
    return [_show(trial.orientation.original((*item,)) if isinstance(item, list) else item) for item in found]


def _unmet(check: Check, time: str, result: str) -> str:
    expected = _(check.EXPECTED).format(**{key: _show(value) for key, value in check})
    if isinstance(check, Goal):
        return _("Expected by {time} s: {expected}. But {result}.").format(
            time=_show(check.within), expected=expected, result=result
        )
    return _("Expected: {expected}. But at {time} s {result}.").format(time=time, expected=expected, result=result)


def _show(value: object) -> str:
    if isinstance(value, Spot):
        return _show(value.value)
    if isinstance(value, tuple):
        return f"[{', '.join(map(_show, value))}]"
    return f"{round(value, 2):g}" if isinstance(value, float) else shorten(str(value), 600)
