"""A course for each attack that the plain courses do not try, and for each effect."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from box3mob.i18n import N_
from box3mob.settings import Monster
from box3mob.settings.attacks import Attack, Blast, Heal, Lunge, Melee, Ranged, Summon
from box3mob.sim.courses.course import FIRST, Course
from box3mob.sim.courses.fights import duel
from box3mob.sim.courses.subject import Subject
from box3mob.sim.courses.teams import HARMLESS, foe_of
from box3mob.sim.habits import goes_for_players, is_ally, is_sure

EFFECTS = (N_("slow"), N_("poison"), N_("stun"))
SLACK = 0.4
"""Blocks that a gap keeps from the limits of an attack's range."""
USUAL_GAP = 4
LONGEST_EFFECT = 60
"""Seconds. The end of a longer one is not waited for."""
LEAST_HEALTH = 1
"""With less, health is stored too coarsely to be set to a share."""


@dataclass(frozen=True)
class Skill:
    name: str
    attack: Attack
    stage: Monster
    share: float
    """Of its health, with which the monster is in that stage and may use the attack."""


def courses(subject: Subject) -> Iterator[Course | None]:
    skills = list(_skills(subject.written))
    for skill in skills:
        if isinstance(skill.attack, Heal):
            yield _heal(subject, skill)
        elif not _is_plain(subject, skill):
            yield _attack(subject, skill)
    for effect in EFFECTS:
        having = [each for each in skills if getattr(getattr(each.attack, "effects", None), effect, None)]
        yield next(filter(None, (_effect(subject, skill, effect) for skill in having)), None)


def _skills(monster: Monster) -> Iterator[Skill]:
    """Each attack once, in the first stage that can use it."""
    limits = [100, *(phase.below for phase in monster.ordered_phases()), 0]
    seen = set()
    for stage, top, bottom in zip(monster.stages(), limits, limits[1:], strict=False):
        for name, attack in stage.attacks().items():
            low, high = max(bottom, attack.above), min(top, attack.below)
            share = 100 if high == 100 and not isinstance(attack, Heal) else (low + high) / 2
            is_settable = share == 100 or (high - low) * monster.health / 100 >= LEAST_HEALTH
            is_used = isinstance(attack, Heal) or monster.temper != "timid"
            if name not in seen and low < high and is_settable and is_used:
                seen.add(name)
                yield Skill(name, attack, stage, share / 100)


def _is_plain(subject: Subject, skill: Skill) -> bool:
    """Whether it is a short form that the plain courses try."""
    is_fan = isinstance(skill.attack, Ranged) and skill.attack.count > 1
    is_tried = goes_for_players(subject.monster) and subject.notices(0) and is_sure(skill.attack) and not is_fan
    return is_tried and skill.share == 1 and skill.name not in skill.stage.skills


def _title(skill: Skill) -> str:
    """Its place in the config, which needs no translation."""
    return f"skills.{skill.name}" if skill.name in skill.stage.skills else skill.name


def _wound(skill: Skill, monster: str = FIRST) -> str:
    return f"{monster}.hp = {monster}.maxHp * {skill.share}"


def _gap_for(skill: Skill) -> float | None:
    """Where a target must stand for this attack to be the one that is wanted."""
    attack, blows = skill.attack, skill.stage.attacks().values()
    reach = max((each.reach for each in blows if isinstance(each, Melee)), default=0)
    least, most = attack.min_range, getattr(attack, "range", 0)
    if isinstance(attack, Melee):
        most = attack.reach
    elif isinstance(attack, Blast) and attack.at == "self":
        most = attack.radius
    elif isinstance(attack, Ranged | Lunge):
        least = max(least, reach + SLACK)
    least += SLACK * bool(least)
    return None if least > most - SLACK else min(max(least, USUAL_GAP), most - SLACK)


def _victim_kind(subject: Subject) -> Subject | None:
    """An ally strikes a monster, unless it would throw that out of range."""
    return None if subject.throws else foe_of(subject)


def _stage(title: str, subject: Subject, skill: Skill) -> tuple[Course, float] | None:
    """The monster is held where it has to use the attack on a victim. Also gives the time within which it must."""
    attack, gap, foe = skill.attack, _gap_for(skill), _victim_kind(subject)
    # The one chance for a lunge may go to any other attack that is ready at a distance.
    only_strikes = all(each is attack or isinstance(each, Melee) for each in skill.stage.attacks().values())
    if gap is None or (isinstance(attack, Lunge) and not (subject.walks and skill.stage.speed and only_strikes)):
        return None
    course, place, distance = duel(title, subject, gap, room=2 + (foe.size if foe else 0))
    if not is_ally(subject.monster):
        course.add("players", name="victim", at=place)
        course.add("actions", every=1, teleport={"to": place})
        victim = 'world.querySelector("player")'
    elif foe:
        x, y, z = place
        course.add("monsters", kind=foe.kind, name="victim", at=(x + foe.monster.hitbox[0] / 2 - 0.45, y, z))
        course.add("actions", run=f"{HARMLESS}; Box3Mob.list()[1].slow(0, 3600)")
        victim = "Box3Mob.list()[1].entity"
    else:
        course.add("entities", name="victim", at=place, size=(0.9, 2, 0.9), collides=True, health=1e6)
        victim = 'world.querySelector("#victim")'
    # A lunge needs its legs back, once it has been kept from its target for long enough.
    held = attack.after + 0.1 if isinstance(attack, Lunge) else 3600
    course.add("actions", run=f"globalThis.victim = {victim}; globalThis.it = {FIRST}; it.slow(0, {held})")
    course.add("actions", every=0.25, when=f"it === {FIRST}", run=f"{_wound(skill, 'it')}; it.setTarget(victim)")
    flight = 2 * (distance + 2 * attack.arc) / attack.speed if isinstance(attack, Ranged) else 0
    waits = sum(each.windup for each in skill.stage.attacks().values()) + getattr(attack, "after", 0)
    return course, subject.seconds(0) + 2 * waits + flight


def _attack(subject: Subject, skill: Skill) -> Course | None:
    if not (staged := _stage(_title(skill), subject, skill)):
        return None
    (course, within), attack = staged, skill.attack
    if isinstance(attack, Summon):
        course.expect("event", name="skill", skill=skill.name, within=within)
        course.expect("summons", count=min(sum(attack.monsters.values()), attack.cap or 1700, 4), within=within)
        return course
    course.expect("event", name="attack", skill=skill.name, who=subject.kind, within=within)
    course.expect("hit", target="victim", type=getattr(attack, "damage_type", None), within=within)
    if isinstance(attack, Ranged) and attack.count > 1:
        course.expect("shots", count=attack.count, within=within)
    return course


def _heal(subject: Subject, skill: Skill) -> Course:
    """It heals itself and, if that is within its radius, one of its kind who cannot."""
    heal = skill.attack
    assert isinstance(heal, Heal)
    course, place, _distance = duel(_title(skill), subject, subject.long / 2, room=subject.size + 1)
    course.data["monsters"][0]["name"] = "healer"
    course.add(
        "actions", time=0.1, run=f"for (const it of Box3Mob.list()) {{ it.slow(0, 3600); {_wound(skill, 'it')} }}"
    )
    gain = min(heal.amount, subject.monster.health * (1 - skill.share))
    within = subject.seconds(0) + 2 * heal.windup
    course.expect("gains", who="healer", health=gain, within=within)
    if heal.radius >= subject.long + 1:
        course.spawn(place, name="patient")
        course.add("actions", run="Box3Mob.list()[1].stun(3600)")
        course.expect("gains", who="patient", health=gain, within=within)
    return course


def _effect(subject: Subject, skill: Skill, name: str) -> Course | None:
    """Once the effect is on its victim, the monster is removed. A player's settings must then come back."""
    has_victim = not is_ally(subject.monster) or _victim_kind(subject)
    if not has_victim or not (staged := _stage(name, subject, skill)):
        return None
    (course, within), effects = staged, getattr(skill.attack, "effects")  # noqa: B009
    effect, is_on = getattr(effects, name), f"Box3Mob.effectsOn(victim).includes({json.dumps(name)})"
    course.expect("becomes_true", code=is_on, after=0.1, within=within)
    course.add("actions", when=is_on, run="it.remove()")
    if name == "poison":
        course.expect("hit", target="victim", type="poison", within=within + 2)
    if not is_ally(subject.monster):
        if name != "poison":
            course.expect("slowed", factor=getattr(effect, "factor", 0), within=within)
        attacks = [getattr(each, "effects", ()) for each in skill.stage.attacks().values()]
        longest = max(each.time for written in attacks for _name, each in written if each)
        if longest <= LONGEST_EFFECT:
            course.expect("restored", within=within + longest + 1)
    return course
