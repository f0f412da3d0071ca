"""One monster's settings, in the script's units."""

from box3mob.plan.attacks import Stance, Table, plan_fighting, plan_standing, stances_of
from box3mob.plan.body import Body
from box3mob.plan.ring import slot_offsets, spare_room, standoff
from box3mob.plan.units import TICK_SECONDS, facing_radians, least_and_most, optional_ticks, per_tick, radians, ticks
from box3mob.settings import Monster
from box3mob.settings.base import Place
from box3mob.settings.monster import PLAYERS_TEAM
from box3mob.settings.rewards import Drop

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
        "facingRadians": facing_radians(monster.facing),
        "tags": monster.tags,
        "half": body.half,
        "mass": body.mass,
        "flies": monster.move.fly,
        "altitude": monster.move.altitude if monster.move.fly else 0,
        "way": way,
        "team": team_of(name, monster),
        "temper": monster.temper,
        "targets": monster.targets,
        "followRange": monster.follow_range,
        "mustSee": monster.must_see,
        "halfViewRadians": radians(monster.view_angle / 2),
        "hearingRange": monster.hearing,
        "memoryTicks": ticks(monster.memory),
        "alertRange": monster.alert,
        "wanderRange": monster.wander,
        "patrol": plan_places(monster.patrol or ()),
        "leashRange": monster.leash,
        "trappedTicks": optional_ticks(monster.move.trapped_time),
        "breakTicks": [(block, max(ticks(seconds), 1)) for block, seconds in monster.move.breaks.items()],
        "perLevel": {key: percent / 100 for key, percent in monster.per_level},
        "drops": list(map(plan_drop, monster.drops)),
        "phases": phases,
    }


def plan_traits(monster: Monster, body: Body) -> Table:
    clips = {clip: value for clip in CLIPS if (value := getattr(monster.animation, clip))}
    return {
        "label": monster.name,
        "mesh": monster.mesh,
        "scale": engine_scale(monster.scale),
        "lift": monster.lift,
        "blocksPerTick": per_tick(monster.speed),
        "radiansPerTick": radians(monster.turn_rate * TICK_SECONDS),
        **plan_fighting(monster),
        "clips": clips,
        "frameTicks": max(ticks(monster.animation.frame_time), 1),
        "sounds": monster.sounds.model_dump(exclude_none=True),
        "ring": plan_ring(monster, body),
        "stances": [plan_stance(stance, monster, body) for stance in stances_of(monster)],
    }


def plan_stance(stance: Stance, monster: Monster, body: Body) -> Table:
    return {
        "aboveFraction": stance.above / 100,
        "belowFraction": stance.below / 100,
        "unused": [name for name in monster.attacks() if name not in stance.monster.attacks()],
        "changes": {**plan_standing(stance.monster), "ring": plan_ring(stance.monster, body)},
    }


def engine_scale(scale: float) -> float:
    """The script reads a scale back in steps of 1/256, and works out the model's anchor from what it reads."""
    return round(scale * 256) / 256


def plan_drop(drop: Drop) -> Table:
    return {
        **drop.model_dump(include={"item", "mesh", "scale"}),
        "chance": drop.chance / 100,
        "count": least_and_most(drop.count),
        "ticks": ticks(drop.time),
    }


def team_of(name: str, monster: Monster) -> str:
    """A kind that merely happens to be called "players" is no ally."""
    return monster.team or (f"kind {name}" if name == PLAYERS_TEAM else name)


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
