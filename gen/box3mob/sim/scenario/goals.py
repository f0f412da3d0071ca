"""What a scenario may expect to happen once. `runner/goals.mjs` does the judging."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from box3mob.i18n import N_, _
from box3mob.settings.attacks import Damage
from box3mob.settings.base import Count, Name, NotSwitch
from box3mob.sim.scenario.fields import Amount, Area, Check, Code, Place, Time, mistake

Degrees = Annotated[float, Field(gt=0, le=360), NotSwitch]


class Goal(Check):
    """Must happen once, between `after` and `within`."""

    within: Time = 30

    @model_validator(mode="after")
    def _check_window(self) -> Self:
        if self.within <= self.after:
            raise mistake(_("`within` must be later than `after`"), _("Both count from the start of the scenario."))
        return self


class Hit(Goal):
    EXPECTED = N_("{count} or more hits, by {by} or more monsters")
    FOUND = N_("{found[0]} hits, by {found[1]} monsters")
    CASES: ClassVar = {"damage": N_("the last hit took {found[0]} health, and not {found[1]}")}
    target: Name | None = None
    type: Name | None = None
    damage: Damage | None = None
    count: Count = 1
    by: Count = 1


class Arrives(Goal):
    EXPECTED = N_("monsters come within {distance} of {at}")
    FOUND = N_("{found[0]} of {found[1]} did")
    at: Place
    distance: Amount = 0.75


class Passes(Goal, Area):
    EXPECTED = N_("monsters enter {min} to {max}")
    FOUND = N_("{found[0]} of {found[1]} did")
    count: Count | None = None


class ComesNear(Goal):
    EXPECTED = N_("monsters come within {distance} of the target")
    FOUND = N_("{found[0]} of {found[1]} did")
    target: Name | None = None
    distance: Amount = 4


class GetsAway(Goal):
    EXPECTED = N_("monsters get {distance} away from the target")
    FOUND = N_("{found[0]} of {found[1]} did")
    target: Name | None = None
    distance: Amount = 8


class Ring(Goal):
    EXPECTED = N_("a ring round the target with no gap over {gap} degrees")
    FOUND = N_("the widest gap was {found} degrees at best")
    target: Name | None = None
    gap: Degrees = 90
    distance: Amount = 1.5


class Faces(Goal):
    EXPECTED = N_("every monster faces the target to within {angle} degrees")
    FOUND = N_("one was {found} degrees off")
    target: Name | None = None
    angle: Degrees = 15


class Event(Goal):
    EXPECTED = N_("{count} or more {name} events")
    FOUND = N_("there were {found}")
    name: Name
    reason: Name | None = None
    skill: Name | None = None
    count: Count = 1


class Console(Goal):
    EXPECTED = N_('a console line with "{text}"')
    FOUND = N_("none of the {found} lines had it")
    text: Code


class Told(Goal):
    EXPECTED = N_('a message or dialog with "{text}"')
    FOUND = N_('the last was "{found}"')
    text: Code
    target: Name | None = None


class Pickup(Goal):
    EXPECTED = N_("{count} or more dropped items are picked up")
    FOUND = N_("there were {found}")
    item: Name | None = None
    target: Name | None = None
    count: Count = 1


class BlocksChange(Goal, Area):
    EXPECTED = N_("{count} or more blocks change in {min} to {max}")
    FOUND = N_("{found} changed")
    count: Count = 1


class AllDead(Goal):
    EXPECTED = N_("{count} or more monsters are killed, and none is left")
    FOUND = N_("{found[0]} killed and {found[1]} left")
    count: Count = 1


class Heals(Goal):
    EXPECTED = N_("a hurt monster is whole again")
    FOUND = N_("{found} were hurt and none healed")


class Gains(Goal):
    EXPECTED = N_("a monster gains {health} health at once")
    FOUND = N_("the most was {found}")
    health: Amount


class Shots(Goal):
    EXPECTED = N_("{count} or more shots are fired at once")
    FOUND = N_("the most was {found}")
    count: Count = 1


class Summons(Goal):
    EXPECTED = N_("{count} or more monsters are summoned")
    FOUND = N_("there were {found}")
    kind: Name | None = None
    count: Count = 1


class Slowed(Goal):
    EXPECTED = N_("a player is slowed to {factor} of their speed")
    FOUND = N_("the least was {found}")
    player: Name | None = None
    factor: Annotated[float, Field(ge=0, lt=1), NotSwitch] = 0.5


class Restored(Goal):
    EXPECTED = N_("a player's settings change, and then are exactly as they were")
    FOUND = N_("they never changed")
    CASES: ClassVar = {"left": N_("{found} still differed")}
    player: Name | None = None


class BecomesTrue(Goal):
    EXPECTED = N_("{code} becomes true")
    FOUND = N_("it was {found}")
    code: Code
