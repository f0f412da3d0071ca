"""A monster's attacks as one list, in the script's units, and where they have it stand."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from box3mob.plan.units import facing_radians, per_tick, radians, ticks
from box3mob.settings import Monster
from box3mob.settings.attacks import Attack, Blast, Heal, Lunge, Melee, Ranged, Summon
from box3mob.settings.monster import SHORT_ATTACKS

Table = dict[str, Any]

# How much farther off a target may be for a monster to dig towards it.
SAPPING_GAP = 8
SAPPING = {
    **{"name": "", "type": "sap", "reach": 0, "cooldownTicks": 1, "windupTicks": 0},
    **{"belowFraction": 1, "aboveFraction": 0, "minRange": 0, "clip": None, "sound": None},
}
SUMMONINGS_ALIVE = 4
# One that can only heal keeps about this far from the enemy, behind those whom it heals.
LEAST_HEALER_RANGE = 5


@dataclass(frozen=True)
class Stance:
    """A monster with only the attacks that it may use between two percentages of its health."""

    above: float
    below: float
    monster: Monster


def plan_fighting(monster: Monster) -> Table:
    attacks = [plan_attack(name, attack, monster) for name, attack in monster.attacks().items()]
    aimed = [attack for attack in attacks if attack["type"] != "heal"]
    longest = max((attack["reach"] for attack in aimed), default=0)
    return {
        "attacks": [*attacks, SAPPING] if monster.move.breaks else attacks,
        **plan_standing(monster),
        "flees": flees(monster),
        "fightingGap": longest + (SAPPING_GAP if monster.move.breaks else 0),
    }


def plan_standing(monster: Monster) -> Table:
    melee = monster.closest_melee()
    return {"melee": melee and {"reach": melee.reach}, "ranged": plan_distance(monster), "isArmed": is_armed(monster)}


def stances_of(monster: Monster) -> Iterator[Stance]:
    """Those in which it has to stand elsewhere than it would with all its attacks."""
    attacks = monster.attacks()
    limits = {limit for attack in attacks.values() for limit in (attack.above, attack.below)}
    for above, below in pairwise(sorted(limits)):
        usable = {name: it for name, it in attacks.items() if it.above <= above and below <= it.below}
        reduced = monster.model_copy(update={**dict.fromkeys(SHORT_ATTACKS), "skills": usable})
        if usable and plan_standing(reduced) != plan_standing(monster):
            yield Stance(above, below, reduced)


def is_armed(monster: Monster) -> bool:
    return any(not isinstance(attack, Heal) for attack in monster.attacks().values())


def flees(monster: Monster) -> bool:
    return monster.temper == "timid" or (monster.speed > 0 and not is_armed(monster))


def plan_distance(monster: Monster) -> Table | None:
    """It comes near enough for all its attacks from afar. One that deals no damage itself stays back as well."""
    attacks = list(monster.attacks().values())
    far = [it for it in attacks if isinstance(it, Ranged) or (isinstance(it, Blast) and it.at == "target")]
    ranges = [attack.range for attack in far]
    if all(isinstance(attack, Summon | Heal) for attack in attacks):
        ranges = [max(it.radius, LEAST_HEALER_RANGE) if isinstance(it, Heal) else reach_of(it) for it in attacks]
    if not ranges:
        return None
    kept = [attack.keep_away for attack in far if isinstance(attack, Ranged)]
    if far and not monster.closest_melee():
        kept.append(min(attack.min_range for attack in far))
    return {
        "range": max(min(ranges), *(blocks + 1 for blocks in kept if blocks >= min(ranges)), 0),
        "keepAway": max(kept, default=0),
    }


def reach_of(attack: Attack) -> float:
    if isinstance(attack, Melee):
        return attack.reach
    if isinstance(attack, Heal) or (isinstance(attack, Blast) and attack.at == "self"):
        return attack.radius
    return attack.range


def plan_attack(name: str, attack: Attack, monster: Monster) -> Table:
    return {
        "name": name,
        "type": attack.type,
        "reach": reach_of(attack),
        "cooldownTicks": max(ticks(attack.cooldown), 1),
        "windupTicks": ticks(attack.windup),
        "belowFraction": attack.below / 100,
        "aboveFraction": attack.above / 100,
        "minRange": attack.min_range,
        "clip": attack.motion,
        "sound": attack.sound,
        **plan_particulars(name, attack, monster),
    }


def plan_particulars(name: str, attack: Attack, monster: Monster) -> Table:
    match attack:
        case Melee():
            return plan_blow(attack)
        case Ranged():
            # A boss that is fought hand to hand would otherwise never show its skills.
            return {**plan_ranged(attack), "yieldsToBlows": name == "ranged"}
        case Lunge():
            return plan_lunge(attack, monster)
        case Blast():
            return {**plan_blow(attack), "radius": attack.radius, "isAtTarget": attack.at == "target"}
        case Summon():
            cap = attack.cap or SUMMONINGS_ALIVE * sum(attack.monsters.values())
            return {"monsters": list(attack.monsters.items()), "cap": cap}
        case Heal():
            return {"amount": attack.amount}


def plan_blow(attack: Melee | Ranged | Blast) -> Table:
    return {
        "damage": attack.damage,
        "damageType": attack.damage_type,
        "knockbackPerTick": per_tick(attack.knockback),
        "effects": attack.effects.model_dump(exclude_none=True) or None,
    }


def plan_ranged(ranged: Ranged) -> Table:
    gaps = ranged.count if ranged.spread == 360 else max(ranged.count - 1, 1)
    return {
        **plan_blow(ranged),
        "blocksPerTick": per_tick(ranged.speed),
        "arc": ranged.arc,
        "fanRadians": [radians(ranged.spread / gaps * (shot - ranged.count // 2)) for shot in range(ranged.count)],
        "mesh": ranged.mesh,
        "scale": ranged.scale,
        "facingRadians": facing_radians(ranged.facing),
    }


def plan_lunge(lunge: Lunge, monster: Monster) -> Table:
    name, melee = next((name, it) for name, it in monster.attacks().items() if isinstance(it, Melee))
    blow = plan_blow(melee)
    return {
        **blow,
        "damage": melee.damage if lunge.damage is None else lunge.damage,
        "effects": (blow["effects"] or {}) | lunge.effects.model_dump(exclude_none=True) or None,
        "blow": {"name": name, "reach": melee.reach},
        "afterTicks": ticks(lunge.after),
        "blocksPerTick": per_tick(lunge.speed),
    }
