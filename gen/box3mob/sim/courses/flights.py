"""Courses for flyers and divers, in which only a route in three dimensions gets through."""

from math import ceil, hypot

from box3mob.i18n import N_
from box3mob.sim.courses.course import FIRST, Course, landing
from box3mob.sim.courses.subject import Subject

HEIGHT = 6
"""Of a window, a shaft or a player over the floor: more than a blow can cross."""
HOVER_TOLERANCE = 0.5


def window(subject: Subject) -> Course | None:
    """High in a wall, and just as large as the body."""
    if not subject.flies:
        return None
    wall = subject.long + 3
    course = Course(N_("high window"), subject, wall + 1 + landing(subject), subject.wide + 6, high=HEIGHT)
    course.across(wall, wall, 0, course.top)
    course.fill((wall, HEIGHT, 4), (wall, HEIGHT + subject.tall - 1, 3 + subject.wide), "air")
    course.cross((0, 0, 0), wall + 1, way=2 * HEIGHT)
    return course


def shaft(subject: Subject) -> Course | None:
    """Straight down into a cave, which then runs on under a low roof."""
    if not subject.flies:
        return None
    roof = max(subject.tall, 3)
    mouth = subject.long + 2
    past = mouth + subject.long + 1
    course = Course(N_("shaft"), subject, past + landing(subject), subject.wide + 2, high=roof + HEIGHT)
    course.across(0, course.length - 1, roof, roof + HEIGHT - 1)
    course.fill((mouth, roof, 1), (mouth + subject.long - 1, roof + HEIGHT - 1, subject.wide), "air")
    course.cross((0, roof + HEIGHT, 0), past, way=2 * HEIGHT)
    return course


def altitude(subject: Subject) -> Course | None:
    """It rises from the ground, and stays up."""
    monster = subject.monster
    if not subject.flies or monster.wander or monster.patrol:
        return None
    height = monster.move.altitude
    course = Course(N_("altitude"), subject, subject.long + 2, subject.wide + 2, high=2 * ceil(height))
    course.spawn(course.feet(1, 0, 1))
    floor = (
        f"(voxels.getVoxel(x, y - {height}, z) === 0 && voxels.getVoxel(x, y - {height + HOVER_TOLERANCE}, z) !== 0)"
    )
    code = f"(({{x, y, z}}) => {floor})({FIRST}.position)"
    after = subject.seconds(2 * height)
    course.expect("stays_true", code=code, after=after, until=after + 2)
    return course


def _after_player(course: Course, start: tuple[int, int, int], height: int, way: float) -> Course | None:
    subject = course.subject
    course.span = hypot(course.length, course.width, height - start[1])
    if not subject.notices_player(course.span) or not (subject.monster.melee or subject.monster.ranged):
        return None
    if subject.monster.must_see:
        return None
    at = (course.length - 1.5, height, course.width / 2)
    course.spawn(course.feet(*start))
    course.add("players", at=at, fly=[at])
    course.expect("hit", within=subject.seconds(course.span + way, turns=2))
    return course


def player_in_the_air(subject: Subject) -> Course | None:
    if not subject.flies:
        return None
    height = HEIGHT + subject.tall + subject.reach
    course = Course(N_("player in the air"), subject, 2 * landing(subject), subject.wide + 4, high=height)
    return _after_player(course, (0, 0, 0), height, 0)


def dive(subject: Subject) -> Course | None:
    """From the bank, to a player whom it can reach from neither the surface nor the bottom."""
    move = subject.monster.move
    if not subject.walks or move.water != "swim" or not (move.fly or move.drop) or not subject.fluid:
        return None
    clear = subject.tall + subject.reach + 2
    depth = 2 * clear + 3
    bank = subject.long + 1
    course = Course(N_("dive"), subject, bank + 2 * landing(subject), subject.wide + 4, deep=depth)
    course.across(bank, course.length - 1, -depth, -1, subject.fluid)
    return _after_player(course, (0, 0, 2), clear - depth, depth)


COURSES = (window, shaft, altitude, player_in_the_air, dive)
