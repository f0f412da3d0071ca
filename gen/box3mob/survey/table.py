"""A map's report as people read it: for each monster, its chases, safe places, traps and markers."""

from collections.abc import Iterator, Sequence
from statistics import median

from rich.console import Console
from rich.text import Text

from box3mob.i18n import N_, _
from box3mob.problems import printable
from box3mob.sim.scenario.outcome import ALWAYS
from box3mob.survey.markers import Marker
from box3mob.survey.regions import Region
from box3mob.survey.report import MapReport, MonsterReport, PlayedChase

SHOWN_REGIONS = 5
SHOWN_NOTES = 10
CAUSES = {
    "out_of_reach": N_("out of its reach"),
    "safe_zone": N_("a safe zone"),
    "walks_in": N_("it can drop in by itself"),
    "knocked_in": N_("it can be knocked in"),
}
STATUSES = {
    "ok": N_("It works."),
    "moved": N_("It is inside a block, so the monster appears in the nearest free place."),
    "buried": N_("It is buried: the monster has no room there. Move it into the open."),
    "no_ground": N_("There is no ground under it. Move it onto the map."),
    "cut_off": N_("It is cut off: from there the monster cannot get at the players. Move it, or open a way."),
    "apart": N_("From there the monster cannot come to the players' main ground, but players can go to it."),
    "off_its_ground": N_("It is cut off: the monster cannot walk there. Move it, or open a way."),
    "missing": N_("No entity of the map has this tag. Add it in the editor, or correct the config."),
    "unknown": N_("It was not checked, since this file holds no entities. A .boxproject does."),
}
SOURCES = {
    "spawner": N_("Spawner {name}"),
    "waves": N_("Waves {name}"),
    "patrol": N_("Patrol stop"),
    "entity": N_("Entity {name}"),
}

Line = tuple[int, str, str]
"""Its depth, text and style."""


def print_map_report(report: MapReport, console: Console) -> None:
    for depth, text, style in _lines(report):
        console.print(Text("  " * depth + printable(text), style=style), soft_wrap=True)


def _lines(report: MapReport) -> Iterator[Line]:
    heading = _("{file}: {size} blocks, with {count:,} places that a player can get to. Seed {seed}.")
    size = "x".join(map(str, report.game_map.terrain.shape))
    yield 0, heading.format(file=report.path.name, size=size, count=report.player_places, seed=report.seed), ""
    if report.game_map.physics.use_obb:
        yield 0, _("This map has useOBB on. The mock engine plays it with the usual physics."), "yellow"
    for kind, monster in report.monsters.items():
        yield 0, "", ""
        yield 0, kind, "bold"
        yield from _monster_lines(monster)
    yield 0, "", ""
    if report.passed:
        yield 0, _("Passed on the mock engine."), "green"
    else:
        failed = ", ".join(kind for kind, monster in report.monsters.items() if not monster.passed)
        yield 0, _("Failed on the mock engine: {monsters}.").format(monsters=failed), "red"


def _monster_lines(monster: MonsterReport) -> Iterator[Line]:
    survey = monster.survey
    if survey.ground == 0:
        yield 1, _("It has nowhere to stand on this map. Check its hitbox, water and forbidden settings."), "red"
    else:
        yield from _chase_lines(monster)
        if monster.hunts_players:
            yield from _region_lines(_("Where a player cannot be hit"), survey.safe_places)
        yield from _region_lines(_("Where it can fall in and not get out"), survey.traps)
    yield from _marker_lines(survey.markers)


def _chase_lines(monster: MonsterReport) -> Iterator[Line]:
    times, total = monster.catch_times, len(monster.chases)
    if not total:
        reason = _("No chase was played: from nowhere could it notice a player and get at them.")
        yield 1, reason if monster.hunts_players else _("No chase was played: it does not attack players."), "yellow"
        return
    if monster.hunts_players:
        text = _("Caught the player in {caught} of {total} chases.")
    else:
        text = _("It does not attack players, so it was sent to places. It arrived at {caught} of {total}.")
    text = text.format(caught=len(times), total=total)
    if times:
        text += " " + _("Typically {median:.1f} s, at most {most:.1f} s.").format(median=median(times), most=max(times))
    yield 1, text, "red" if monster.misses else "green"
    for played in monster.misses:
        yield from _miss_lines(played)


def _miss_lines(played: PlayedChase) -> Iterator[Line]:
    chase = played.chase
    text = _("Missed: from {start} to {to}, a walk of {walk:.1f} s.")
    yield 2, text.format(start=_point(chase.start), to=_point(chase.to), walk=chase.walking_seconds), "red"
    for failure in played.outcome.failures:
        if failure.check in ALWAYS or failure.position is None:
            yield 3, failure.message, ""
        else:
            text = _("After {seconds:.1f} s it was at {position}, in state {state}.")
            yield (
                3,
                text.format(seconds=chase.allowed_seconds, position=_point(failure.position), state=failure.state),
                "",
            )
    yield 3, played.replay, "cyan"


def _region_lines(title: str, regions: Sequence[Region]) -> Iterator[Line]:
    if not regions:
        yield 1, _("{title}: nowhere.").format(title=title), ""
        return
    size = sum(len(region.cells) for region in regions)
    yield 1, _("{title} (places: {size:,}, regions: {count:,}):").format(title=title, size=size, count=len(regions)), ""
    for region in regions[:SHOWN_REGIONS]:
        wide = len(region.cells) > 1
        text = _("{size:>6,} around {at}, from {low} to {high}: {cause}") if wide else _("{size:>6,} at {at}: {cause}")
        corners = {"at": _point(region.middle), "low": _point(region.low), "high": _point(region.high)}
        yield 1, text.format(size=len(region.cells), cause=_(CAUSES[region.cause]), **corners), ""
    yield from _rest(len(regions) - SHOWN_REGIONS)


def _marker_lines(markers: Sequence[Marker]) -> Iterator[Line]:
    if not markers:
        return
    dead = [marker for marker in markers if marker.is_dead]
    notes = [marker for marker in markers if marker.status != "ok" and not marker.is_dead]
    text = _("Spawn markers: {fine} of {total} are in order.")
    yield 1, text.format(fine=len(markers) - len(dead) - len(notes), total=len(markers)), "red" if dead else ""
    for marker in (*dead, *notes[:SHOWN_NOTES]):
        words = [_(SOURCES[marker.source]).format(name=marker.name), *(f".{tag}" for tag in marker.tags)]
        words += [_point(marker.point)] if marker.point else []
        text = _("FAILED {marker}: {status}") if marker.is_dead else _("Note: {marker}: {status}")
        yield 2, text.format(marker=" ".join(words), status=_(STATUSES[marker.status])), "red" if marker.is_dead else ""
    yield from _rest(len(notes) - SHOWN_NOTES)


def _rest(count: int) -> Iterator[Line]:
    if count > 0:
        yield 2, _("And {count:,} more, which --json lists.").format(count=count), "dim"


def _point(point: Sequence[float]) -> str:
    return f"[{', '.join(f'{round(value, 1):g}' for value in point)}]"
