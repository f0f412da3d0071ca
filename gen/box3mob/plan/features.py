"""Which optional modules of the runtime a config needs."""

from dataclasses import dataclass
from typing import get_args

from box3mob.plan.attacks import flees, plan_distance, stances_of
from box3mob.plan.kinds import CLIPS
from box3mob.settings import Config
from box3mob.settings.attacks import AttackType
from box3mob.settings.effects import Effects
from box3mob.settings.monster import PLAYERS_TEAM


@dataclass(frozen=True)
class Feature:
    """A module under templates/runtime, and its function that plugs it in."""

    module: str
    name: str


def choose_features(config: Config) -> tuple[Feature, ...]:
    stages = [stage for monster in config.monsters.values() for stage in monster.stages()]
    attacks = [attack for stage in stages for attack in stage.attacks().values()]
    types = {attack.type for attack in attacks}
    effects = [getattr(attack, "effects", Effects()) for attack in attacks]
    swimmers = any(stage.move.water == "swim" and not stage.move.fly for stage in stages)
    stances = [stance.monster for stage in stages for stance in stances_of(stage)]
    used = {
        **{name: name in types for name in get_args(AttackType)},
        "distance": any(map(plan_distance, [*stages, *stances])),
        "stances": stances,
        "effects": config.effects or any(each != Effects() for each in effects),
        "animation": any(getattr(stage.animation, clip) for stage in stages for clip in CLIPS)
        or any(attack.motion for attack in attacks),
        "sounds": any(stage.sounds.model_dump(exclude_none=True) for stage in stages)
        or any(attack.sound for attack in attacks),
        "allies": any(stage.team == PLAYERS_TEAM for stage in stages),
        "tempers": any(stage.temper != "hostile" for stage in stages),
        "fleeing": any(map(flees, stages)),
        "senses": any(stage.must_see for stage in stages),
        "doors": any(stage.move.opens for stage in stages),
        "names": any(stage.name for stage in stages),
        "levels": any(stage.per_level.health or stage.per_level.damage for stage in stages),
        "drops": any(stage.drops for stage in stages),
        "leaping": any(stage.move.leap for stage in stages),
        "swimming": swimmers,
        "diving": swimmers,
        "flight": any(stage.move.fly for stage in stages),
        "siege": any(stage.move.breaks for stage in stages),
        "alert": any(stage.alert for stage in stages),
        "leash": any(stage.leash for stage in stages),
        "patrol": any(stage.patrol for stage in stages),
        "wander": any(stage.wander for stage in stages),
        "phases": any(stage.phases for stage in stages),
        "zones": config.safe_zones,
        "players": config.players,
        "spawners": config.spawners,
        "waves": config.waves,
        "debug": config.debug,
    }
    return tuple(Feature(f"features/{name}.mjs", f"{name}Feature") for name, needed in used.items() if needed)
