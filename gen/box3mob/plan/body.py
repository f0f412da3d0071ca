"""The size and mass of a monster's proxy, and the cells that it needs."""

import math
from dataclasses import dataclass

from box3mob.settings import Monster

# A body exactly as wide as a door stops when it is 0.002 off centre.
CLEARANCE = 0.2
LEAST_OVERLAP = 0.04
# Lighter than its own volume, a body floats and bobs. Much heavier, it shoves players.
DENSITY = 1.3
LEAST_MASS, MOST_MASS = 1 / 16, 256


@dataclass(frozen=True)
class Body:
    half: tuple[float, float, float]
    cells: tuple[int, int, int]
    mass: float


def plan_body(monster: Monster) -> Body:
    x, y, z = monster.hitbox
    size = (proxy_side(x), proxy_side(y), proxy_side(z))
    mass = min(max(math.prod(size) * DENSITY, LEAST_MASS), MOST_MASS)
    return Body(
        half=(round(size[0] / 2, 4), round(size[1] / 2, 4), round(size[2] / 2, 4)),
        cells=(math.ceil(x), math.ceil(y), math.ceil(z)),
        mass=round(mass, 4) if any(stage.speed for stage in monster.stages()) else MOST_MASS,
    )


def proxy_side(side: float) -> float:
    """Routes count whole cells. So the proxy must not fit a hole or a gap that is one cell too small for the hitbox."""
    widest_hole = math.ceil(side) - 1
    return max(side - CLEARANCE * min(side, 1), (widest_hole + side) / 2, widest_hole + LEAST_OVERLAP)
