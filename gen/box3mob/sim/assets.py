"""Models and sounds that suit a config, for a mock map that has none of its own."""

from typing import Any

from box3mob.settings import Config
from box3mob.settings.attacks import Ranged

MOTION_SECONDS = 0.6
SMALL_VOXELS = 4


def assets_for(config: Config) -> dict[str, Any]:
    """The `meshes` and `sounds` of `createEngine`: all that the config names, each model the size of its hitbox."""
    meshes: dict[str, dict[str, Any]] = {}
    sounds: set[str] = set()
    stages = [stage for monster in config.monsters.values() for stage in monster.stages()]
    for stage in stages:
        attacks = stage.attacks().values()
        clips = [*(clip for _state, clip in stage.animation), *(attack.motion for attack in attacks)]
        size = [max(1, round(side / stage.scale)) for side in stage.hitbox]
        for name in (stage.mesh, *(frame for clip in clips if isinstance(clip, tuple) for frame in clip)):
            motions = meshes.setdefault(name, {"size": size, "motions": {}})["motions"]
            motions.update({clip: MOTION_SECONDS for clip in clips if isinstance(clip, str)})
        sounds.update(sound for _occasion, sound in stage.sounds if sound)
        sounds.update(attack.sound for attack in attacks if attack.sound)
    for stage in stages:
        shots = [attack for attack in stage.attacks().values() if isinstance(attack, Ranged)]
        for small in (*(shot.mesh for shot in shots), *(drop.mesh for drop in stage.drops)):
            if small:
                meshes.setdefault(small, {"size": [SMALL_VOXELS] * 3, "motions": {}})
    return {"meshes": meshes, "sounds": sorted(sounds)}
