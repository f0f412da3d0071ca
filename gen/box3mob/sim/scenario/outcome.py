"""How a trial ended, in words that say what was expected and where the monster was."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from box3mob.i18n import N_, _
from box3mob.problems import shorten
from box3mob.sim.scenario.checks import Check, Goal
from box3mob.sim.scenario.fields import Spot
from box3mob.sim.scenario.trial import Trial
from box3mob.terrain import Point

ALWAYS = {
    "script_error": N_("At {time} s the script failed: {found}"),
    "nan": N_("At {time} s a monster's {found} was not a number."),
    "inside_block": N_("At {time} s a monster was {found} deep inside a block."),
    "no_room": N_("At {time} s there was no room to spawn {found}."),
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
    return Outcome(
        trial, result["seconds"], failures, tuple(result["met"]), tuple(result["console"]), result.get("recording")
    )


def _failure(trial: Trial, failure: Mapping[str, Any]) -> Failure:
    time, found = _show(failure["time"]), failure.get("found")
    found = [_show(item) for item in found] if isinstance(found, list) else _show(found)
    if "index" in failure:
        name, check = trial.checks[failure["index"]]
        message = _unmet(check, time, _("there was nobody to check") if failure.get("nobody") else None, found)
    else:
        name = failure["always"]
        message = _(ALWAYS[name]).format(time=time, found=found)
    monster = failure.get("monster")
    if not monster or None in monster["feet"]:
        return Failure(name, message)
    position = trial.orientation.original(monster["feet"])
    ending = _("{name} ended at {position}, in state {state}.")
    return Failure(name, f"{message} {ending.format(**monster, position=_show(position))}", position, monster["state"])


def _unmet(check: Check, time: str, instead: str | None, found: object) -> str:
    expected = _(check.EXPECTED).format(**{key: _show(value) for key, value in check})
    result = instead or _(check.FOUND).format(found=found)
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
