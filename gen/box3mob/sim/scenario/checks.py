"""What a scenario may expect. `goals.mjs`, `rules.mjs` and `guarantees/` in `runner/` do the judging."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from box3mob.i18n import N_, _
from box3mob.problems import shorten, suggest
from box3mob.settings.base import Name, NotSwitch, Section
from box3mob.sim.scenario import goals
from box3mob.sim.scenario.fields import Amount, Area, Check, Code, Interval, Time, Times, mistake

Percent = Annotated[float, Field(gt=0, le=100), NotSwitch]


class Rule(Check):
    """Must hold from `after` to `until`, or else for as long as the run lasts."""

    until: Time | None = None

    @model_validator(mode="after")
    def _check_window(self) -> Self:
        if (self.after or self.until is not None) and (self.until or 0) <= self.after:
            raise mistake(_("`until` must be later than `after`"), _("Both count from the start of the scenario."))
        return self


class NoHit(Rule):
    EXPECTED = N_("no hit")
    FOUND = N_("a hit of type {found} landed")
    target: Name | None = None
    inside: Area | None = None


class NoJump(Rule):
    EXPECTED = N_("no monster jumps or is thrown up")
    FOUND = N_("one rose at {found} blocks a second")
    inside: Area | None = None


class NoTurningBack(Rule):
    EXPECTED = N_("no monster doubles back")
    FOUND = N_("one turned back by {found} degrees")


class StaysIn(Rule, Area):
    EXPECTED = N_("every monster stays inside {min} to {max}")
    FOUND = N_("one left")


class StaysOut(Rule, Area):
    EXPECTED = N_("no monster enters {min} to {max}")
    FOUND = N_("one entered")


class StandsStill(Rule):
    EXPECTED = N_("no monster moves more than {distance}")
    FOUND = N_("one moved {found}")
    distance: Amount = 0.1


class Apart(Rule):
    EXPECTED = N_("monsters' centres stay {widths} of a body width apart")
    FOUND = N_("two came as near as {found}")
    widths: Amount = 0.8


class TurnsSmoothly(Rule):
    EXPECTED = N_("models stay upright and turn at most {rate} degrees a second")
    FOUND = N_("one turned at {found[0]} and leaned by {found[1]}")
    rate: Amount


class NotPushed(Rule):
    EXPECTED = N_("the target is moved no more than {distance}")
    FOUND = N_("it was moved {found}")
    target: Name | None = None
    distance: Amount = 0.5


class Survives(Rule):
    EXPECTED = N_("no monster is killed or removed")
    FOUND = N_("one ended with health {found}")


class NoEvent(Rule):
    EXPECTED = N_("at most {more_than} {name} events")
    FOUND = N_("there were {found}")
    name: Name
    reason: Name | None = None
    skill: Name | None = None
    more_than: Times = 0


class NoConsole(Rule):
    EXPECTED = N_("no such console line")
    FOUND = N_('it printed "{found}"')
    text: str = ""


class BlocksStay(Rule, Area):
    EXPECTED = N_("no block changes in {min} to {max}")
    FOUND = N_("{found} changed")


class InBudget(Rule):
    EXPECTED = N_("route finding keeps to its budget in every tick")
    FOUND = N_("it took {found[0]} steps of {found[1]}")


class StaysTrue(Rule):
    EXPECTED = N_("{code} stays true")
    FOUND = N_("it was {found}")
    code: Code


class KeepsHitting(Rule):
    EXPECTED = N_("a faster monster hits its target at {share}% of its cooldown's rate")
    FOUND = N_("{found[0]} had taken {found[1]} hits of a possible {found[2]} since {found[3]} s")
    share: Percent = 70


class FillsPlaces(Rule):
    EXPECTED = N_("a free place to strike from is filled within {seconds} s")
    FOUND = N_("one had waited {found[0]} s with a way to a free place at {found[1]}, to strike {found[2]} from")
    seconds: Interval = 3


class KindsStrike(Rule):
    EXPECTED = N_("every kind strikes within {seconds} s of when it could have walked there")
    FOUND = N_("no {found[0]} had struck, after {found[1]} s with a route")
    seconds: Interval = 20


class OrdersEnd(Rule):
    EXPECTED = N_("goTo ends in arrive, or in unreachable if there is no route")
    CASES: ClassVar = {
        "late": N_("one had raised neither, {found[1]} blocks from {found[0]}"),
        "refused": N_("one raised unreachable with a route to {found[0]}"),
        "short": N_("one raised arrive {found[1]} blocks from {found[0]}"),
    }


class LeashHolds(Rule):
    EXPECTED = N_("no monster resets more than {more_than} times by its own doing")
    FOUND = N_("one had reset {found[0]} times, though nothing had changed since {found[1]} s")
    more_than: Times = 2


class NoTeleport(Rule):
    EXPECTED = N_("no monster teleports or has to be rescued")
    CASES: ClassVar = {
        "moved": N_("one was moved {found[0]} blocks from {found[1]}"),
        "rescued": N_("one raised stuck ({found[0]}) at {found[1]}"),
    }


class NoFall(Rule):
    EXPECTED = N_("no monster falls further than its `drop`")
    FOUND = N_("one was falling from {found[0]}")


class LittleOverlap(Rule):
    EXPECTED = N_("under {share}% of monsters are half inside another on the way, and none overlap at rest")
    CASES: ClassVar = {
        "moving": N_("the average was {found}%"),
        "resting": N_("one was at rest {found[1]} deep inside {found[0]}"),
    }
    share: Percent = 10


class BlocksPlayers(Rule):
    EXPECTED = N_("no player passes through a monster")
    FOUND = N_("{found[0]} was {found[1]} deep inside one")


class NoHitThrough(Rule):
    EXPECTED = N_("no hit lands through a block or a solid entity")
    FOUND = N_("a hit of type {found[0]} landed on someone behind cover at {found[1]}")


class Expectation(Section):
    """One item under `expect`: a check's name, alone or with its settings."""

    hit: goals.Hit | None = None
    arrives: goals.Arrives | None = None
    passes: goals.Passes | None = None
    comes_near: goals.ComesNear | None = None
    gets_away: goals.GetsAway | None = None
    ring: goals.Ring | None = None
    faces: goals.Faces | None = None
    event: goals.Event | None = None
    console: goals.Console | None = None
    told: goals.Told | None = None
    pickup: goals.Pickup | None = None
    blocks_change: goals.BlocksChange | None = None
    all_dead: goals.AllDead | None = None
    heals: goals.Heals | None = None
    gains: goals.Gains | None = None
    shots: goals.Shots | None = None
    summons: goals.Summons | None = None
    slowed: goals.Slowed | None = None
    restored: goals.Restored | None = None
    becomes_true: goals.BecomesTrue | None = None
    no_hit: NoHit | None = None
    no_jump: NoJump | None = None
    no_turning_back: NoTurningBack | None = None
    stays_in: StaysIn | None = None
    stays_out: StaysOut | None = None
    stands_still: StandsStill | None = None
    apart: Apart | None = None
    turns_smoothly: TurnsSmoothly | None = None
    not_pushed: NotPushed | None = None
    survives: Survives | None = None
    no_event: NoEvent | None = None
    no_console: NoConsole | None = None
    blocks_stay: BlocksStay | None = None
    in_budget: InBudget | None = None
    stays_true: StaysTrue | None = None
    keeps_hitting: KeepsHitting | None = None
    fills_places: FillsPlaces | None = None
    kinds_strike: KindsStrike | None = None
    orders_end: OrdersEnd | None = None
    leash_holds: LeashHolds | None = None
    no_teleport: NoTeleport | None = None
    no_fall: NoFall | None = None
    little_overlap: LittleOverlap | None = None
    blocks_players: BlocksPlayers | None = None
    no_hit_through: NoHitThrough | None = None

    @model_validator(mode="before")
    @classmethod
    def _fill_in_bare_names(cls, value: Any) -> Any:
        if isinstance(value, str):
            if value not in cls.model_fields:
                message = _("there is no check called {name}").format(name=shorten(value))
                raise mistake(message, suggest(value, cls.model_fields))
            return {value: {}}
        if isinstance(value, dict):
            return {name: {} if settings is None or settings is True else settings for name, settings in value.items()}
        return value

    def checks(self) -> Iterator[tuple[str, Check]]:
        return ((name, check) for name, check in self if check is not None)
