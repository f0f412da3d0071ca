"""Spawners, waves, safe zones and players, in the script's units."""

import math

from box3mob.plan.attacks import Table
from box3mob.plan.kinds import plan_places
from box3mob.plan.units import TICK_SECONDS, least_and_most, optional_ticks, ticks
from box3mob.settings import Config
from box3mob.settings.encounters import Players, SafeZone, Spawner, Waves


def plan_encounters(config: Config) -> Table:
    return {
        "spawners": [plan_spawner(spawner) for spawner in config.spawners.values()],
        "waves": [plan_waves(name, waves) for name, waves in config.waves.items()],
        "safeZones": [plan_zone(zone) for zone in config.safe_zones.values()],
        "players": config.players and plan_players(config.players),
    }


def plan_spawner(spawner: Spawner) -> Table:
    return {
        "kind": spawner.monster,
        "places": plan_places(spawner.at),
        "become": spawner.become,
        "cap": spawner.cap,
        "levels": least_and_most(spawner.level),
        "respawnTicks": optional_ticks(spawner.respawn),
        "range": spawner.range,
    }


def plan_waves(name: str, waves: Waves) -> Table:
    return {
        "name": name,
        "places": plan_places(waves.at),
        "rounds": [list(counts.items()) for counts in waves.rounds],
        "lane": plan_places(waves.lane or ()),
        "intervalTicks": ((1 if waves.lane else 0) if waves.interval is None else waves.interval) / TICK_SECONDS,
        "lives": waves.lives,
        "endless": waves.endless,
        "growth": {key: percent / 100 for key, percent in waves.growth if key != "level"},
        "levels": least_and_most(waves.level),
        "levelsPerWave": waves.growth.level,
        "cap": waves.cap,
        "pauseTicks": ticks(waves.pause),
        "autostart": waves.autostart,
        "defend": waves.defend and {"tag": waves.defend.tag, "health": waves.defend.health},
        "patienceTicks": ticks(waves.patience),
    }


def plan_zone(zone: SafeZone) -> Table:
    sides = list(zip(zone.min, zone.max, strict=True))
    return {"low": [math.floor(min(side)) for side in sides], "high": [math.floor(max(side)) + 1 for side in sides]}


def plan_players(players: Players) -> Table:
    attack = players.attack
    return {
        "health": players.health,
        "respawnTicks": optional_ticks(players.respawn),
        "attack": attack and {"damage": attack.damage, "reach": attack.reach, "cooldownTicks": ticks(attack.cooldown)},
    }
