"""Courses for names, levels and drops."""

import json

from box3mob.i18n import N_
from box3mob.sim.courses.course import FIRST, Course
from box3mob.sim.courses.fights import duel
from box3mob.sim.courses.subject import Subject

LEVEL = 3
MOST_HEALTH = 8e6
KILLING_SECONDS = 0.3
LONGEST_DROP = 60
"""Seconds. One that lies there for longer is not waited for."""
LUCKY_KILL = "Math.random = () => 0; for (const monster of Box3Mob.list()) monster.hp = 0"


def name(subject: Subject) -> Course | None:
    """The old editor has no name tags."""
    written = subject.monster.name
    if not written:
        return None
    course, _place, _distance = duel(N_("name"), subject, 0)
    course.span = 0
    course.data["editor"] = "arena"
    course.data["monsters"][0]["level"] = LEVEL
    shown = json.dumps(written.replace("{level}", str(LEVEL)), ensure_ascii=False)
    course.expect(
        "becomes_true", code=f"{FIRST}.entity.showEntityName && {FIRST}.entity.customName === {shown}", within=1
    )
    return course


def levels(subject: Subject) -> Course | None:
    """Its health at a higher level, and the damage of its blow if it has one for players."""
    monster, growth = subject.monster, subject.monster.per_level
    if not (growth.health or growth.damage):
        return None
    course, place, distance = duel(N_("levels"), subject, 0.5)
    course.data["monsters"][0]["level"] = LEVEL
    health = min(MOST_HEALTH, monster.health * (1 + (LEVEL - 1) * growth.health / 100))
    course.expect("becomes_true", code=f"Math.abs({FIRST}.entity.maxHp - {health:.2f}) < 0.02", within=1)
    if monster.melee and subject.closes_in and subject.notices_player(distance):
        damage = monster.melee.damage * (1 + (LEVEL - 1) * growth.damage / 100)
        course.add("players", at=place)
        course.expect("hit", damage=damage, within=subject.seconds(course.length))
    return course


def drops(subject: Subject) -> Course | None:
    """Two die, with all the luck. A player gathers what one has left, and the rest must vanish."""
    sure = [drop for drop in subject.monster.drops if drop.chance and drop.count not in (0, (0, 0))]
    if not sure:
        return None
    apart = subject.long + 8
    course = Course(N_("drops"), subject, 2 * apart + subject.long, subject.wide + 6)
    course.add("actions", run="globalThis.quota = world.entityQuota() + 4")
    for index in range(2):
        course.spawn(course.feet(apart * index + 3, 0, 3))
    course.add("actions", time=KILLING_SECONDS, run=LUCKY_KILL)
    x, y, z = course.feet(3, 0, 3)
    round_it = [(x, y, z), (x + 1, y, z + 1), (x + 1, y, z - 1), (x - 1, y, z - 1), (x - 1, y, z + 1)]
    course.add("players", at=(x - 2, y, z), time=2 * KILLING_SECONDS, walk=round_it, loop=True)
    for drop in sure:
        course.expect("pickup", item=drop.item, within=5)
    course.expect("no_event", name="pickup", more_than=len(sure))
    if (longest := max(drop.time for drop in sure)) <= LONGEST_DROP:
        course.expect("becomes_true", code="world.entityQuota() >= globalThis.quota", after=1, within=longest + 15)
    return course


COURSES = (name, levels, drops)
