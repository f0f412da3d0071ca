"""Models and sounds that suit a config, for a mock map that has none of its own."""

from typing import Any

from box3mob.settings import Config

MOTION_SECONDS = 0.6
SHOT_VOXELS = 4


def assets_for(config: Config) -> dict[str, Any]:
    """The `meshes` and `sounds` of `createEngine`: all that the config names, each model the size of its hitbox."""
    meshes: dict[str, dict[str, Any]] = {}
    sounds: set[str] = set()
    stages = [stage for monster in config.monsters.values() for stage in monster.stages()]
    for stage in stages:
        clips = [clip for _state, clip in stage.animation]
        size = [max(1, round(side / stage.scale)) for side in stage.hitbox]
        for name in (stage.mesh, *(frame for clip in clips if isinstance(clip, tuple) for frame in clip)):
            motions = meshes.setdefault(name, {"size": size, "motions": {}})["motions"]
            motions.update({clip: MOTION_SECONDS for clip in clips if isinstance(clip, str)})
        sounds.update(sound for _occasion, sound in stage.sounds if sound)
    for stage in stages:
        if stage.ranged and stage.ranged.mesh:
            meshes.setdefault(stage.ranged.mesh, {"size": [SHOT_VOXELS] * 3, "motions": {}})
    return {"meshes": meshes, "sounds": sorted(sounds)}
