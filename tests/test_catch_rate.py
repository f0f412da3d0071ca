"""The default monster catches a standing player on real maps. Pairs and times come from the slow search alone.

`PAIRS=300 pytest tests/test_catch_rate.py -s` measures it on more pairs and prints the figures.
"""

import heapq
import math
import os
import random
import statistics
from functools import cache
from itertools import islice

import pytest
from box3mob.maps import GameMap, read_map
from box3mob.sim.scenario import Scenario, prepare, run_trials
from box3mob.terrain import Terrain
from harness import build
from slow_routes import SlowRoutes

from bench.worlds import town

PAIRS = int(os.environ.get("PAIRS", "12"))
SEED = int(os.environ.get("FIRST_SEED", "0"))
PLAYERS_PER_START = 6
CONFIG = {"monsters": {"zombie": {"mesh": "mesh/僵尸.vb", "follow_range": 1000}}}


class DryRoutes(SlowRoutes):
    """For a 1-wide body that does not swim, only the cells on top of a block need looking at."""

    def __init__(self, terrain, monster):
        super().__init__(terrain, monster)
        self.tops = self.solid[:, :-1] & ~self.solid[:, 1:]
        self.heights_in = cache(self.heights_in)

    def heights_in(self, x, z):
        tops = self.tops[x : x + 1, :, z : z + 1].nonzero()[1].tolist()
        return [top + 1 for top in tops if self.kind_of(x, top + 1, z)]


def route_lengths(slow, start):
    """The length in blocks of the cheapest route to every cell that has one."""
    lengths, heap = {}, [(0, 0, start)]
    while heap:
        cost, length, cell = heapq.heappop(heap)
        if cell not in lengths:
            lengths[cell] = length
            for there, weight in slow.moves_from(cell).items():
                if there not in lengths:
                    heapq.heappush(heap, (cost + weight, length + math.dist(cell, there), there))
    return lengths


def seeded_pairs(slow, rng):
    """Start, player and length. The player is in turn anywhere, under a roof, and on another storey."""
    cells, top = slow.cells(), slow.solid.shape[1]

    def is_indoors(cell):
        return not slow.is_free(cell[0], cell[2], cell[1], top)

    indoors = [cell for cell in cells if is_indoors(cell)]
    while True:
        start = rng.choice(rng.choice([cells, indoors]))
        lengths = route_lengths(slow, start)
        fits = [(x, y, z) for (x, y, z), length in lengths.items() if length > 3 and slow.is_free(x, z, y, y + 3)]
        groups = [fits, list(filter(is_indoors, fits)), [cell for cell in fits if abs(cell[1] - start[1]) >= 3]]
        for group in groups * (PLAYERS_PER_START // len(groups)) if all(groups) else []:
            player = rng.choice(group)
            yield start, player, lengths[player]


def check_catch_rate(game_map):
    config, script = build(CONFIG)
    zombie = config.monsters["zombie"]
    slow = DryRoutes(game_map.playable_terrain, zombie)
    pairs = list(islice(seeded_pairs(slow, random.Random(SEED)), PAIRS))
    scenarios = [
        Scenario.model_validate(
            {
                "name": f"{start} to {player}",
                "monsters": [{"at": start}],
                "players": [{"at": player}],
                "expect": [{"hit": {"within": 2 * length / zombie.speed + 3}}],
            }
        )
        for start, player, length in pairs
    ]
    # Each in an engine of its own, from the first tick: preparing the map counts against the monster.
    outcomes = run_trials(script, [trial for each in scenarios for trial in prepare(each, config, game_map=game_map)])
    misses = [str(outcome) for outcome in outcomes if not outcome.passed]
    shares = [it.met[0] / it.trial.checks[0][1].within for it in outcomes if it.passed]
    print(f"\ncaught {len(shares)} of {PAIRS}, in a median {statistics.median(shares or [0]):.0%} of the time allowed")
    print(*misses, sep="\n")
    assert len(outcomes) == PAIRS
    assert len(misses) <= 0.01 * PAIRS


@pytest.mark.parametrize("name", ["woodland-cabin.gz", "desert-temple.gz"])
def test_catches_the_player_on_a_public_map(shared, name):
    check_catch_rate(read_map(shared / "box3" / name))


def test_catches_the_player_in_a_town_of_many_storeys():
    # The slow search is too slow for the whole town, so the quick run takes four of its sixteen lots.
    check_catch_rate(GameMap(Terrain(town(SEED, size=128 if PAIRS >= 100 else 64))))
