"""The whole of `box3mob test`: read the files, generate the script, and play courses or scenarios on it."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from box3mob.config import StrPath, as_paths, load_config
from box3mob.generate import generate
from box3mob.i18n import _, use_language
from box3mob.problems import InputError, Problem
from box3mob.reading import read_document
from box3mob.settings import Config
from box3mob.sim.courses import courses_for
from box3mob.sim.scenario import Outcome, Scenario, Trial, load_trials, prepare, run_trials

if TYPE_CHECKING:
    from box3mob.survey.report import MapReport

Progress = Callable[[int, int], None]
"""Gets the number of runs that have ended, and their total."""


@dataclass(frozen=True)
class Report:
    outcomes: tuple[Outcome, ...]

    @property
    def passed(self) -> bool:
        return all(outcome.passed for outcome in self.outcomes)

    def to_json(self) -> dict[str, Any]:
        return {"passed": self.passed, "runs": [_run_json(outcome) for outcome in self.outcomes]}


@overload
def run_tests(
    files: StrPath | Iterable[StrPath],
    *,
    map: None = None,
    language: str | None = None,
    on_progress: Progress | None = None,
) -> Report: ...


@overload
def run_tests(
    files: StrPath | Iterable[StrPath],
    *,
    map: StrPath,
    seed: int = 1,
    language: str | None = None,
    on_progress: Progress | None = None,
) -> "MapReport": ...


def run_tests(
    files: StrPath | Iterable[StrPath],
    *,
    map: StrPath | None = None,
    seed: int = 1,
    language: str | None = None,
    on_progress: Progress | None = None,
) -> "Report | MapReport":
    """Plays the scenarios among `files` on the script of the configs among them, or else the built-in courses.

    With `map`, it surveys that map file and plays chases on it, which `seed` chooses.
    Raises `InputError` for a mistake in a file. A run that fails is in the report.
    """
    with use_language(language):
        configs, scenarios = split_files(as_paths(files))
        notify = on_progress or (lambda _ended, _total: None)
        if map is not None:
            return _test_on_map(configs, scenarios, Path(map), seed, notify)
        config = load_config(configs)
        trials = scenario_trials(scenarios, config) if scenarios else course_trials(config)
        ended = iter(range(1, len(trials) + 1))
        outcomes = run_trials(generate(config), trials, on_outcome=lambda _outcome: notify(next(ended), len(trials)))
    return Report(tuple(outcomes))


def _test_on_map(configs: list[Path], scenarios: list[Path], path: Path, seed: int, notify: Progress) -> "MapReport":
    from box3mob.survey.report import report_on_map

    if scenarios:
        fix = _("Leave out --map, and name the map in the scenario: terrain: {map: FILE}")
        raise InputError([Problem(_("A scenario has its own terrain."), fix, scenarios[0])])
    return report_on_map(configs, path, seed, notify)


def split_files(paths: Iterable[Path]) -> tuple[list[Path], list[Path]]:
    """The configs, and the scenarios."""
    configs: list[Path] = []
    scenarios: list[Path] = []
    for path in paths:
        (scenarios if is_scenario(path) else configs).append(path)
    if scenarios and not configs:
        fix = _("Name the config first: box3mob test monsters.yaml {path}").format(path=scenarios[0])
        raise InputError([Problem(_("This is a scenario, and no config was given."), fix, scenarios[0])])
    return configs, scenarios


def is_scenario(path: Path) -> bool:
    """Both have `monsters` and `players`, but only a scenario has lists there. The other keys vote."""
    try:
        content = read_document(path).root.plain()
    except InputError:  # Loading it as a config says why, together with the mistakes of the other files.
        return False
    if not isinstance(content, dict):
        return False
    shared = Scenario.model_fields.keys() & Config.model_fields.keys()
    votes = [isinstance(content[key], list) for key in shared if key in content]
    votes += [
        key in Scenario.model_fields
        for key in content
        if (key in Scenario.model_fields) != (key in Config.model_fields)
    ]
    first = next(iter(content["monsters"]), None) if isinstance(content.get("monsters"), list) else None
    # A config whose monsters were mistyped as a list is still a config.
    return 2 * sum(votes) > len(votes) and not (isinstance(first, dict) and len(votes) == 1 and "at" not in first)


def course_trials(config: Config) -> list[Trial]:
    return [
        replace(trial, monster=kind, data={**trial.data, "is_course": True})
        for kind in config.monsters
        for scenario in courses_for(config, kind)
        for trial in prepare(scenario, config)
    ]


def scenario_trials(paths: Iterable[Path], config: Config) -> list[Trial]:
    trials: list[Trial] = []
    problems: list[Problem] = []
    for path in paths:
        try:
            trials += load_trials(path, config)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(problems)
    return trials


def _run_json(outcome: Outcome) -> dict[str, Any]:
    trial = outcome.trial
    return {
        "name": trial.name,
        "monster": trial.monster,
        "editor": trial.editor,
        "mirrored": trial.orientation.mirrored,
        "turned": 90 * trial.orientation.turns,
        "passed": outcome.passed,
        "seconds": outcome.seconds,
        "failures": [asdict(failure) for failure in outcome.failures],
        "console": list(outcome.console),
    }
