"""One monster's settings, in the script's units."""

from typing import Any

from box3mob.plan.body import Body
from box3mob.plan.ring import slot_offsets, spare_room, standoff
from box3mob.plan.units import TICK_SECONDS, optional_ticks, per_tick, radians, ticks
from box3mob.settings import Monster
from box3mob.settings.attacks import Blast, Melee, Ranged
from box3mob.settings.base import Place

Table = dict[str, Any]

# What to add to a heading so that the model's front points along it.
FACING_DEGREES = {"+x": 0, "+z": -90, "-z": 90, "-x": 180}
# How much farther off a target may be for a monster to dig towards it.
SAPPING_GAP = 8
CLIPS = ("idle", "walk", "attack", "hurt", "die")


def plan_kind(name: str, monster: Monster, body: Body, way: int) -> Table:
    stages = [plan_traits(stage, body) for stage in monster.stages()]
    phases = [
        {
            "belowFraction": phase.below / 100,
            "say": phase.say,
            "summon": list(phase.summon.items()),
            "changes": {key: value for key, value in stage.items() if value != stages[0][key]},
        }
        for phase, stage in zip(monster.ordered_phases(), stages[1:], strict=True)
    ]
    return {
        "name": name,
        "health": monster.health,
        **stages[0],
        "facingRadians": radians(FACING_DEGREES[monster.facing]),
        "tags": monster.tags,
        "half": body.half,
        "mass": body.mass,
        "way": way,
        "targets": monster.targets,
        "followRange": monster.follow_range,
        "mustSee": monster.must_see,
        "memoryTicks": ticks(monster.memory),
        "alertRange": monster.alert,
        "wanderRange": monster.wander,
        "patrol": plan_places(monster.patrol or ()),
        "leashRange": monster.leash,
        "trappedTicks": optional_ticks(monster.move.trapped_time),
        "breakTicks": [(block, max(ticks(seconds), 1)) for block, seconds in monster.move.breaks.items()],
        "phases": phases,
    }


def plan_traits(monster: Monster, body: Body) -> Table:
    melee, ranged, lunge, blast = monster.melee, monster.ranged, monster.lunge, monster.blast
    reaches = [melee.reach if melee else 0, blast.radius if blast else 0, *(it.range for it in (ranged, lunge) if it)]
    clips = {clip: value for clip in CLIPS if (value := getattr(monster.animation, clip))}
    return {
        "mesh": monster.mesh,
        "scale": engine_scale(monster.scale),
        "lift": monster.lift,
        "blocksPerTick": per_tick(monster.speed),
        "radiansPerTick": radians(monster.turn_rate * TICK_SECONDS),
        "melee": melee and {**plan_blow(melee), "reach": melee.reach},
        "ranged": ranged and plan_ranged(ranged),
        "lunge": lunge
        and {
            "afterTicks": ticks(lunge.after),
            "range": lunge.range,
            "blocksPerTick": per_tick(lunge.speed),
            "windupTicks": ticks(lunge.windup),
        },
        "blast": blast and {**plan_blow(blast), "radius": blast.radius},
        "fightingGap": max(reaches) + (SAPPING_GAP if monster.move.breaks else 0),
        "clips": clips,
        "frameTicks": max(ticks(monster.animation.frame_time), 1),
        "sounds": monster.sounds.model_dump(exclude_none=True),
        "ring": plan_ring(monster, body),
    }


def engine_scale(scale: float) -> float:
    """The script reads a scale back in steps of 1/256, and works out the model's anchor from what it reads."""
    return round(scale * 256) / 256


def plan_blow(attack: Melee | Ranged | Blast) -> Table:
    return {
        "damage": attack.damage,
        "damageType": attack.damage_type,
        "cooldownTicks": max(ticks(attack.cooldown), 1),
        "windupTicks": ticks(attack.windup),
        "knockbackPerTick": per_tick(attack.knockback),
    }


def plan_ranged(ranged: Ranged) -> Table:
    return {
        **plan_blow(ranged),
        "range": ranged.range,
        "blocksPerTick": per_tick(ranged.speed),
        "arc": ranged.arc,
        "keepAway": ranged.keep_away,
        "mesh": ranged.mesh,
        "scale": ranged.scale,
        "facingRadians": radians(FACING_DEGREES[ranged.facing]),
    }


def plan_ring(monster: Monster, body: Body) -> Table:
    offsets = slot_offsets(monster, body)
    room = spare_room(offsets, body) if len(offsets) > 1 else 1
    return {
        "standoff": standoff(monster),
        "spreadRadians": radians(monster.encircle.spread),
        # Two neighbours may both lean into the room between them. This is that half, as an angle.
        "scatterRadians": round(monster.encircle.scatter * room / 2 / max(abs(complex(*at)) for at in offsets), 4),
        "maxAttackers": monster.encircle.max_attackers,
        "slotX": [x for x, _ in offsets],
        "slotZ": [z for _, z in offsets],
    }


def plan_places(places: tuple[Place, ...]) -> list[object]:
    return [block_middle(place.point) if place.point else place.tag for place in places]


def block_middle(point: tuple[float, float, float]) -> tuple[float, float, float]:
    """A whole x or z names a block. Its corner could be as near to the far side of a wall as to the near one."""
    x, y, z = point
    return x + 0.5 * (x % 1 == 0), y, z + 0.5 * (z % 1 == 0)
