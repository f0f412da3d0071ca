"""Spawners, waves, safe zones and players, in the script's units."""

import math

from box3mob.plan.kinds import Table, plan_places
from box3mob.plan.units import optional_ticks, ticks
from box3mob.settings import Config


def plan_encounters(config: Config) -> Table:
    players = config.players
    return {
        "spawners": [
            {
                "name": name,
                "kind": spawner.monster,
                "places": plan_places(spawner.at),
                "become": spawner.become,
                "cap": spawner.cap,
                "respawnTicks": optional_ticks(spawner.respawn),
                "range": spawner.range,
            }
            for name, spawner in config.spawners.items()
        ],
        "waves": [
            {
                "name": name,
                "places": plan_places(waves.at),
                "rounds": [list(counts.items()) for counts in waves.rounds],
                "endless": waves.endless,
                "growth": {key: percent / 100 for key, percent in waves.growth},
                "cap": waves.cap,
                "pauseTicks": ticks(waves.pause),
                "autostart": waves.autostart,
                "patienceTicks": ticks(waves.patience),
            }
            for name, waves in config.waves.items()
        ],
        "safeZones": [
            {
                "low": [math.floor(min(pair)) for pair in zip(zone.min, zone.max, strict=True)],
                "high": [math.floor(max(pair)) + 1 for pair in zip(zone.min, zone.max, strict=True)],
            }
            for zone in config.safe_zones.values()
        ],
        "players": players and {"health": players.health, "respawnTicks": optional_ticks(players.respawn)},
    }
