"""A way of moving: all that the route finder needs to know about a monster. Kinds that move alike share one."""

import math
from typing import Any

from box3mob.plan.body import Body
from box3mob.settings import Monster

# Distance tables hold whole units in 16 bits. Finer units lose less to rounding, but cover a shorter distance.
UNITS_PER_BLOCK = range(10, 25)
MOST_MIRRORED_UNITS = 200


def plan_way(monster: Monster, body: Body) -> dict[str, Any]:
    move = monster.move
    weights = step_weights(monster)
    unit = table_unit(weights)
    weight_per_second = max(monster.speed, 1) * weights["straight"]
    return {
        "cells": body.cells,
        "flies": move.fly,
        "climb": move.climb,
        "drop": move.drop,
        "leap": move.leap,
        "water": move.water,
        "wadeDepth": max(body.cells[1] - 1, 1),
        "weights": weights,
        "estimate": estimate_weights(monster, weights),
        "unit": unit,
        "mirrorUnits": mirror_units(monster, weights, unit),
        "opens": move.opens,
        "costs": sorted(move.costs.items()),
        "forbidden": sorted(move.forbidden),
        "breaks": sorted((name, seconds * weight_per_second) for name, seconds in move.breaks.items()),
    }


def step_weights(monster: Monster) -> dict[str, float]:
    given = monster.step_weights
    water = given.water or 2 * given.straight
    return {
        "straight": given.straight,
        "diagonal": given.diagonal,
        "up": given.up,
        "down": given.down,
        "leap": given.leap or 2 * given.straight,
        "water": water,
        "waterDiagonal": water * given.diagonal / given.straight,
    }


def estimate_weights(monster: Monster, weights: dict[str, float]) -> dict[str, float]:
    """The least that a block of progress can weigh in each direction, so that A* never overestimates.

    A monster that is thrown into water walks out of it, at a weight that is never below these.
    """
    move = monster.move
    wet = move.water != "avoid"
    uses = {"straight": True, "up": True, "down": True, "leap": move.leap > 0, "water": wet}
    diagonal = min(weights["diagonal"], weights["waterDiagonal"] if wet else math.inf)
    # Diagonals in a zigzag advance along an axis too, and two steps along axes make a diagonal.
    axis = min(diagonal, *(weights[name] for name, used in uses.items() if used))
    dive = weights["water"] if wet else math.inf
    return {
        "axis": axis,
        "diagonal": min(diagonal, 2 * axis),
        "rise": min(weights["up"] - axis, dive),
        "fall": min(weights["down"] - axis, dive),
    }


def table_unit(weights: dict[str, float]) -> float:
    """The weight of one table unit. Moves are rounded down to whole units, so take the unit that loses least."""

    def loss(units: int) -> float:
        exact = [weights[name] * units / weights["straight"] for name in ("diagonal", "up", "down")]
        diagonal, up, down = (1 - math.floor(value + 1e-9) / value for value in exact)
        return round(4 * diagonal + up + down, 2)

    return weights["straight"] / min(UNITS_PER_BLOCK, key=loss)


def mirror_units(monster: Monster, weights: dict[str, float], unit: float) -> int | None:
    """If every move can be taken back, one table gives the distances both ways, which halves the preparation."""
    move = monster.move
    if move.climb != move.drop or move.leap or move.water != "avoid" or move.costs or move.breaks:
        return None
    up, down = (weights[name] / unit for name in ("up", "down"))
    is_whole = move.climb <= 1 or all(abs(value - round(value)) < 1e-12 for value in (up, down))
    return (
        math.floor(up + 1e-9) - math.floor(down + 1e-9) if is_whole and max(up, down) <= MOST_MIRRORED_UNITS else None
    )
