"""Finds settings that are each valid but cannot work together."""

from collections.abc import Iterator
from dataclasses import dataclass

from box3mob.i18n import _
from box3mob.problems import KeyPath, suggest
from box3mob.settings.encounters import Config
from box3mob.settings.monster import Monster
from box3mob.terrain import block_ids, fluid_names

# Nearer than this, a monster in its slot would be shoving its target.
LEAST_REACH = 0.1
# A leap lasts about ten ticks at the usual gravity, and looks like flight beyond this multiple of the walking speed.
LEAP_SECONDS = 0.64
LEAP_SPEED_FACTOR = 4


@dataclass(frozen=True)
class Conflict:
    path: KeyPath
    message: str
    fix: str


def find_conflicts(config: Config) -> Iterator[Conflict]:
    for name, monster in config.monsters.items():
        yield from block_conflicts(("monsters", name, "move"), monster)
        yield from leap_conflicts(("monsters", name), monster)
        yield from stage_conflicts(("monsters", name), monster)
        for index, phase in enumerate(monster.phases):
            for kind in phase.summon:
                yield from unknown_monster(("monsters", name, "phases", index, "summon", kind), kind, config)
    for name, spawner in config.spawners.items():
        yield from unknown_monster(("spawners", name, "monster"), spawner.monster, config)
        if spawner.become and any(place.tag is None for place in spawner.at):
            yield Conflict(
                ("spawners", name, "become"),
                _("only a tagged model can become a monster, but `at` gives a point"),
                _("Put the model's tag in `at`, or remove `become`."),
            )
    for name, waves in config.waves.items():
        for index, counts in enumerate(waves.rounds):
            for kind in counts:
                yield from unknown_monster(("waves", name, "rounds", index, kind), kind, config)
        if waves.defend and not any(is_hunted(waves.defend.tag, monster) for monster in config.monsters.values()):
            yield Conflict(
                ("waves", name, "defend", "tag"),
                _("no monster attacks what is to be defended"),
                _("Give a monster `targets: player,.{tag}`.").format(tag=waves.defend.tag),
            )


def is_hunted(tag: str, monster: Monster) -> bool:
    """The entity may also be hunted by its name, which a config does not know."""
    return any(part == f".{tag}" or part.startswith("#") for part in monster.targets.split(","))


def unknown_monster(path: KeyPath, kind: str, config: Config) -> Iterator[Conflict]:
    if kind not in config.monsters:
        yield Conflict(path, _("there is no monster called {name}").format(name=kind), suggest(kind, config.monsters))


def block_conflicts(path: KeyPath, monster: Monster) -> Iterator[Conflict]:
    move, blocks = monster.move, [name for name in block_ids() if name != "air"]
    named: list[tuple[KeyPath, str]] = [
        *((("breaks", name), name) for name in move.breaks),
        *((("costs", name), name) for name in move.costs),
        *((("forbidden", index), name) for index, name in enumerate(move.forbidden)),
    ]
    for key, name in named:
        if name not in blocks:
            fix = suggest(name, blocks)
            yield Conflict((*path, *key), _("there is no block called {name}").format(name=name), fix)
        elif key[0] == "breaks" and name in fluid_names():
            message = _("{name} is a fluid, which cannot be broken").format(name=name)
            yield Conflict((*path, *key), message, _("Set `water` to wade or swim instead."))


def leap_conflicts(path: KeyPath, monster: Monster) -> Iterator[Conflict]:
    needed = (monster.move.leap + 1) / LEAP_SECONDS / LEAP_SPEED_FACTOR
    if monster.move.leap and 0 < monster.speed < needed:
        yield Conflict(
            (*path, "move", "leap"),
            _("a monster with speed {speed:g} is too slow to leap {leap} blocks").format(
                speed=monster.speed, leap=monster.move.leap
            ),
            _("Lower `leap`, or raise `speed` to {speed:.1f} or more.").format(speed=needed + 0.05),
        )


def stage_conflicts(path: KeyPath, monster: Monster) -> Iterator[Conflict]:
    """A conflict that a phase merely inherits is reported once, where it begins."""
    paths = [path, *((*path, "phases", monster.phases.index(phase)) for phase in monster.ordered_phases())]
    reported = set()
    for stage_path, stage in zip(paths, monster.stages(), strict=True):
        for conflict in attack_conflicts(stage):
            if conflict not in reported:
                reported.add(conflict)
                yield Conflict((*stage_path, *conflict.path), conflict.message, conflict.fix)


def attack_conflicts(monster: Monster) -> Iterator[Conflict]:
    if monster.melee and monster.melee.reach < LEAST_REACH:
        yield Conflict(
            ("melee", "reach"),
            _("no ring slot is within this reach: a monster keeps a small gap so that it does not push its target"),
            _("Raise `reach` to {reach:g} or more.").format(reach=LEAST_REACH),
        )
    if monster.lunge and not monster.melee:
        yield Conflict(
            ("lunge",), _("a lunge ends in a melee blow, but melee is off"), _("Remove `lunge`, or turn `melee` on.")
        )
    if monster.ranged and monster.ranged.keep_away >= monster.ranged.range:
        yield Conflict(
            ("ranged", "keep_away"),
            _("it would back out of its own range and never shoot"),
            _("Make `keep_away` smaller than `range`."),
        )
