"""Chooses what a preview shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from box3mob.i18n import _
from box3mob.maps import GameMap
from box3mob.problems import KeyPath, Problem, shorten
from box3mob.replay.arena import Arena, lasting
from box3mob.settings import Config
from box3mob.sim.scenario import Scenario, Trial, prepare, run_trials
from box3mob.survey import Chase, MapSurvey, chase_scenario
from box3mob.survey.chases import ENTRY_SECONDS
from box3mob.terrain import Point

MOST_KINDS_TOGETHER = 6
GROUP = 6
BEST_WALK_SECONDS = 12
RING_SECONDS = 6
OPENING_SECONDS = 30
ARENA_SECONDS = 18


@dataclass(frozen=True)
class Scene:
    title: str
    trial: Trial
    note: str = ""
    kind: str | None = None
    """The monster whose safe places and traps are shown first. None if the terrain is not the surveyed map."""
    least_seconds: float = 6
    """It goes on this long even if a check has failed."""
    is_judged: bool = False
    """Whether it has expectations of the user's own, so that passing is worth saying."""


def arena_scenes(config: Config, kinds: Sequence[str]) -> Iterator[Scene]:
    casts = [[kind] for kind in kinds]
    for cast in [kinds[:MOST_KINDS_TOGETHER], *casts] if len(kinds) > 1 else casts:
        arena = Arena(config, cast)
        title = _("Arena: {name}").format(name=", ".join(cast))
        note = _("Set on the player by setTarget, as they would not notice them here: {names}.")
        names = ", ".join(subject.kind for subject in arena.unaware)
        [trial] = prepare(arena.scenario(), config, name=title)
        yield Scene(title, trial, names and note.format(names=names), least_seconds=ARENA_SECONDS)


def scenario_scene(script: str, trials: Sequence[Trial], game_map: GameMap | None, kind: str) -> Scene:
    """Of a scenario's editors and headings, the first in which it fails is the one worth watching."""
    trial, title = trials[0], trials[0].name
    if len(trials) > 1 and (failed := [outcome for outcome in run_trials(script, trials) if not outcome.passed]):
        trial, title = failed[0].trial, failed[0].title
    is_on_map = game_map is not None and trial.terrain is game_map.playable_terrain
    return Scene(title, trial, kind=kind if is_on_map else None, is_judged=bool(trial.checks))


def chase_scene(config: Config, game_map: GameMap, kind: str, start: Point, to: Point) -> Scene:
    def locate(path: KeyPath, message: str, fix: str) -> Problem:
        is_start = path[0] == "monsters" and path[-1] == "at"
        return Problem(message, fix, key="--from" if is_start else "--to")

    [trial] = prepare(chase_scenario(config, kind, start, to), config, game_map=game_map, locate=locate)
    return Scene(_("Chase: {name}").format(name=kind), trial, _route_note(start, to), kind)


def map_scenes(config: Config, game_map: GameMap, survey: MapSurvey, kinds: Sequence[str]) -> Iterator[Scene]:
    """A group of each kind after a player, and the map with the config's own spawners and waves."""

    def trial_of(scenario: Scenario) -> Trial:
        return prepare(scenario, config, game_map=game_map)[0]

    for kind in kinds:
        title = _("Chase: {name}").format(name=kind)
        if chases := survey.monsters[kind].chases:
            chase = min(chases, key=lambda each: abs(each.walking_seconds - BEST_WALK_SECONDS))
            note = _route_note(chase.start, chase.to)
            yield Scene(title, trial_of(_group_chase(config, kind, chase)), note, kind)
        else:
            note = _("{name} is not shown: from nowhere on this map could it get at a player.")
            empty = Scenario.model_validate({"only_listed": True, "expect": [lasting(1)]})
            yield Scene(title, trial_of(empty), note.format(name=shorten(kind)), kind)
    if config.spawners or config.waves:
        opening = {"players": _visitor(game_map, survey), "expect": [lasting(OPENING_SECONDS)]}
        note = _("The config's own spawners and waves, and a player who stands and fights back.")
        yield Scene(_("Spawners and waves"), trial_of(Scenario.model_validate(opening)), note, kinds[0])


def _group_chase(config: Config, kind: str, chase: Chase) -> Scenario:
    alone = chase_scenario(config, kind, chase.start, chase.to, chase.allowed_seconds + GROUP)
    count = GROUP if alone.players and config.monsters[kind].speed else 1
    length = Scenario.model_validate({"expect": [lasting(ENTRY_SECONDS + chase.walking_seconds + RING_SECONDS)]})
    group = alone.monsters[0].model_copy(update={"count": count})
    return alone.model_copy(update={"monsters": (group,), "expect": (*alone.expect, *length.expect)})


def _visitor(game_map: GameMap, survey: MapSurvey) -> list[dict[str, Any]]:
    """A player on the place nearest to the map's spawn point, or to its middle."""
    cells = survey.player_cells
    if not len(cells):
        return []
    x, y, z = cells[((cells - (game_map.spawn or cells.mean(axis=0))) ** 2).sum(axis=1).argmin()].tolist()
    return [{"name": _("Player"), "at": (x, y, z), "fight": {"damage": 25}}]


def _route_note(start: Point, to: Point) -> str:
    first, last = (", ".join(f"{value:g}" for value in point) for point in (start, to))
    return _("From [{start}] to [{to}].").format(start=first, to=last)
