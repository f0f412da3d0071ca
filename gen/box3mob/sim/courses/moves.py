"""A course for each move that a config enables, in which that move is the only way through."""

import json

from box3mob.i18n import N_
from box3mob.sim.courses.course import FIRST, Course, landing
from box3mob.sim.courses.subject import Subject
from box3mob.terrain import Terrain, in_old_editor

DOOR_SECONDS = 3
PAD = "bounce_pad"
WADING_HEIGHT = 1.5
"""The least hitbox that keeps its head well above one block of water."""


def _lane(name: str, subject: Subject, obstacle: int, high: int = 0, deep: int = 0) -> tuple[Course, int, int]:
    """A straight lane, and the first and last x of its obstacle."""
    first = subject.long + 2
    course = Course(name, subject, first + obstacle + landing(subject), subject.wide + 2, high=high, deep=deep)
    return course, first, first + obstacle - 1


def climb(subject: Subject) -> Course | None:
    """A climb of 1 is tried on the steps."""
    height = subject.monster.move.climb
    if not subject.walks or height < 2:
        return None
    course, first, _last = _lane(N_("climb"), subject, 0, high=height)
    course.across(first, course.length - 1, 0, height - 1)
    course.cross((0, 0, 1), first, height, extra=3)
    return course


def leap(subject: Subject) -> Course | None:
    gap = subject.monster.move.leap
    if not subject.walks or not gap:
        return None
    course, first, last = _lane(N_("leap"), subject, gap)
    course.across(first, last, course.bottom, -1, "air")
    course.cross((0, 0, 1), last + 1, extra=2)
    return course


def wade(subject: Subject) -> Course | None:
    monster = subject.monster
    if not subject.walks or monster.move.water == "avoid" or monster.hitbox[1] < WADING_HEIGHT or not subject.fluid:
        return None
    course, first, last = _lane(N_("wade"), subject, subject.long + monster.move.leap + 2)
    course.across(first, last, 0, 0, subject.fluid)
    course.cross((0, 0, 1), last + 1, way=last - first)
    return course


def swim(subject: Subject) -> Course | None:
    """A pool deeper than the body, level with its banks."""
    move = subject.monster.move
    if not subject.walks or move.water != "swim" or not (move.climb and move.drop and subject.fluid):
        return None
    depth = subject.tall + 1
    course, first, last = _lane(N_("swim"), subject, 2 * subject.long + move.leap + 3, deep=depth)
    course.across(first, last, -depth, -1, subject.fluid)
    course.cross((0, 0, 1), last + 1, way=last - first, extra=4)
    return course


def _keep_off(name: str, subject: Subject, block: str) -> Course:
    """A patch too long to leap lies on the straight line, with a way round on one side."""
    first, patch = subject.long + 1, 2 * subject.long + subject.monster.move.leap + 1
    last, side = first + patch - 1, 3 * subject.wide + 2
    course = Course(name, subject, last + 1 + landing(subject), side + subject.wide + 1)
    y = -1 if Terrain.flat((1, 1, 1), block).solid().all() else 0
    course.fill((first, y, 0), (last, y, side - 1), block)
    course.cross((0, 0, 0), last + 1, way=side)
    # A wide body may stand on the edge with its middle over the patch.
    long, wide = subject.long // 2, subject.wide // 2
    course.expect("stays_out", min=(first + long, 0, 0), max=(last - long, course.top, side - 1 - wide))
    _pick_editors(course, block)
    return course


def keep_dry(subject: Subject) -> Course | None:
    applies = subject.walks and not subject.flies and subject.monster.move.water == "avoid"
    return _keep_off(N_("round water"), subject, "water") if applies else None


def forbidden(subject: Subject) -> Course | None:
    move = subject.monster.move
    blocks = [block for block in move.forbidden if block not in move.breaks]
    return (
        _keep_off(N_("forbidden block"), subject, blocks[0]) if subject.walks and not subject.flies and blocks else None
    )


def bounce_pad(subject: Subject) -> Course | None:
    applies = subject.walks and not subject.flies and PAD not in subject.monster.move.breaks
    return _keep_off(N_("round a bounce pad"), subject, PAD) if applies else None


def breaks(subject: Subject) -> Course | None:
    """A wall of the block that it breaks soonest, on a floor that it must not touch."""
    times = subject.monster.move.breaks
    if not subject.walks or not times:
        return None
    block = min(times, key=times.__getitem__)
    course, wall, _last = _lane(N_("break through"), subject, 1)
    course.across(wall, wall, 0, course.top, block)
    cells = subject.wide * subject.tall
    course.cross((0, 0, 1), wall + 1, extra=2 * cells * (times[block] + 0.5))
    course.expect("blocks_stay", min=(0, -1, 0), max=(course.length - 1, -1, course.width - 1))
    _pick_editors(course, block)
    return course


def opens(subject: Subject) -> Course | None:
    """The only way is through a shut door, which must be shut again behind it."""
    tag = subject.monster.move.opens
    if not subject.walks or not tag:
        return None
    course, wall, _last = _lane(N_("opens a door"), subject, 1)
    course.across(wall, wall, 0, course.top)
    course.fill((wall, 0, 1), (wall, subject.tall - 1, subject.wide), "air")
    size = (1, subject.tall, subject.wide)
    course.add("entities", at=(wall + 0.5, 0, course.width / 2), size=size, tags=[tag], collides=True)
    course.cross((0, 0, 1), wall + 1, extra=DOOR_SECONDS)
    door = f"world.querySelector({json.dumps(f'.{tag}', ensure_ascii=False)})"
    within = subject.seconds(course.length + course.width, turns=2) + 3 * DOOR_SECONDS
    course.expect("becomes_true", code=f"{door}.collides && {FIRST}.position.x > {door}.position.x", within=within)
    return course


def _pick_editors(course: Course, block: str) -> None:
    if not in_old_editor(block):
        course.data["editor"] = "arena"


COURSES = (climb, leap, wade, swim, keep_dry, forbidden, bounce_pad, breaks, opens)
