"""Finds settings that are each valid but cannot work together."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from box3mob.i18n import _
from box3mob.problems import KeyPath, suggest
from box3mob.settings.attacks import Attack, Blast, Lunge, Melee, Ranged, Summon
from box3mob.settings.encounters import Config
from box3mob.settings.monster import PLAYERS_TEAM, SHORT_ATTACKS, Monster
from box3mob.settings.movement import Move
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
        yield from flight_conflicts(("monsters", name), monster)
        yield from sense_conflicts(("monsters", name), monster)
        yield from stage_conflicts(("monsters", name), monster, config)
        yield from switch_conflicts(("monsters", name), monster)
        for index, phase in enumerate(monster.phases):
            for kind in phase.summon:
                yield from unknown_monster(("monsters", name, "phases", index, "summon", kind), kind, config)
    yield from team_conflicts(config)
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


def team_conflicts(config: Config) -> Iterator[Conflict]:
    spellings = {name.lower(): name for name, monster in config.monsters.items() if not monster.team}
    for name, monster in config.monsters.items():
        if not monster.team or monster.team == PLAYERS_TEAM or monster.team in config.monsters:
            continue
        if (first := spellings.setdefault(monster.team.lower(), monster.team)) != monster.team:
            message = _("this is another team than {name}, because capitals count").format(name=first)
            yield Conflict(("monsters", name, "team"), message, suggest(first, [first]))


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


def flight_conflicts(path: KeyPath, monster: Monster) -> Iterator[Conflict]:
    move = monster.move
    if not move.fly and move.altitude != Move().altitude:
        message = _("this does nothing, because the monster does not fly")
        yield Conflict((*path, "move", "altitude"), message, _("Add `fly: true`, or remove `altitude`."))
    for key in ("breaks", "opens"):
        if move.fly and getattr(move, key):
            yield on_foot_only((*path, "move", key), key)
    if move.fly and monster.leash and move.altitude >= monster.leash:
        message = _("at this altitude it would be beyond its leash")
        yield Conflict((*path, "leash"), message, _("Make `leash` larger than `move.altitude`."))


def on_foot_only(path: KeyPath, key: str) -> Conflict:
    return Conflict(path, _("only a monster on foot can do this"), _("Remove `{key}`, or `move.fly`.").format(key=key))


def sense_conflicts(path: KeyPath, monster: Monster) -> Iterator[Conflict]:
    for key in ("view_angle", "hearing"):
        if not monster.must_see and getattr(monster, key) != Monster.model_fields[key].default:
            message = _("this does nothing, because without `must_see` it knows where everybody is")
            yield Conflict((*path, key), message, _("Add `must_see: true`, or remove `{key}`.").format(key=key))


def stage_conflicts(path: KeyPath, monster: Monster, config: Config) -> Iterator[Conflict]:
    """A conflict that a phase merely inherits is reported once, where it begins."""
    paths = [path, *((*path, "phases", monster.phases.index(phase)) for phase in monster.ordered_phases())]
    reported = set()
    for stage_path, stage in zip(paths, monster.stages(), strict=True):
        for conflict in attack_conflicts(stage, config):
            if conflict not in reported:
                reported.add(conflict)
                yield Conflict((*stage_path, *conflict.path), conflict.message, conflict.fix)


def switch_conflicts(path: KeyPath, monster: Monster) -> Iterator[Conflict]:
    """A phase that switches off a misspelt skill would leave the real one on."""
    known = {*monster.skills, *(name for phase in monster.phases for name, skill in phase.skills.items() if skill)}
    for index, phase in enumerate(monster.phases):
        for name in (name for name in phase.skills if name not in {*known, *SHORT_ATTACKS}):
            fix = suggest(name, sorted(known)) or _("Remove it.")
            message = _("there is no skill called {name}").format(name=name)
            yield Conflict((*path, "phases", index, "skills", name), message, fix)


def attack_conflicts(monster: Monster, config: Config) -> Iterator[Conflict]:
    for name in SHORT_ATTACKS:
        if name in monster.skills and getattr(monster, name):
            message = _("the monster's own `{name}` has this name already").format(name=name)
            beside = _("Write `{name}: false` beside `skills`, not inside it.").format(name=name)
            yield Conflict(
                ("skills", name), message, _("Give the skill another name.") if monster.skills[name] else beside
            )
    for name, attack in monster.attacks().items():
        path: KeyPath = ("skills", name) if name in monster.skills else (name,)
        yield from range_conflicts(path, attack)
        if attack.above >= attack.below:
            message = _("its health is never both above {above:g}% and below {below:g}%")
            fix = _("Make `above` smaller than `below`.")
            yield Conflict((*path, "above"), message.format(above=attack.above, below=attack.below), fix)
        if isinstance(attack, Lunge) and not monster.closest_melee():
            yield Conflict(
                path, _("a lunge ends in a melee blow, but melee is off"), _("Remove `lunge`, or turn `melee` on.")
            )
        if isinstance(attack, Lunge) and monster.move.fly:
            yield on_foot_only(path, name)
        if isinstance(attack, Summon):
            if not attack.monsters:
                yield Conflict(path, _("this summons calls up nobody"), _("Add a line such as `monsters: {pup: 2}`."))
            for kind in attack.monsters:
                yield from unknown_monster((*path, "monsters", kind), kind, config)


def range_conflicts(path: KeyPath, attack: Attack) -> Iterator[Conflict]:
    if isinstance(attack, Melee) and attack.reach < LEAST_REACH:
        yield Conflict(
            (*path, "reach"),
            _("no ring slot is within this reach: a monster keeps a small gap so that it does not push its target"),
            _("Raise `reach` to {reach:g} or more.").format(reach=LEAST_REACH),
        )
    if isinstance(attack, Ranged) and attack.keep_away >= attack.range:
        yield Conflict(
            (*path, "keep_away"),
            _("it would back out of its own range and never shoot"),
            _("Make `keep_away` smaller than `range`."),
        )
    is_around = isinstance(attack, Blast) and attack.at == "self"
    if is_around and attack.model_fields_set & {"at", "range"} == {"range"}:
        message = _("this does nothing, because the blast is round the monster itself")
        yield Conflict((*path, "range"), message, _("For its size, write `radius`. To aim it, add `at: target`."))
    limit = "reach" if isinstance(attack, Melee) else "radius" if is_around else "range"
    if attack.min_range and attack.min_range >= getattr(attack, limit, math.inf):
        fix = _("Make `min_range` smaller than `{limit}`.").format(limit=limit)
        yield Conflict((*path, "min_range"), _("no target is both near enough and far enough for this attack"), fix)
