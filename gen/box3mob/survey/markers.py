"""The places at which monsters appear or patrol, and whether they are of any use."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import floor
from typing import Any

from box3mob.maps import GameMap
from box3mob.settings import Config, Monster
from box3mob.settings.base import Place
from box3mob.terrain import Point

ARENA_CELLS = 256
"""Ground of this size that players can enter is taken for an arena, and not for a pit."""
_SPAWN_WORDS = re.compile(r"(?<!re)spawn|monster|enemy|怪", re.IGNORECASE)
_PLAYER_WORDS = re.compile(r"player|玩家", re.IGNORECASE)


@dataclass(frozen=True)
class Marker:
    monster: str
    source: str
    """`spawner`, `waves` or `patrol`; or `entity` for a tagged one that the config does not mention."""
    name: str
    """Of the spawner, the waves or the entity."""
    tags: tuple[str, ...]
    point: Point | None
    """None if no entity has the tag."""
    status: str = "ok"
    """One of the keys of `box3mob.survey.table.STATUSES`."""
    is_dead: bool = False
    """Whether it fails the test."""


def list_markers(config: Config, kind: str, tagged: Sequence[Mapping[str, Any]]) -> list[Marker]:
    """`tagged` holds the map's entities that have tags."""
    markers = []
    for source, name, place in _places(config, kind):
        tags = (place.tag,) if place.tag else ()
        points = [place.point] if place.point else [tuple(it["point"]) for it in tagged if place.tag in it["tags"]]
        markers += [Marker(kind, source, name, tags, point) for point in points or [None]]
    known = {place.tag for each in config.monsters for _source, _name, place in _places(config, each)}
    known |= {part[1:] for monster in config.monsters.values() for part in monster.targets.split(",") if part[0] == "."}
    others = [entity for entity in tagged if known.isdisjoint(entity["tags"])]
    return markers + [Marker(kind, "entity", it["name"], tuple(it["tags"]), tuple(it["point"])) for it in others]


def _places(config: Config, kind: str) -> Iterator[tuple[str, str, Place]]:
    for name, spawner in config.spawners.items():
        if spawner.monster == kind:
            yield from (("spawner", name, place) for place in spawner.at)
    for name, waves in config.waves.items():
        if any(kind in counts for counts in waves.rounds):
            yield from (("waves", name, place) for place in (*waves.at, *(waves.lane or ())))
    yield from (("patrol", kind, place) for place in config.monsters[kind].patrol or ())


def judge(marker: Marker, found: Mapping[str, Any] | None, monster: Monster, game_map: GameMap) -> Marker:
    """`found` is what the script says of a monster that is spawned there, or None if it finds no room."""
    if marker.point is None:
        return replace(
            marker, status="missing" if game_map.lists_entities else "unknown", is_dead=game_map.lists_entities
        )
    x, y, z = marker.point
    ground = game_map.terrain.landing((x, floor(y + 0.5), z))
    if found is None:
        return replace(marker, status="buried" if ground else "no_ground", is_dead=True)
    if marker.source == "patrol":
        if monster.speed and not found["isVisited"]:
            return replace(marker, status="off_its_ground", is_dead=True)
    elif not found["hitsAnyone"]:
        return replace(marker, status="cut_off", is_dead=True)
    elif not found["hitsGround"] and monster.speed and monster.leash is None:
        is_pit = found["room"] < ARENA_CELLS
        return replace(marker, status="cut_off" if is_pit else "apart", is_dead=is_pit)
    return replace(marker, status="moved") if ground and ground[1] > y + 0.5 else marker


def excuse_entities(markers: Mapping[str, Sequence[Marker]], config: Config) -> dict[str, tuple[Marker, ...]]:
    """A tagged entity may be a chest. It is dead only if its tag speaks of spawning and no monster can use it."""
    usable = {it.point for each in markers.values() for it in each if it.source == "entity" and not it.is_dead}

    def is_excused(marker: Marker) -> bool:
        spawns = any(
            tag in config.monsters or (_SPAWN_WORDS.search(tag) and not _PLAYER_WORDS.search(tag))
            for tag in marker.tags
        )
        return marker.source == "entity" and (marker.point in usable or not spawns)

    return {
        kind: tuple(replace(marker, is_dead=False) if is_excused(marker) else marker for marker in each)
        for kind, each in markers.items()
    }
