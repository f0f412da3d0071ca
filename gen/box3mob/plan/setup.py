"""What a map maker still has to do in the editor, for the monsters of a config to appear."""

from dataclasses import dataclass

from box3mob.i18n import _
from box3mob.literal import literal
from box3mob.settings import Config
from box3mob.settings.base import Place
from box3mob.settings.monster import PLAYERS_TEAM


@dataclass(frozen=True)
class Setup:
    monster_tags: tuple[str, ...]
    """Of the models that become monsters."""
    place_tags: tuple[str, ...]
    door_tags: tuple[str, ...]
    needs_meshes: bool
    code: tuple[str, ...]
    """Lines for index.js, after the one that loads the script."""


def plan_setup(config: Config) -> Setup:
    spawners, series = config.spawners.values(), config.waves.values()
    marked = [
        *(place for spawner in spawners if not spawner.become for place in spawner.at),
        *(place for waves in series for place in (*waves.at, *(waves.lane or ()))),
        *(Place(tag=waves.defend.tag) for waves in series if waves.defend),
        *(place for monster in config.monsters.values() for place in monster.patrol or ()),
    ]
    placed_kinds = {spawner.monster for spawner in spawners if spawner.become}
    return Setup(
        monster_tags=tags_of([place for spawner in spawners if spawner.become for place in spawner.at]),
        place_tags=tags_of(marked),
        door_tags=tags_of([Place(tag=monster.move.opens) for monster in config.monsters.values()]),
        needs_meshes=bool(series or config.monsters.keys() - placed_kinds or not all(each.become for each in spawners)),
        code=starting_code(config),
    )


def tags_of(places: list[Place]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(place.tag for place in places if place.tag))


def starting_code(config: Config) -> tuple[str, ...]:
    if config.spawners or config.waves:
        names = [name for name, waves in config.waves.items() if not waves.autostart]
        return tuple(f"Box3Mob.waves({literal(name)}).start();" for name in names)
    kind, note = next(iter(config.monsters)), _("change this to a place in your map")
    if config.monsters[kind].team == PLAYERS_TEAM:
        spawn = f"Box3Mob.spawn({literal(kind)}, entity.position, {{ owner: entity }})"
        return (f"world.onPlayerJoin(({{ entity }}) => {spawn});",)
    return (f"Box3Mob.spawn({literal(kind)}, {{ x: 32, y: 9, z: 32 }}); // {note}",)
