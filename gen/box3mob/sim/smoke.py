"""The brief run that every script must survive before it is written."""

from collections.abc import Iterator, Sequence
from typing import Any

from box3mob.i18n import _
from box3mob.problems import CheckFailed, printable
from box3mob.settings import Config
from box3mob.settings.base import Place
from box3mob.sim.courses.course import clear_corner, shifted
from box3mob.sim.habits import is_ally
from box3mob.sim.scenario import Scenario, prepare, run_trials
from box3mob.sim.scenario.stage import SKY

SIDE = 30
# Eight of the largest bodies fit round a player in the middle.
PLACES = [(x, 1, z) for x in (7.0, 15.0, 23.0) for z in (7.0, 15.0, 23.0) if (x, z) != (15, 15)]
PLAYER = (15.0, 1, 15.0)
MARKER = (3.0, 1, 27.0)
SECONDS = 4.5
WOUND = """for (const { entity } of Box3Mob.list())
  entity.hurt(entity.maxHp / 2 + 0.01, { attacker: world.querySelector("player") });"""


def smoke_test(script: str, config: Config) -> None:
    """Spawns, fights, wounds and kills every kind of monster in both editors. Raises `CheckFailed` on a fault."""
    kinds = list(config.monsters)
    groups = [kinds[first : first + len(PLACES)] for first in range(0, len(kinds), len(PLACES))]
    trials = [trial for group in groups for trial in prepare(_scenario(config, group), config)]
    failed = [outcome for outcome in run_trials(script, trials) if not outcome.passed]
    if failed:
        lines = [_("The script failed its trial run on the mock engine."), *str(failed[0]).split("\n")]
        raise CheckFailed("\n".join(map(printable, lines)))


def _scenario(config: Config, kinds: Sequence[str]) -> Scenario:
    special = {block for monster in config.monsters.values() for block in monster.move.forbidden}
    floor = next((block for block in ("stone", "dirt", "grass", "sand", "wood") if block not in special), "glass")
    data: dict[str, Any] = {
        "name": ", ".join(kinds)[:200],
        "editor": "both",
        "terrain": {"boxes": [{"min": (0, 0, 0), "max": (SIDE, 0, SIDE), "block": floor}]},
        # Spawners and waves run, but what they spawn is removed at once: they could fill the quota.
        "only_listed": True,
        "entities": [
            {"at": MARKER, "tags": [tag], "mesh": mesh} for tag, mesh in list(dict(_markers(config)).items())[:100]
        ],
        "monsters": [
            {"kind": kind, "at": at, "owner": "player1" if is_ally(config.monsters[kind]) else None}
            for kind, at in zip(kinds, PLACES, strict=False)
        ],
        "players": [{"at": PLAYER}],
        "actions": [{"time": 2, "run": WOUND}, {"time": 2.5, "run": WOUND}],
        "expect": [{"stays_true": {"code": "true", "until": SECONDS}}],
    }
    corner = clear_corner((SIDE + 1, SKY, SIDE + 1), config.safe_zones.values())
    return Scenario.model_validate(shifted(data, corner or (0, 0, 0)))


def _markers(config: Config) -> Iterator[tuple[str, str]]:
    """Each tag that the config looks for in the editor, with a model that an entity of that tag might have."""
    any_mesh = next(iter(config.monsters.values())).mesh
    sought: list[tuple[Sequence[Place], str]] = [
        *((monster.patrol or (), any_mesh) for monster in config.monsters.values()),
        *(((*waves.at, *(waves.lane or ())), any_mesh) for waves in config.waves.values()),
        *(([Place(tag=waves.defend.tag)], any_mesh) for waves in config.waves.values() if waves.defend),
        *((spawner.at, config.monsters[spawner.monster].mesh) for spawner in config.spawners.values()),
    ]
    return ((place.tag, mesh) for places, mesh in sought for place in places if place.tag)
