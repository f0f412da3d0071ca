"""Courses for `must_see`: what it does not sense, it does not know."""

from math import ceil, hypot

from box3mob.i18n import N_
from box3mob.sim.courses.course import FIRST, Course
from box3mob.sim.courses.subject import Subject
from box3mob.sim.habits import goes_for_players

UNNOTICED_SECONDS = 2
NOTICING_SECONDS = 2
WIDEST_VIEW = 330
"""Degrees. A wider one leaves a blind spot that is narrower than a player."""
LONGEST_MEMORY = 60
HIDING_SECONDS = 0.6


def _notices_only_then(course: Course, **change: object) -> None:
    course.expect("stays_true", code=f"{FIRST}.target === null", until=UNNOTICED_SECONDS)
    course.add("actions", time=UNNOTICED_SECONDS, **change)
    within = UNNOTICED_SECONDS + NOTICING_SECONDS
    course.expect("becomes_true", code=f"{FIRST}.target !== null", after=UNNOTICED_SECONDS, within=within)


def _island(name: str, subject: Subject) -> Course | None:
    """It has no room to stroll and so to turn, and a player can stand at either end."""
    monster = subject.monster
    moat = monster.move.leap + subject.long + 1
    if not (monster.must_see and monster.view_angle and goes_for_players(monster)):
        return None
    course = Course(name, subject, subject.long + 2 * moat + 2, subject.wide)
    for first in (1, course.length - 1 - moat):
        course.across(first, first + moat - 1, course.bottom, -1, "air")
    course.spawn(course.feet(1 + moat, 0, 0))
    return course if course.length / 2 + 1 <= monster.follow_range else None


def view_angle(subject: Subject) -> Course | None:
    """A player stands behind it, and then in front."""
    course = _island(N_("view angle"), subject)
    if not course or subject.monster.view_angle > WIDEST_VIEW:
        return None
    course.add("players", at=(0.5, 0, course.width / 2))
    _notices_only_then(course, teleport={"to": (course.length - 0.5, 0, course.width / 2)})
    return course


def invisible_player(subject: Subject) -> Course | None:
    course = _island(N_("invisible player"), subject)
    if not course:
        return None
    course.add("players", at=(course.length - 0.5, 0, course.width / 2))
    course.add("actions", run='world.querySelector("player").player.invisible = true')
    _notices_only_then(course, run='world.querySelector("player").player.invisible = false')
    return course


def hearing(subject: Subject) -> Course | None:
    """Behind a wall, a player creeps to and fro, and then runs."""
    monster, wall = subject.monster, subject.long
    course = Course(N_("hearing"), subject, wall + 2, subject.wide + 4)
    furthest = hypot(wall / 2 + 1.5, course.width / 2) + 1
    if not goes_for_players(monster) or min(monster.hearing, monster.follow_range) < furthest:
        return None
    course.across(0, wall, 0, course.top)
    course.fill((0, 0, 2), (wall - 1, subject.tall - 1, subject.wide + 1), "air")
    course.spawn(course.feet(0, 0, 2))
    ends = [(wall + 1.5, 0, course.width - 0.5), (wall + 1.5, 0, 0.5)]
    course.add("players", at=ends[1], walk=ends, loop=True, gait="crouch")
    _notices_only_then(course, walk={"to": ends * 4, "gait": "run"})
    return course


def lost_from_sight(subject: Subject) -> Course | None:
    """The player vanishes into a cell behind it. It goes to where they were, and gives up there."""
    monster = subject.monster
    way = ceil(monster.speed * HIDING_SECONDS) + subject.reach + 3
    if not (monster.must_see and subject.closes_in and subject.notices_player(way + subject.long)):
        return None
    if not (way / monster.speed + 180 / monster.turn_rate + 1 <= monster.memory <= LONGEST_MEMORY):
        return None
    course = Course(N_("lost from sight"), subject, 3 + 2 * subject.long + way, subject.wide + 2)
    course.span = course.length
    course.across(0, 1, 0, course.top)
    course.across(0, 0, 0, 2, "air")
    course.spawn(course.feet(2, 0, 1))
    seen = (2.5 + subject.long + way, 0, course.width / 2)
    course.add("players", at=seen)
    course.add("actions", time=HIDING_SECONDS, teleport={"to": (0.5, 0, course.width / 2)})
    forgotten = HIDING_SECONDS + monster.memory + subject.seconds(way)
    course.expect("arrives", at=seen, distance=subject.size + 1, within=forgotten)
    course.expect("becomes_true", code=f"{FIRST}.target === null", after=HIDING_SECONDS, within=forgotten)
    return course


COURSES = (view_angle, invisible_player, hearing, lost_from_sight)
