"""Which optional modules of the runtime a config needs."""

from dataclasses import dataclass

from box3mob.plan.kinds import CLIPS
from box3mob.settings import Config


@dataclass(frozen=True)
class Feature:
    """A module under templates/runtime, and its function that plugs it in."""

    module: str
    name: str


def choose_features(config: Config) -> tuple[Feature, ...]:
    stages = [stage for monster in config.monsters.values() for stage in monster.stages()]
    # Attacks are tried in this order.
    used = {
        "blast": any(stage.blast for stage in stages),
        "melee": any(stage.melee for stage in stages),
        "lunge": any(stage.lunge for stage in stages),
        "ranged": any(stage.ranged for stage in stages),
        "animation": any(getattr(stage.animation, clip) for stage in stages for clip in CLIPS),
        "sounds": any(stage.sounds.model_dump(exclude_none=True) for stage in stages),
        "leaping": any(stage.move.leap for stage in stages),
        "swimming": any(stage.move.water == "swim" for stage in stages),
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
