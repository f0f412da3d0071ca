"""Settings that put monsters into a map, and the config as a whole."""

from typing import Annotated

from pydantic import Field

from box3mob.i18n import N_
from box3mob.settings.attacks import COOLDOWN, DAMAGE, Damage, Range
from box3mob.settings.base import (
    Count,
    Distance,
    Name,
    NotSwitch,
    OrFalse,
    Percent,
    Places,
    Point,
    Seconds,
    Section,
    Switchable,
    Tag,
)
from box3mob.settings.monster import Monster
from box3mob.settings.rewards import LEVEL, Levels

AT = N_("Where they appear: a point [x, y, z], the tag of entities placed in the editor, or a list of those.")
Health = Annotated[float, Field(ge=0.01, le=1e6), NotSwitch]


class Spawner(Section):
    monster: Name = Field(description=N_("The kind of monster."))
    at: Places = Field(description=AT)
    become: bool = Field(
        False, description=N_("true: each tagged model itself becomes the monster, with its mesh, scale and facing.")
    )
    cap: Count = Field(1, description=N_("How many are alive at a time for each place."))
    level: Levels = Field(1, description=LEVEL)
    respawn: OrFalse[Seconds] = Field(10, description=N_("Seconds until a dead one is replaced. false: never."))
    range: OrFalse[Distance] = Field(
        None, description=N_("It spawns only while a player is within this many blocks. Always, unless given.")
    )


class Growth(Section):
    count: Percent = Field(0, description=N_("Percent more monsters with each wave."))
    health: Percent = Field(0, description=N_("Percent more health with each wave, up to a health of 8,000,000."))
    damage: Percent = Field(0, description=N_("Percent more damage with each wave."))
    level: Annotated[float, Field(ge=0, le=1000), NotSwitch] = Field(
        0, description=N_("Levels more with each wave. 0.5 adds one with every second wave.")
    )


class Defend(Section):
    tag: Tag = Field(description=N_("The tag of the entities to defend. The monsters' `targets` must name it too."))
    health: Health = Field(1000, description=N_("The health of each. The series is lost when one has none left."))


class Waves(Section):
    at: Places = Field(description=AT)
    rounds: tuple[Annotated[dict[Name, Count], Field(min_length=1)], ...] = Field(
        min_length=1, max_length=1000, description=N_("The monsters of each wave, such as [{zombie: 5}, {zombie: 8}].")
    )
    lane: Places | None = Field(
        None, description=N_("Places that its monsters walk in order, hunting nobody: points [x, y, z] or tags.")
    )
    interval: Seconds | None = Field(
        None, description=N_("Seconds between two monsters. Unless given, 1 with a `lane`, and otherwise 0.")
    )
    lives: Annotated[int, Field(ge=1, le=1_000_000), NotSwitch] = Field(
        20, description=N_("With a `lane`: each monster that reaches the end takes one. At 0 the series is lost.")
    )
    level: Levels = Field(1, description=LEVEL)
    endless: bool = Field(False, description=N_("true: after the last wave, the list begins again."))
    growth: Growth = Field(Growth(), description=N_("How each wave grows, counted from the numbers as written."))
    cap: Count = Field(60, description=N_("The most that are alive at a time. The rest wait their turn."))
    pause: Seconds = Field(5, description=N_("Seconds of quiet before each wave."))
    autostart: bool = Field(True, description=N_("true: it starts when a player arrives. false: call start()."))
    defend: Defend | None = Field(
        None, description=N_("A base that can be hurt, and that the players must keep alive.")
    )
    patience: Annotated[float, Field(ge=1, le=86_400), NotSwitch] = Field(
        20,
        description=N_(
            "Seconds before a monster that is cut off is sent back to the start, or past a wall in its lane."
        ),
    )


class SafeZone(Section):
    min: Point = Field(description=N_("The block at one corner of the zone."))
    max: Point = Field(description=N_("The block at the opposite corner. Both belong to the zone."))


class PlayerAttack(Section):
    damage: Damage = Field(20, description=DAMAGE)
    reach: Range = Field(
        4, description=N_("The widest gap between a player's body and a monster's that a click crosses.")
    )
    cooldown: Seconds = Field(0.3, description=COOLDOWN)


class Players(Section):
    health: Health = Field(100, description=N_("Each player's health."))
    respawn: OrFalse[Seconds] = Field(3, description=N_("Seconds until a dead player returns. false: never."))
    attack: Switchable[PlayerAttack] = Field(
        None, description=N_("A left click hurts a monster. Leave it out if the map has weapons of its own.")
    )


class Config(Section):
    monsters: dict[Name, Monster] = Field(min_length=1, description=N_("The kinds of monster, by name."))
    spawners: dict[Name, Spawner] = Field({}, description=N_("Places that keep monsters in the map, by name."))
    waves: dict[Name, Waves] = Field({}, description=N_("Series of waves, by name."))
    safe_zones: dict[Name, SafeZone] = Field(
        {}, description=N_("Boxes that monsters neither enter nor strike into, by name.")
    )
    players: Switchable[Players] = Field(
        None, description=N_("Makes players hurtable and respawns them. Leave it out if the map's own code does that.")
    )
    budget: Annotated[int, Field(ge=2000, le=1_000_000), NotSwitch] = Field(
        16_000, description=N_("Steps of route finding in one tick. More reacts sooner; less leaves the map more time.")
    )
    effects: bool = Field(
        False, description=N_("true: the map's code can apply slow, poison and stun, even if no attack has them.")
    )
    debug: bool = Field(False, description=N_("true: shows proxies, routes and states inside the editor."))
