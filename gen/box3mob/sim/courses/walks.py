"""Courses for anything that walks. Every gap is the smallest that the hitbox promises to pass."""

from box3mob.i18n import N_
from box3mob.sim.courses.course import Course, landing
from box3mob.sim.courses.subject import Subject

STEPS = 3


def door(subject: Subject) -> Course | None:
    """The opening is off the straight line, so the monster has to line up with it."""
    if not subject.walks:
        return None
    wall = subject.long + 2
    course = Course(N_("door"), subject, wall + 1 + landing(subject), subject.wide + 6)
    course.across(wall, wall, 0, course.top)
    course.fill((wall, 0, 4), (wall, subject.tall - 1, 3 + subject.wide), "air")
    course.cross((0, 0, 0), wall + 1)
    return course


def tight_corner(subject: Subject) -> Course | None:
    """A tunnel with two right angles, in which a box that grew as it turned would jam."""
    if not subject.walks:
        return None
    long, roof, wide = subject.long, subject.tall - 1, subject.wide
    mouth, bend = long + 1, long + 3
    end = bend + long + 2
    course = Course(N_("tight corner"), subject, end + landing(subject), 2 * wide + 2)
    course.across(mouth, end - 1, 0, course.top)
    course.fill((mouth, 0, 0), (bend, roof, wide - 1), "air")
    course.fill((bend, 0, 0), (bend + long - 1, roof, course.width - 1), "air")
    course.fill((bend, 0, wide + 2), (end - 1, roof, course.width - 1), "air")
    course.cross((0, 0, 1), end)
    return course


def steps(subject: Subject) -> Course | None:
    """Up single steps and, if it takes drops, down again."""
    move = subject.monster.move
    if not subject.walks or not move.climb:
        return None
    first = subject.long + 1
    end = first + 2 * STEPS + subject.long
    course = Course(N_("steps"), subject, end + landing(subject), subject.wide + 2, high=STEPS)
    for step in range(STEPS):
        course.across(first + step, end - 1 - step if move.drop else course.length - 1, step, step)
    course.cross((0, 0, 1), end, 0 if move.drop else STEPS, extra=2 * STEPS)
    return course


def low_stairs(subject: Subject) -> Course | None:
    """A stairway just as wide as the body, with the one spare cell overhead that each step needs."""
    if not subject.walks or not subject.monster.move.climb:
        return None
    first = 2 * subject.long + 1
    end = first + STEPS
    course = Course(N_("stairs under a low roof"), subject, end + landing(subject), subject.wide, high=STEPS)

    def ground(x: int) -> int:
        return min(max(x - first + 1, 0), STEPS)

    for step in range(STEPS):
        course.across(first + step, course.length - 1, step, step)
    for x in range(subject.long, end):
        course.across(x, x, ground(x + subject.long) + subject.tall, course.top)
    course.cross((0, 0, 0), end, STEPS, extra=2 * STEPS)
    return course


def drop(subject: Subject) -> Course | None:
    """The deepest drop that it takes, with no other way down."""
    depth = subject.monster.move.drop
    if not subject.walks or not depth:
        return None
    edge = subject.long + 2
    course = Course(N_("drop"), subject, edge + landing(subject), subject.wide + 2, high=depth)
    course.across(0, edge - 1, 0, depth - 1)
    course.cross((0, depth, 1), edge, extra=1 + depth / 10)
    return course


def detour(subject: Subject) -> Course | None:
    """It starts in a cup that opens away from the goal."""
    if not subject.walks:
        return None
    long, wide = subject.long, subject.wide
    rim, base = long + 1, 2 * long + 3
    near, far = wide + 1, 2 * wide + 4
    course = Course(N_("detour"), subject, base + 1 + landing(subject), far + wide + 2)
    course.fill((rim, 0, near), (base, course.top, far))
    course.fill((rim, 0, near + 1), (base - 1, course.top, far - 1), "air")
    course.cross((base - long, 0, near + 2), base + 1, way=base)
    return course


COURSES = (door, tight_corner, steps, low_stairs, drop, detour)
