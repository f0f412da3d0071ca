"""Works out everything that depends only on the config."""

from dataclasses import dataclass

from box3mob.plan.attacks import Table
from box3mob.plan.body import plan_body
from box3mob.plan.encounters import plan_encounters
from box3mob.plan.features import Feature, choose_features
from box3mob.plan.kinds import plan_kind
from box3mob.plan.messages import script_messages
from box3mob.plan.setup import Setup, plan_setup
from box3mob.plan.ways import plan_way
from box3mob.settings import Config
from box3mob.settings.monster import PLAYERS_TEAM

__all__ = ["Feature", "Kind", "Plan", "make_plan"]


@dataclass(frozen=True)
class Kind:
    name: str
    slots: int


@dataclass(frozen=True)
class Plan:
    """`settings` is what the script knows as SETTINGS; templates/runtime/settings.d.ts gives its types."""

    settings: Table
    features: tuple[Feature, ...]
    kinds: tuple[Kind, ...]
    setup: Setup


def make_plan(config: Config) -> Plan:
    ways: list[Table] = []
    kinds = []
    for name, monster in config.monsters.items():
        body = plan_body(monster)
        way = plan_way(monster, body) | {"entersZones": bool(config.safe_zones) and monster.team == PLAYERS_TEAM}
        if way not in ways:
            ways.append(way)
        kinds.append(plan_kind(name, monster, body, ways.index(way)))
    return Plan(
        settings={
            "kinds": kinds,
            "ways": ways,
            **plan_encounters(config),
            "budget": config.budget,
            "messages": script_messages(),
        },
        features=choose_features(config),
        kinds=tuple(Kind(kind["name"], len(kind["ring"]["slotX"])) for kind in kinds),
        setup=plan_setup(config),
    )
