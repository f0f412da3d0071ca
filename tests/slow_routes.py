"""A slow, obvious route finder, written from the rules in docs/movement.md, and rough terrain to try it on."""

import heapq
import math
import random
from functools import cache

from box3mob.terrain import Terrain, block_ids

AXES = [(1, 0), (-1, 0), (0, 1), (0, -1)]


class SlowRoutes:
    """Cells are the footprint's lowest corner. Knows walking, steps, drops, leaps, wading and swimming."""

    def __init__(self, terrain, monster):
        self.solid = terrain.solid()
        self.water = terrain.blocks == block_ids()["water"]
        self.width, self.height, self.depth = (math.ceil(side) for side in monster.hitbox)
        self.move = monster.move
        self.weights = monster.step_weights
        self.kind_of = cache(self.kind_of)
        self.moves_from = cache(self.moves_from)

    def any_in(self, blocks, x, z, low, high):
        return blocks[max(x, 0) : max(x + self.width, 0), low:high, max(z, 0) : max(z + self.depth, 0)].any()

    def is_free(self, x, z, low, high):
        return not self.any_in(self.solid, x, z, low, high)

    def surface_over(self, x, y, z):
        """The first dry height above the water in which a body at y stands."""
        while not self.any_in(self.water, x, z, y, y + 1):
            y += 1
        while self.any_in(self.water, x, z, y, y + 1) and self.is_free(x, z, y, y + 1):
            y += 1
        return y

    def kind_of(self, x, y, z):
        """ "dry", "wet", "afloat", or None where the monster will not go."""
        size_x, _, size_z = self.solid.shape
        if not (0 <= x < size_x - self.width and 0 <= z < size_z - self.depth and y > 0):
            return None
        if not self.is_free(x, z, y, y + self.height):
            return None
        floor = next((low for low in range(y, 0, -1) if not self.is_free(x, z, low - 1, low)), None)
        if floor is None:
            return None
        if not self.any_in(self.water, x, z, floor, floor + self.height):
            return "dry" if floor == y else None
        surface = self.surface_over(x, floor, z)
        deep = surface - floor > max(self.height - 1, 1)
        if floor == y:
            return "wet" if self.move.water == "swim" or (self.move.water == "wade" and not deep) else None
        return "afloat" if self.move.water == "swim" and deep and y == surface - 1 else None

    def heights_in(self, x, z):
        return [y for y in range(1, self.solid.shape[1]) if self.kind_of(x, y, z)]

    def cells(self):
        size_x, _, size_z = self.solid.shape
        return [(x, y, z) for x in range(size_x) for z in range(size_z) for y in self.heights_in(x, z)]

    def height_weight(self, rise):
        return rise * self.weights.up if rise > 0 else -rise * self.weights.down

    def moves_from(self, cell):
        return dict([*self.steps_from(*cell), *self.diagonals_from(*cell), *self.leaps_from(*cell)])

    @property
    def water_weight(self):
        return self.weights.water or 2 * self.weights.straight

    def steps_from(self, x, y, z):
        here = self.kind_of(x, y, z)
        for dx, dz in AXES:
            for to in self.heights_in(x + dx, z + dz):
                there, top = self.kind_of(x + dx, to, z + dz), max(y, to) + self.height
                if to - y > self.move.climb + (here == "afloat") or y - to > self.move.drop + (there == "afloat"):
                    continue
                if self.is_free(x, z, y, top) and self.is_free(x + dx, z + dz, to, top):
                    level = self.weights.straight if there == "dry" else self.water_weight
                    yield (x + dx, to, z + dz), max(self.height_weight(to - y), level * (to == y or there != "dry"))
        for to in self.heights_in(x, z):
            upper = self.kind_of(x, max(y, to), z)
            if to != y and upper == "afloat" and self.is_free(x, z, min(y, to), max(y, to)):
                yield (x, to, z), self.water_weight * abs(to - y)

    def diagonals_from(self, x, y, z):
        for dx, dz in [(1, 1), (1, -1), (-1, 1), (-1, -1)]:
            there = self.kind_of(x + dx, y, z + dz)
            if there and self.kind_of(x + dx, y, z) and self.kind_of(x, y, z + dz):
                wetness = 1 if there == "dry" else self.water_weight / self.weights.straight
                yield (x + dx, y, z + dz), self.weights.diagonal * wetness

    def leaps_from(self, x, y, z):
        for dx, dz in AXES if self.kind_of(x, y, z) == "dry" else []:
            for gap in range(1, self.move.leap - (self.width if dx else self.depth) + 2):
                far_x, far_z = x + dx * (gap + 1), z + dz * (gap + 1)
                for to in range(y - min(self.move.drop, 3), y + min(self.move.climb, 1) + 1):
                    low, top = min(y, to), max(y, to) + self.height + 1
                    between = [(x + dx * step, z + dz * step) for step in range(1, gap + 1)]
                    if (
                        self.kind_of(far_x, to, far_z) == "dry"
                        and self.is_free(x, z, y, top)
                        and self.is_free(far_x, far_z, to, top)
                        and all(self.is_free(*at, low, top) for at in between)
                        and all(self.kind_of(at[0], low, at[1]) != "dry" for at in between)
                    ):
                        weight = self.weights.leap or 2 * self.weights.straight
                        yield (far_x, to, far_z), (gap + 1) * weight + self.height_weight(to - y)

    def costs_from(self, start):
        """Dijkstra."""
        costs, heap = {}, [(0, start)]
        while heap:
            cost, cell = heapq.heappop(heap)
            if cell not in costs:
                costs[cell] = cost
                for there, weight in self.moves_from(cell).items():
                    heapq.heappush(heap, (cost + weight, there))
        return costs

    def cost_along(self, cells):
        """Raises KeyError at a move that is not allowed."""
        return sum(self.moves_from(cells[index])[cells[index + 1]] for index in range(len(cells) - 1))

    def feet_at(self, cell):
        return {"x": cell[0] + self.width / 2, "y": cell[1], "z": cell[2] + self.depth / 2}


def rough_terrain(seed, scale=1):
    """Terraces, pits, holes through the world, pools, walls with windows and decks. `scale` suits wider bodies."""
    rng = random.Random(seed)
    side = 31
    terrain = Terrain.empty((32, 32, 32)).fill((0, 0, 0), (side - 1, 5, side - 1))

    def patch(most):
        x, z = rng.randrange(side), rng.randrange(side)
        return x, z, min(side - 1, x + rng.randrange(most * scale)), min(side - 1, z + rng.randrange(most * scale))

    for _ in range(40 // scale):
        x, z, far_x, far_z = patch(7)
        terrain.fill((x, 0, z), (far_x, rng.choice([6, 6, 6, 7, 7, 8, 9]), far_z))
    for _ in range(14 // scale):
        x, z, far_x, far_z = patch(4)
        floor = rng.choice([0, 0, 2, 3, 4, 5, 5])
        terrain.fill((x, floor, z), (far_x, 12, far_z), "air")
        if floor and rng.random() < 0.6:
            terrain.fill((x, floor, z), (far_x, 5, far_z), "water")
    for _ in range(14 // scale):
        x, z, far_x, far_z = patch(5)
        y = rng.randrange(8, 11) + scale
        terrain.fill((x, y, z), (far_x, y, far_z))
    for _ in range(8 // scale):
        x, z, far_x, far_z = patch(12)
        far_x, far_z = (x, far_z) if rng.random() < 0.5 else (far_x, z)
        terrain.fill((x, 6, z), (far_x, 13, far_z))
        x, y, z = rng.randint(x, far_x), rng.choice([6, 6, 7, 8]), rng.randint(z, far_z)
        terrain.fill((x, y, z), (x + scale - 1, y + scale, z + scale - 1), "air")
    for _ in range(60 // scale**2):
        x, z, _, _ = patch(1)
        y = rng.randrange(6, 10)
        terrain.fill((x, y, z), (x, y, z))
    return terrain


def random_monster(seed):
    rng = random.Random(seed)
    widest = rng.choice([1, 1, 1, 2, 2, 3, 6])

    def side(most):
        return rng.choice([most, round(rng.uniform(0.4, most), 2)])

    speed = rng.choice([2, 3, 5, 5, 8, 12, 16])
    weights = {name: round(rng.uniform(1, 40), 2) for name in ("straight", "diagonal", "up", "down", "leap", "water")}
    return {
        "mesh": "mesh/a.vb",
        "hitbox": [side(widest), side(max(2, widest)), side(widest)],
        "speed": speed,
        "move": {
            "climb": rng.choice([0, 1, 1, 1, 2, 3, 5]),
            "drop": rng.choice([0, 1, 2, 3, 3, 8]),
            "leap": rng.choice([0, 0, 1, 2, 4]),
            "water": rng.choice(["avoid", "wade", "swim"]),
        },
        "step_weights": weights if rng.random() < 0.5 else {},
    }
