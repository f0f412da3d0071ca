"""Courses for what goes wrong only in a real fight: a target that moves, other kinds in the way, and a small room."""

from itertools import islice
from math import ceil, hypot

from box3mob.i18n import N_
from box3mob.plan.units import GAIT_SPEEDS
from box3mob.settings import Monster
from box3mob.sim.courses.course import Course
from box3mob.sim.courses.crowds import sure_attackers
from box3mob.sim.courses.subject import Subject
from box3mob.sim.habits import blows_of, is_plain, takes_prey
from box3mob.sim.scenario.kinds import period_of

HIT_SHARE = 0.7
CHANCES, LEAST_CHASE_SECONDS = 8, 6
SLOWER_SHARE = 0.9
"""The player takes the fastest gait that is at most this share of the monster's speed."""
LEAST_REACH = 0.5
"""A shorter one is less than a player's stride."""
LONGEST_LANE = 400
TURN_SECONDS = 20
"""Every kind gets to strike this soon."""
LONGEST_WINDUP, LEAST_TURN_RATE = 3, 90
"""A monster that is slower to strike than this may lose its target, or its turn, before it does."""
MIXED_CROWD, MIXED_KINDS = 15, 3
ROOM_CROWD = 8
HARDEST_HIT = 1e5
"""With more, a crowd could kill a scenario's endless player in one tick."""


def moving_target(subject: Subject) -> Course | None:
    """A player who is slower than the monster lets it come up, and then makes off in a straight line."""
    monster, melee = subject.monster, subject.monster.melee
    gaits = [gait for gait, speed in GAIT_SPEEDS.items() if speed <= SLOWER_SHARE * monster.speed]
    # It stands still for its other attacks, and knock-back throws the player out of reach.
    if not gaits or not melee or melee.reach < LEAST_REACH or monster.ranged or monster.blast or subject.throws:
        return None
    if not _is_prompt(monster) or not is_plain(subject.written):
        return None
    period, start = period_of(melee), subject.long + subject.reach + 3
    if (monster.lunge and monster.lunge.after <= 2 * period) or not subject.notices_player(start + 3):
        return None
    setting_off = subject.seconds(3)
    chase = max(CHANCES * period, LEAST_CHASE_SECONDS)
    length = start + ceil(GAIT_SPEEDS[gaits[-1]] * (chase + 2)) + 2
    if length > LONGEST_LANE:
        return None
    course = Course(N_("moving target"), subject, length, subject.wide + 4)
    course.span = length
    course.spawn(course.feet(0, 0, 2))
    middle = course.width / 2
    course.add(
        "players", at=(start + 0.5, 0, middle), wait=setting_off, gait=gaits[-1], walk=[(length - 0.5, 0, middle)]
    )
    course.expect("hit", count=int(HIT_SHARE * chase / period), after=setting_off + 1, within=setting_off + 1 + chase)
    return course


def _is_prompt(monster: Monster) -> bool:
    attacks = monster.attacks().values()
    return monster.turn_rate >= LEAST_TURN_RATE and all(attack.windup <= LONGEST_WINDUP for attack in attacks)


def _is_gentle(monster: Monster) -> bool:
    return all(attack.damage <= HARDEST_HIT for attack in blows_of(monster))


def _hunts(hunter: Monster, other: Monster) -> bool:
    return any(f".{tag}" in hunter.targets.split(",") for tag in other.tags)


def _stands_in_the_way(other: Subject, subject: Subject) -> bool:
    """Whether it takes a place at the player, and does nothing else that would spoil the course."""
    monster = other.written
    is_harmless = not other.throws and _is_gentle(monster) and _is_prompt(monster)
    is_at_home = subject.block not in (*monster.move.forbidden, *monster.move.breaks) and not monster.leash
    is_friend = monster.targets == "player" and takes_prey(monster) and not _hunts(subject.monster, monster)
    return other.kind != subject.kind and other.closes_in and is_harmless and is_at_home and is_friend


def mixed_crowd(subject: Subject) -> Course | None:
    """It comes last, to a player whom the config's other kinds have surrounded."""
    kinds = (Subject(kind, monster) for kind, monster in subject.roster.items())
    others = list(islice((other for other in kinds if _stands_in_the_way(other, subject)), MIXED_KINDS))
    if not subject.closes_in or not _is_prompt(subject.written) or not others:
        return None
    size = max(each.size for each in (subject, *others))
    room = max(each.reach for each in (subject, *others)) + 4 * size + 2
    if not subject.notices_player(room + 3 * size):
        return None
    course = Course(N_("mixed crowd"), subject, 2 * room + 2 * size, 2 * room + 1)
    course.span = hypot(course.length, room)
    start = (2.0 * size, 0, course.width / 2)
    course.add("players", at=(start[0] + room, 0, start[2]))
    for other in others:
        course.add("monsters", kind=other.kind, at=start, count=MIXED_CROWD // len(others))
    late = min(max(other.seconds(room) for other in others), TURN_SECONDS)
    course.spawn(start, time=late)
    course.expect("hit", who=subject.kind, within=late + subject.seconds(room) + TURN_SECONDS)
    course.expect("no_teleport")
    return course


def small_room(subject: Subject) -> Course | None:
    """The player stands in a room with just the space for a ring. Those who come first must not stop in its door."""
    monster, melee = subject.monster, subject.monster.melee
    if not subject.closes_in or not melee or subject.throws or monster.must_see or not _is_gentle(subject.written):
        return None
    side, wall = 2 * (subject.size + subject.reach + 1) + 1, 5 * subject.size + 2
    course = Course(N_("small room"), subject, wall + 2 + side, side)
    course.span = hypot(course.length, side)
    door = (side - subject.wide) // 2
    course.across(wall, wall + 1, 0, course.top)
    course.fill((wall, 0, door), (wall + 1, subject.tall - 1, door + subject.wide - 1), "air")
    course.spawn(course.feet(2 * subject.size, 0, door), ROOM_CROWD)
    course.add("players", at=(wall + 2 + side / 2, 0, side / 2))
    within = subject.seconds(course.length + 2 * side + ROOM_CROWD * subject.size, turns=2) + ROOM_CROWD
    course.expect("hit", type=melee.damage_type, by=sure_attackers(subject), within=within)
    course.expect("no_teleport")
    return course if subject.notices_player(course.span) else None


COURSES = (moving_target, mixed_crowd, small_room)
