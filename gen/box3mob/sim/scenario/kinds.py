"""What the judges of the guarantees need to know of each kind of monster. `Kind` in `runner/trial.d.ts` types it."""

from typing import Any

from box3mob.plan.body import plan_body
from box3mob.plan.units import TICK_SECONDS, ticks
from box3mob.settings import Config, Monster
from box3mob.settings.attacks import Blast, Melee, Ranged
from box3mob.sim.habits import blows_of, is_plain, plain_form, takes_prey
from box3mob.terrain import block_ids

SHOT_KEYS = {"range", "speed", "arc", "keep_away", "damage_type"}
FLOWN_LEDGE = 8
"""A flyer surely has every route of a walker that climbs this high."""
REACH_SLACK = 0.3
"""A place counts only if it is this far inside a monster's reach."""


def judged_settings(config: Config) -> dict[str, Any]:
    zones = [(map(min, zone.min, zone.max), map(max, zone.min, zone.max)) for zone in config.safe_zones.values()]
    return {
        "kinds": {name: _kind(name, monster) for name, monster in config.monsters.items()},
        "safe_zones": [{"lo": list(low), "hi": [side + 1 for side in high]} for low, high in zones],
    }


def _kind(name: str, written: Monster) -> dict[str, Any]:
    monster, blows = plain_form(written), blows_of(written)
    shots = [attack for attack in blows if isinstance(attack, Ranged)]
    marked = [attack.damage_type for attack in blows if isinstance(attack, Blast) and attack.at == "target"]
    body, move, melee, ranged = plan_body(monster), monster.move, monster.melee, monster.ranged
    reach = melee.reach if melee else 0
    return {
        **monster.model_dump(include={"speed", "turn_rate", "follow_range", "must_see", "memory"}),
        **move.model_dump(include={"climb", "drop", "leap", "fly", "altitude"}),
        **({"climb": FLOWN_LEDGE, "drop": FLOWN_LEDGE} if move.fly else {}),
        **monster.encircle.model_dump(include={"spread", "slot_width"}),
        **_timing(monster),
        "swims": move.water == "swim",
        "max_attackers": monster.encircle.max_attackers or None,
        "leash": monster.leash or None,
        "size": [2 * half for half in body.half],
        "cells": body.cells,
        "targets": monster.targets.split(","),
        "avoids": [block_ids()[name] for name in (*move.forbidden, *move.costs)],
        "standoff": max(0.6 * reach, reach - REACH_SLACK),
        "melee": {"reach": reach} if melee else None,
        "ranged": ranged.model_dump(include=SHOT_KEYS) if ranged else None,
        "shots": [shot.model_dump(include=SHOT_KEYS) for shot in shots],
        "indirect_types": ["poison", *marked],
        "throws": any(attack.knockback for attack in blows),
        "hinders": any(attack.effects.slow or attack.effects.stun for attack in blows),
        "team": written.team or name,
        "is_predictable": takes_prey(written) and is_plain(written) and written.view_angle == 360,
        "has_phases": bool(monster.phases),
    }


def period_of(attack: Melee | Ranged) -> float:
    """Seconds from one attack to the next, at best."""
    return TICK_SECONDS * max(ticks(attack.cooldown), ticks(attack.windup) + 1)


def _timing(monster: Monster) -> dict[str, float]:
    attacks = [attack for attack in (monster.melee, monster.ranged) if attack]
    period = max(map(period_of, attacks), default=TICK_SECONDS)
    windup = max((each.windup for each in (*attacks, monster.blast, monster.lunge) if each), default=0)
    flight = monster.ranged.range / monster.ranged.speed if monster.ranged else 0
    first_strike = 180 / monster.turn_rate + windup + flight
    return {"period": period, "first_strike": first_strike, "longest_pause": period + first_strike}
