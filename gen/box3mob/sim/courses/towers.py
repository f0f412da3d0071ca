"""Courses for a tower defence: lanes, and whom a tower picks and spares."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist

from box3mob.i18n import N_
from box3mob.literal import literal
from box3mob.settings import Config
from box3mob.settings.encounters import Waves
from box3mob.sim.courses.course import FIRST, Course
from box3mob.sim.courses.fights import duel
from box3mob.sim.courses.subject import Subject
from box3mob.sim.courses.teams import HARMLESS, foe_of
from box3mob.sim.habits import blows_of, goes_for_players, is_ally
from box3mob.sim.scenario import Scenario

STOP_SPACING = 4


def invulnerable(subject: Subject) -> Course | None:
    if not subject.monster.invulnerable:
        return None
    course, _place, _distance = duel(N_("invulnerable"), subject, 1)
    course.span = 0
    course.add("actions", time=0.3, run=f"{FIRST}.entity.hurt(1e7)")
    course.expect("survives", until=1.5)
    return course


def spares_the_ground(subject: Subject) -> Course | None:
    if subject.monster.against != "air" or not blows_of(subject.written):
        return None
    course, place, _distance = duel(N_("air only"), subject, 0.5)
    course.add("players", at=place)
    course.expect("no_event", name="target", until=2)
    return course


def aim(subject: Subject) -> Course | None:
    """Of two whom it can hit, the one that it should pick is the further off."""
    monster = subject.monster
    foe = foe_of(subject) if is_ally(monster) else None
    is_ready = monster.aim in ("weakest", "strongest") and monster.temper == "hostile" and not monster.must_see
    if not is_ready or not (foe or goes_for_players(monster)):
        return None
    size = foe.size if foe else 1
    course, (x, y, z), distance = duel(N_("aim"), subject, size / 2, room=2 * size + 3)
    places = [(x, y, z), (x + 0.5, y, z + size + 1)]
    can_hit_both = subject.walks or bool(monster.ranged and monster.ranged.range > distance + size + 2)
    if not can_hit_both or not subject.notices(distance + size + 2):
        return None
    healths = [2, 1] if monster.aim == "weakest" else [1, 2]
    both = "Box3Mob.list().slice(1).map(({ entity }) => entity)" if foe else 'world.querySelectorAll("player")'
    course.add("actions", run=HARMLESS)
    for index, (place, health) in enumerate(zip(places, healths, strict=True), start=1):
        if foe:
            course.add("monsters", kind=foe.kind, at=place)
            course.add("actions", run=f"Box3Mob.list()[{index}].hp = {health}; Box3Mob.list()[{index}].stun(60)")
        else:
            course.add("players", at=place, health=health)
    course.expect("becomes_true", code=f"{FIRST}.target === {both}[1]", after=0.3, within=subject.seconds(0))
    return course


def lanes(config: Config, subject: Subject) -> Iterator[Scenario]:
    """One for each series that opens with this kind, and whose places are tags, which a course can put anywhere."""
    for name, waves in config.waves.items():
        if waves.lane and next(iter(waves.rounds[0])) == subject.kind and (course := _lane(name, waves, subject)):
            scenario = course.scenario(config)
            if scenario:
                yield scenario


def _lane(name: str, waves: Waves, subject: Subject) -> Course | None:
    tags = [place.tag for place in (*waves.at, *(waves.lane or ()))]
    if None in tags or len(set(tags)) < len(tags):
        return None
    side = max(Subject(kind, subject.roster[kind]).size for kind in waves.rounds[0])
    spacing = STOP_SPACING + side
    course = Course(N_("lane"), subject, spacing * (len(tags) + 1), 3 * spacing, high=8)
    course.data["only_listed"] = False
    # In a zigzag, so that walking straight to the end would miss the stops.
    points = [(spacing * (index + 1) + 0.5, 0, spacing * (1 + index % 2) + 0.5) for index in range(len(tags))]
    for tag, point in zip(tags, points, strict=True):
        course.add("entities", at=point, tags=[tag])
    within = waves.pause + subject.seconds(sum(dist(*pair) for pair in pairwise(points)), turns=0)
    course.add("actions", run=f"Box3Mob.waves({literal(name)}).start()")
    for x, _y, z in points[len(waves.at) : -1]:
        low, high = (ceil(x) - 2, 0, ceil(z) - 2), (ceil(x), course.top, ceil(z))
        course.expect("passes", who=subject.kind, min=low, max=high, within=within)
    course.expect("event", name="leak", within=within)
    return course


COURSES = (invulnerable, spares_the_ground, aim)
