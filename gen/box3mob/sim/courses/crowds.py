"""Courses for a group: sharing the room round a player, and a door."""

from math import ceil, degrees, hypot

from box3mob.i18n import N_
from box3mob.sim.courses.course import Course, landing
from box3mob.sim.courses.subject import Subject

CROWD = 6
LARGEST_RING = 18
WIDEST_SLOT = 90
"""Degrees. However a slot is widened for a body, four fit round a player."""
RING_GAP = 120
STILL_SECONDS = 2


def _ring_size(subject: Subject) -> int | None:
    """How many are sure to fill the ring, if the monster closes rings at all and that is not too many."""
    monster = subject.monster
    if monster.encircle.spread < 180 or monster.encircle.slot_width > RING_GAP / 2 or not monster.melee:
        return None
    widest_radius = subject.size / 2 + 0.5 + monster.melee.reach
    slot = max(monster.encircle.slot_width, degrees(0.8 * min(monster.hitbox[0], monster.hitbox[2]) / widest_radius))
    return ceil(360 / slot) if 360 / slot <= LARGEST_RING else None


def sure_attackers(subject: Subject) -> int:
    """How many of a group from one side have a place, however large they are."""
    encircle = subject.monster.encircle
    slot = max(encircle.slot_width, WIDEST_SLOT)
    return min(1 + 2 * int(encircle.spread // slot), int(360 // slot), encircle.max_attackers or CROWD)


def ring(subject: Subject) -> Course | None:
    """A group from one side spreads out, strikes, leaves the player where they stand, and comes to rest."""
    monster, melee = subject.monster, subject.monster.melee
    if not subject.closes_in or not melee:
        return None
    encircle, closing = monster.encircle, _ring_size(subject)
    count = closing or CROWD
    room = subject.reach + 3 * subject.size + 2
    approach = room + subject.size
    if not subject.notices_player(approach + 3 * subject.size):
        return None
    course = Course(N_("ring"), subject, approach + room + 2 * subject.size, 2 * room + 1)
    course.span = hypot(course.length, room)
    start = (2.0 * subject.size, 0, course.width / 2)
    course.spawn(start, count)
    course.add("players", at=(start[0] + approach, 0, start[2]))

    within = subject.seconds(approach + 2 * room, turns=2) + count / 2
    course.expect("hit", type=melee.damage_type, by=sure_attackers(subject), within=within)
    course.expect("apart", after=1, until=within + STILL_SECONDS)
    if subject.throws:
        return course
    course.expect("not_pushed")
    if subject.flies:
        return course
    if closing:
        course.expect("ring", gap=RING_GAP, distance=melee.reach + 0.5, within=within)
    if not encircle.max_attackers:
        course.expect("stands_still", after=within, until=within + STILL_SECONDS, distance=0.25)
    return course


def crowded_door(subject: Subject) -> Course | None:
    """All must pass one opening that fits a single body."""
    if not subject.walks:
        return None
    wall, side = 4 * subject.long + 2, 2 * subject.wide + 1
    course = Course(
        N_("crowd at a door"), subject, wall + 1 + landing(subject) + 4 * subject.size, 2 * side + subject.wide
    )
    course.across(wall, wall, 0, course.top)
    course.fill((wall, 0, 1), (wall, subject.tall - 1, subject.wide), "air")
    course.cross((subject.long + 1, 0, side), wall + 1, way=CROWD * 2 * subject.size, extra=CROWD, count=CROWD)
    return course


COURSES = (ring, crowded_door)
