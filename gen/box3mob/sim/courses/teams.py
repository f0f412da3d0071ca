"""Courses for whom a monster fights: its team, its temper and its owner."""

from math import ceil

from box3mob.i18n import N_
from box3mob.plan.units import PLAYER_SPEED
from box3mob.sim.courses.course import FIRST, Course
from box3mob.sim.courses.fights import duel
from box3mob.sim.courses.subject import Subject
from box3mob.sim.habits import blows_of, goes_for_players, is_ally, is_plain

HARMLESS = 'Box3Mob.on("damage", (blow) => { blow.damage = Math.min(blow.damage, 0.004); })'
"""Map code that lets two monsters fight for as long as a course takes."""
STRANGER = 'world.querySelector("player")'
FLIGHT = 5
"""Blocks that a frightened monster must gain."""
STROLL, LEFT_BEHIND, AT_HEEL = 10, 30, 6


def _poke(victim: str, attacker: str) -> str:
    return f"{victim}.entity.hurt(0.01, {{ attacker: {attacker} }})"


def _fights(subject: Subject) -> bool:
    """Whether it lands a hit on an enemy who stands beside it."""
    monster = subject.monster
    return (
        monster.health >= 1
        and bool(blows_of(monster))
        and (subject.walks or not monster.melee or monster.melee.reach >= 1)
    )


def foe_of(subject: Subject) -> Subject | None:
    """A kind of the config that an ally should hunt, and that does no more than hit back."""
    for kind, monster in subject.roster.items():
        foe, blows = Subject(kind, monster), blows_of(monster)
        is_simple = is_plain(monster) and not (monster.phases or foe.throws or any(each.effects.stun for each in blows))
        is_at_home = subject.block not in monster.move.forbidden and foe.size <= subject.size + 2
        if goes_for_players(monster) and blows and not monster.invulnerable and is_simple and is_at_home:
            return foe
    return None


def own_team(subject: Subject) -> Course | None:
    """It stands beside one of its team, who even hurts it, and neither strikes the other."""
    monster = subject.written
    team = monster.team or subject.kind
    mates = [Subject(kind, other) for kind, other in subject.roster.items() if (other.team or kind) == team]
    mate = next((each for each in mates if each.kind != subject.kind), subject)
    is_tempted = any(f".{tag}" in monster.targets.split(",") for tag in mate.monster.tags)
    if not blows_of(monster) or not (monster.team or is_tempted):
        return None
    course, place, _distance = duel(N_("own team"), subject, mate.size / 2, room=mate.size + 1)
    course.add("monsters", kind=mate.kind, at=place)
    course.add("actions", time=0.5, run=_poke(FIRST, "Box3Mob.list()[1].entity"))
    course.expect("no_event", name="attack", until=subject.seconds(2))
    course.expect("no_hit", after=0.7, until=subject.seconds(2))
    return course


def ally(subject: Subject) -> Course | None:
    """A player hurts it, and it does not turn on them."""
    if not is_ally(subject.monster) or not blows_of(subject.written):
        return None
    course, place, _distance = duel(N_("ally"), subject, 0.5)
    course.add("players", at=place)
    course.add("actions", time=0.5, run=_poke(FIRST, STRANGER))
    course.expect("no_hit", until=subject.seconds(2))
    return course


def defends(subject: Subject) -> Course | None:
    """A monster that hunts players appears beside it, while its owner stands by."""
    monster, foe = subject.monster, foe_of(subject)
    if not is_ally(monster) or monster.temper != "hostile" or not _fights(subject) or not foe:
        return None
    course, place, distance = duel(N_("defends players"), subject, foe.size / 2, room=foe.size + 2)
    course.add("monsters", kind=foe.kind, name="foe", at=place)
    course.add("players", at=(0.5, 0, 0.5))
    course.add("actions", run=HARMLESS)
    course.expect("hit", who=subject.kind, target="foe", within=subject.seconds(course.length, turns=2))
    course.expect("no_hit", who=subject.kind, target="player1")
    return course if subject.notices(course.length + distance) else None


def follows_owner(subject: Subject) -> Course | None:
    """Its owner walks off, is then taken far away, and at last leaves the map."""
    if not is_ally(subject.monster) or not subject.walks:
        return None
    near = AT_HEEL + subject.size
    stop = 2 * subject.long + near + STROLL
    course = Course(N_("follows its owner"), subject, stop + near + LEFT_BEHIND, 3 * subject.size + 2)
    middle = course.width / 2
    course.spawn((subject.long / 2, 0, middle), owner="player1")
    course.add("players", at=(2 * subject.long + 0.5, 0, middle), walk=[(stop + 0.5, 0, middle)])
    stopped = (near + STROLL) / PLAYER_SPEED + 0.5
    taken = stopped + subject.seconds(stop)
    course.expect("comes_near", distance=near, after=stopped, within=taken)
    course.add("actions", time=taken, teleport={"to": (course.length - 0.5, 0, middle)})
    course.expect("comes_near", distance=near, after=taken + 0.2, within=taken + 3)
    course.add("actions", time=taken + 3, leave="player1")
    course.expect("becomes_true", code="Box3Mob.list().length === 0", after=taken + 3, within=taken + 5)
    course.expect("survives", until=taken + 3)
    return course


def neutral(subject: Subject) -> Course | None:
    """It leaves a player alone until they hurt it."""
    monster = subject.monster
    if monster.temper != "neutral" or is_ally(monster) or not _fights(subject):
        return None
    course, place, _distance = duel(N_("neutral"), subject, 0.5)
    peace = subject.seconds(2)
    course.add("players", at=place)
    course.expect("no_hit", until=peace)
    course.add("actions", time=peace, every=0.5, run=_poke(FIRST, STRANGER))
    course.expect("hit", after=peace, within=peace + subject.seconds(course.length, turns=2))
    return course


def timid(subject: Subject) -> Course | None:
    """It runs from a player who hurts it. So does a monster that has no attack."""
    monster = subject.written
    is_unarmed = all(attack.type == "heal" for stage in monster.stages() for attack in stage.attacks().values())
    if not (monster.temper == "timid" or is_unarmed) or not subject.walks or is_ally(monster) or monster.health < 1:
        return None
    course, place, _distance = duel(N_("runs away"), subject, 1, room=ceil(2.5 * FLIGHT) + subject.size)
    course.span = course.length / 2
    course.add("players", at=place)
    course.add("actions", time=0.2, every=0.5, run=_poke(FIRST, STRANGER))
    course.expect("gets_away", distance=1 + FLIGHT, within=subject.seconds(FLIGHT))
    course.expect("no_hit")
    return course


COURSES = (own_team, ally, defends, follows_owner, neutral, timid)
