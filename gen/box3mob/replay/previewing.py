"""The whole of a preview: read, choose the scenes, record them, write the page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from box3mob.config import StrPath, as_paths, load_config
from box3mob.generate import generate
from box3mob.i18n import _, use_language
from box3mob.maps import read_map
from box3mob.outputs import check_outputs, write_outputs
from box3mob.points import numbers_in
from box3mob.problems import InputError, Problem, shorten, suggest
from box3mob.replay.page import page_data, render_page
from box3mob.replay.recording import record
from box3mob.replay.scenes import arena_scenes, chase_scene, map_scenes, scenario_scene
from box3mob.settings import Config
from box3mob.sim.scenario import Outcome
from box3mob.sim.scenario.fields import Place
from box3mob.sim.scenario.trial import read_scenario
from box3mob.sim.testing import Progress, split_files
from box3mob.survey import survey_map
from box3mob.terrain import Point

MOST_KINDS = 12
CHASES_TO_CHOOSE_FROM = 12


@dataclass(frozen=True)
class Preview:
    path: Path
    html: str = field(repr=False)
    titles: tuple[str, ...]
    outcomes: tuple[Outcome, ...] = field(repr=False)
    """One for each title."""
    left_out: tuple[str, ...]
    """The kinds of monster past the limit, which have no scene."""


def preview(
    files: StrPath | Iterable[StrPath],
    output: StrPath | None = None,
    *,
    map: StrPath | None = None,
    monster: str | None = None,
    start: Sequence[float] | str | None = None,
    to: Sequence[float] | str | None = None,
    language: str | None = None,
    on_progress: Progress | None = None,
) -> Preview:
    """Writes a replay of the scenarios among `files`, of chases on `map`, or else of the built-in arena.

    Raises `InputError` for a mistake in a file or an argument. A scene that fails is shown, with the reason.
    """
    with use_language(language):
        paths = as_paths(files)
        configs, scenarios = split_files(paths)
        config = load_config(configs)
        all_kinds = _chosen_kinds(config, monster)
        kinds = all_kinds[:MOST_KINDS]
        ends = _chase_ends(start, to, has_map=map is not None, has_scenarios=bool(scenarios))
        game_map = None if map is None else read_map(Path(map))
        read = [read_scenario(path, config, game_map) for path in scenarios]
        inputs = [*paths, *as_paths(map or ()), *(file for _trials, used in read for file in used)]
        output = Path("out", f"{configs[0].stem}.html") if output is None else output
        check_outputs([output], inputs)

        if not (game_map or scenarios):  # Their places are in another map than the arena.
            config = config.model_copy(update={"spawners": {}, "waves": {}})
        script = generate(config)
        scenes = [scenario_scene(script, trials, game_map, kinds[0]) for trials, _used in read]
        if game_map and ends:
            kinds = all_kinds = kinds[:1]
            scenes = [chase_scene(config, game_map, kinds[0], *ends)]
        surveys = {}
        if game_map:
            survey = survey_map(config, game_map, on_progress, chases=0 if scenes else CHASES_TO_CHOOSE_FROM)
            surveys = {kind: survey.monsters[kind] for kind in kinds}
            scenes = scenes or list(map_scenes(config, game_map, survey, kinds))
        scenes = scenes or list(arena_scenes(config, kinds))

        done = count(1)
        outcomes = record(script, scenes, lambda: on_progress(next(done), len(scenes)) if on_progress else None)
        data = page_data(list(zip(scenes, outcomes, strict=True)), list(config.monsters), surveys)
        html = render_page(Path(map or paths[-1]).stem, data)
        write_outputs({Path(output): html})
    left_out = () if scenarios else tuple(all_kinds[MOST_KINDS:])
    return Preview(Path(output), html, tuple(scene.title for scene in scenes), tuple(outcomes), left_out)


def _chosen_kinds(config: Config, monster: str | None) -> list[str]:
    if monster is None:
        return list(config.monsters)
    if monster not in config.monsters:
        message = _("nothing here is called {name}").format(name=shorten(monster))
        raise InputError([Problem(message, suggest(monster, config.monsters), key="--monster")])
    return [monster]


def _chase_ends(
    start: Sequence[float] | str | None, to: Sequence[float] | str | None, *, has_map: bool, has_scenarios: bool
) -> tuple[Point, Point] | None:
    if start is None and to is None:
        return None
    if start is None or to is None or not has_map:
        fix = _("For example: --map town.boxproject --from 3,1,5 --to 20,1,8")
        raise InputError([Problem(_("A chase needs all of --map, --from and --to."), fix)])
    if has_scenarios:
        fix = _("Leave out the scenario, or --from and --to.")
        raise InputError([Problem(_("A scenario says by itself where everyone starts."), fix)])
    return _read_place(start, "--from"), _read_place(to, "--to")


def _read_place(value: Sequence[float] | str, option: str) -> Point:
    """As in a scenario, a whole x or z is the middle of that block."""
    try:
        numbers = numbers_in(value) if isinstance(value, str) else list(value)
        point: Point = TypeAdapter[Any](Place).validate_python(numbers).value
    except ValueError:
        message = _("{text} is not a place on a map").format(text=shorten(str(value)))
        raise InputError(
            [Problem(message, _("Write x, y and z with commas between, such as 3,1,5."), key=option)]
        ) from None
    return point
