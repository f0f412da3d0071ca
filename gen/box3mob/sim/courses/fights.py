"""Courses for turning, each attack, cover, retaliation and death."""

from math import ceil, hypot

from box3mob.i18n import N_
from box3mob.plan.ring import standoff
from box3mob.plan.units import PLAYER_HALF_WIDTH, PLAYER_SPEED
from box3mob.settings.base import MAX_TAG_LENGTH
from box3mob.sim.courses.course import Course
from box3mob.sim.courses.subject import Subject
from box3mob.sim.habits import goes_for_players, takes_prey
from box3mob.terrain import Point

LONGEST_COOLDOWN = 20
"""Seconds. With a longer one, a second attack is not waited for."""
LONGEST_SHOT = 12
COVER_SECONDS = 2
BLOWS_TO_KILL = 8


def duel(name: str, subject: Subject, gap: float, room: int = 2) -> tuple[Course, Point, float]:
    """The monster in the middle of a yard, the place `gap` in front of its body, and how far that is from its own."""
    distance = subject.monster.hitbox[0] / 2 + gap + PLAYER_HALF_WIDTH
    half = ceil(distance) + room
    course = Course(name, subject, 2 * half + subject.long, subject.wide + 2 * room)
    x, y, z = course.feet(half, 0, room)
    course.spawn((x, y, z))
    course.span = distance + 1
    return course, (x + distance, y, z), distance


def _striking_gap(subject: Subject) -> float | None:
    """A gap across which it attacks without walking. Its real body is a little smaller than its hitbox."""
    monster = subject.monster
    if monster.melee:
        return max(0, min(monster.melee.reach, 2) - 0.3)
    if monster.ranged:
        return gap if (gap := min(monster.ranged.range - subject.size - 1, 2)) >= 0 else None
    return min(monster.blast.radius, 2) - 0.3 if monster.blast else None


def _strikes(subject: Subject) -> bool:
    """Whether it lands hits on someone who stands at its striking gap."""
    monster = subject.monster
    # A monster that cannot step closer needs a reach that spans the slack between its body and its hitbox.
    return subject.walks or not monster.melee or monster.melee.reach >= 0.3


def about_turn(subject: Subject) -> Course | None:
    """The player appears behind it."""
    gap = _striking_gap(subject)
    if gap is None or subject.monster.view_angle < 360:
        return None
    course, (x, y, z), distance = duel(N_("about-turn"), subject, gap + 0.2)
    if not subject.notices_player(distance + course.length / 2):
        return None
    first = subject.seconds(1)
    behind = course.length - x
    course.add("players", at=(x, y, z))
    course.expect("faces", within=first)
    course.add("actions", time=first, teleport={"to": (behind, y, z)})
    course.expect("faces", after=first + 0.1, within=first + subject.seconds(course.length))
    course.expect("turns_smoothly", rate=subject.monster.turn_rate)
    return course


def melee(subject: Subject) -> Course | None:
    blow, gap = subject.monster.melee, _striking_gap(subject)
    if not blow or gap is None or not _strikes(subject) or (subject.walks and not subject.closes_in):
        return None
    course, place, distance = duel(N_("melee"), subject, gap + 2 * subject.walks)
    if not subject.notices_player(distance):
        return None
    again = blow.cooldown <= LONGEST_COOLDOWN and not subject.throws
    course.add("players", at=place)
    within = subject.seconds(course.length) + again * 2 * (blow.cooldown + blow.windup)
    course.expect("hit", type=blow.damage_type, count=1 + again, within=within)
    return course


def shot(subject: Subject) -> Course | None:
    """Across a chasm, so that a monster with melee too has to shoot."""
    ranged, monster = subject.monster.ranged, subject.monster
    if not ranged:
        return None
    gap = min(ranged.range - max(monster.hitbox), monster.follow_range - subject.size, LONGEST_SHOT + 2) - 2
    course, place, distance = duel(N_("shot"), subject, max(gap, 0))
    first, last = (course.length + subject.long) // 2, int(place[0] - PLAYER_HALF_WIDTH) - 1
    cut_off = last - first >= subject.reach + (monster.move.leap + 2 * subject.long) * subject.walks
    if gap < 0 or not subject.notices_player(distance) or (monster.melee and not cut_off):
        return None
    if monster.melee:
        course.across(first, last, course.bottom, -1, "air")
    course.add("players", at=place)
    course.expect(
        "hit", type=ranged.damage_type, within=subject.seconds(course.length) + _flight_seconds(subject, distance)
    )
    return course


def blast(subject: Subject) -> Course | None:
    monster = subject.monster
    # One that keeps its distance blasts only those who come after it.
    if not monster.blast or monster.blast.radius < standoff(monster) or subject.keeps_away:
        return None
    course, place, distance = duel(N_("blast"), subject, min(monster.blast.radius - 0.3, 1))
    if not subject.notices_player(distance) or monster.blast.cooldown > LONGEST_COOLDOWN * 3:
        return None
    course.add("players", at=place)
    course.expect("hit", type=monster.blast.damage_type, within=subject.seconds(course.length) + monster.blast.cooldown)
    return course


def lunge(subject: Subject) -> Course | None:
    """A player who keeps just out of reach. It applies if the dash can make up that lead on a walking player."""
    dash, blow = subject.monster.lunge, subject.monster.melee
    if not dash or not blow or not subject.closes_in:
        return None
    kept = blow.reach + 0.5
    if dash.range * (1 - PLAYER_SPEED / dash.speed) < 2 or dash.range < kept + subject.size + 1:
        return None
    course, place, distance = duel(N_("lunge"), subject, kept + 1, room=12)
    course.span = hypot(course.length, course.width) / 2
    if not subject.notices_player(distance + dash.range):
        return None
    course.add("players", at=place, kite=kept)
    course.expect("hit", type=blow.damage_type, within=subject.seconds(distance) + 3 * (dash.after + dash.windup + 1))
    return course


def cover(subject: Subject) -> Course | None:
    """A player behind a wall, in a cell with a roof, is within every range and must not be hit."""
    if _striking_gap(subject) is None:
        return None
    wall = subject.long
    course = Course(N_("cover"), subject, wall + 2, subject.wide + 2)
    block = subject.block if "glass" in subject.monster.move.breaks else "glass"
    course.across(wall, wall + 1, 0, course.top, block)
    course.across(wall + 1, wall + 1, 0, 2, "air")
    course.spawn(course.feet(0, 0, 1))
    course.add("players", at=(wall + 1.5, 0, course.width / 2))
    course.expect("no_hit", until=subject.seconds(0) + COVER_SECONDS)
    return course if subject.notices_player(wall + 2) else None


def strike_back(subject: Subject) -> Course | None:
    """Shot at from beyond its `follow_range`, it comes for the shooter."""
    monster = subject.monster
    if not subject.closes_in or monster.follow_range > 64 or monster.memory < 1 or monster.health < 10:
        return None
    if not goes_for_players(monster):
        return None
    course = Course(
        N_("strike back"), subject, ceil(monster.follow_range) + subject.long + subject.reach + 4, subject.wide + 2
    )
    course.span = course.length
    course.spawn(course.feet(0, 0, 1))
    fight = {"weapon": "shot", "damage": 0.01, "range": course.length, "every": 0.5}
    course.add("players", at=(course.length - 0.5, 0, course.width / 2), fight=fight)
    course.expect("hit", within=subject.seconds(course.length))
    return course


def tagged_target(subject: Subject) -> Course | None:
    """The first thing in `targets` that is not a player."""
    selector = next((part for part in subject.monster.targets.split(",") if part != "player"), "")
    name, gap = selector[1:], _striking_gap(subject)
    if not 0 < len(name) <= MAX_TAG_LENGTH or name[0] in ".# " or gap is None or not _strikes(subject):
        return None
    course, place, distance = duel(N_("tagged target"), subject, gap + 2 * subject.closes_in)
    marks = {"name": name} if selector[0] == "#" else {"tags": [name]}
    course.add("entities", at=place, size=(2 * PLAYER_HALF_WIDTH, 2, 1), collides=True, health=1e6, **marks)
    course.expect("hit", within=subject.seconds(course.length) + _flight_seconds(subject, distance))
    return course if takes_prey(subject.monster) and subject.notices(distance) else None


def _flight_seconds(subject: Subject, distance: float) -> float:
    ranged = subject.monster.ranged
    return 2 * (distance + 2 * ranged.arc) / ranged.speed if ranged else 0


def death(subject: Subject) -> Course | None:
    """Clicked to death: it goes through a phase if it has one, dies once, and leaves only its drops."""
    monster = subject.monster
    course, place, _distance = duel(N_("death"), subject, 1)
    course.span = 0
    # A leash or a skill could heal it, so it gets no time for that.
    heals = any(attack.type == "heal" for stage in subject.written.stages() for attack in stage.attacks().values())
    blows = 1 if heals or (monster.leash and monster.leash < course.length) else BLOWS_TO_KILL
    fight = {"damage": max(monster.health / blows, 0.01), "range": 100, "every": 0.25, "who": subject.kind}
    course.add("players", at=place, fight=fight)
    course.expect("all_dead", within=15)
    course.expect("event", name="die", within=15)
    course.expect("no_event", name="die", more_than=1)
    course.expect("becomes_true", code="world.entityQuota() >= globalThis.quota", after=0.5, within=20)
    course.add("actions", run=f"globalThis.quota = world.entityQuota() + {2 - len(monster.drops)}")
    if monster.health >= 1 and any(phase.below > 200 / blows for phase in monster.phases):
        course.expect("event", name="phase", within=15)
    return course


COURSES = (about_turn, melee, shot, blast, lunge, cover, strike_back, tagged_target, death)
