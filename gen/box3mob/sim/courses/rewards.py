"""Courses for names, levels and drops."""

import json
from itertools import product
from math import ceil, inf, log, log1p

from box3mob.i18n import N_
from box3mob.settings.rewards import Drop
from box3mob.sim.courses.course import FIRST, Course
from box3mob.sim.courses.fights import duel
from box3mob.sim.courses.subject import Subject

LEVEL = 3
MOST_HEALTH = 8e6
KILLING_SECONDS, GATHERING_SECONDS = 0.128, 3
BAD_LUCK = 1e-4
MOST_KILLS = 60
MOST_LYING = 100
"""Half of the drops that the script lets lie at a time."""
LONGEST_DROP = 60
"""Seconds. One that lies there for longer is not waited for."""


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


def _kills_for(drop: Drop) -> float:
    """After this many deaths it has all but surely been left."""
    least, most = drop.count if isinstance(drop.count, tuple) else (drop.count, drop.count)
    share = drop.chance / 100 * (1 - (least == 0) / (most + 1))
    return 1 if share == 1 else ceil(log(BAD_LUCK) / log1p(-share)) if share else inf


def drops(subject: Subject) -> Course | None:
    """Some die at a player's feet, who must get each item. What others leave far away must vanish."""
    written = subject.monster.drops
    likely = [drop for drop in written if _kills_for(drop) <= min(MOST_KILLS, MOST_LYING // len(written))]
    if not likely:
        return None
    kills, apart = int(max(map(_kills_for, likely))), subject.long + 8
    course = Course(N_("drops"), subject, apart + subject.long + 6, subject.wide + 6)
    course.add("actions", run="globalThis.quota = world.entityQuota() + 4")
    course.add("actions", every=0.05, run="for (const monster of Box3Mob.list()) monster.hp = 0")
    for kill, cell in product(range(kills), (3, 3 + apart)):
        course.spawn(course.feet(cell, 0, 3), time=kill * KILLING_SECONDS)
    (x, y, z), half = course.feet(3, 0, 3), 0.3 * subject.size
    round_it = [(x + half, y, z + half), (x + half, y, z - half), (x - half, y, z - half), (x - half, y, z + half)]
    last = kills * KILLING_SECONDS
    course.add("players", at=(x, y, z), time=last, walk=round_it, loop=True, gait="crouch")
    for drop in likely:
        if drop.time >= last + GATHERING_SECONDS:
            course.expect("pickup", item=drop.item, within=last + GATHERING_SECONDS + subject.size)
    course.expect("no_event", name="pickup", more_than=kills * len(written), until=last + GATHERING_SECONDS)
    if (longest := max(drop.time for drop in written)) <= LONGEST_DROP:
        emptied = "world.entityQuota() >= globalThis.quota"
        course.expect("becomes_true", code=emptied, after=last, within=last + longest + 15)
    return course


COURSES = (name, levels, drops)
