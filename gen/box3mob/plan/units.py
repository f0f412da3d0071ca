"""The engine's measures, and from the config's seconds and degrees to its ticks and radians."""

import math

TICK_SECONDS = 0.064
PLAYER_WIDTH, PLAYER_HEIGHT = 0.9, 2.2
PLAYER_HALF_WIDTH = PLAYER_WIDTH / 2
PLAYER_SPEED = 6.2
"""Walking, in blocks a second."""
GAIT_SPEEDS = {"crouch": 2.8, "walk": PLAYER_SPEED, "run": 11.4}
# The solver stops a body that moves less than 1/256 of a block in a tick.
LEAST_BLOCKS_PER_TICK = 1 / 128
# What to add to a heading so that the model's front points along it.
FACING_DEGREES = {"+x": 0, "+z": -90, "-z": 90, "-x": 180}


def ticks(seconds: float) -> int:
    return round(seconds / TICK_SECONDS)


def optional_ticks(seconds: float | None) -> int | None:
    return None if seconds is None else ticks(seconds)


def per_tick(blocks_per_second: float) -> float:
    return max(round(blocks_per_second * TICK_SECONDS, 6), LEAST_BLOCKS_PER_TICK) if blocks_per_second else 0


def radians(degrees: float) -> float:
    return round(math.radians(degrees), 6)


def facing_radians(facing: str) -> float:
    return radians(FACING_DEGREES[facing])


def least_and_most(span: int | tuple[int, int]) -> tuple[int, int]:
    return span if isinstance(span, tuple) else (span, span)
