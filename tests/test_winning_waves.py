"""A wave ends when the players kill what comes. It is not won by waiting out of reach."""

import pytest
from staging import passes

ZOMBIE = "zombie: {}"
PILLAR = {"min": [12, 1, 15], "max": [12, 3, 15]}
CELL = [{"min": [11, 1, 14], "max": [13, 4, 16]}, {"min": [12, 1, 15], "max": [12, 3, 15], "block": "air"}]
SWORD = {"damage": 50, "every": 0.3, "range": 3}


def waves(*rounds, **more):
    return {"waves": {"night": {"at": [30, 1, 15], "rounds": rounds, **more}}, "players": {"attack": True}}


@pytest.mark.parametrize(
    ("boxes", "player"),
    [([PILLAR], {"at": [12, 4, 15]}), (CELL, {"at": [12, 1, 15]}), ([], {"at": [12, 9, 15], "fly": [[12, 9, 15]]})],
    ids=["on a pillar", "walled in", "in flight"],
)
def test_a_player_who_waits_out_of_reach_wins_nothing(boxes, player):
    passes(
        ZOMBIE,
        "expect: [event: {name: waveStart}, no_event: {name: waveEnd, until: 200}, no_event: {name: wavesDone}]",
        waves({"zombie": 10}, {"zombie": 60}),
        terrain={"ground": [63, 31], "boxes": boxes},
        players=[player],
    )


def test_a_player_who_comes_down_after_a_long_wait_can_still_win():
    passes(
        ZOMBIE,
        """
        actions: [{time: 120, teleport: {to: [6, 1, 6]}}]
        expect: [event: {name: die, count: 10, within: 170}, event: {name: wavesDone, after: 120, within: 170}]
        """,
        waves({"zombie": 10}),
        terrain={"ground": [63, 31], "boxes": [PILLAR]},
        players=[{"at": [12, 4, 15], "wait": 120, "fight": SWORD}],
    )


@pytest.mark.parametrize("skip_every", [None, 5])
def test_waves_end_when_a_player_has_killed_every_monster_of_them(skip_every):
    passes(
        "{zombie: {}, runner: {speed: 9}, brute: {hitbox: [2, 3, 2], speed: 3.5}}",
        """
        terrain: {ground: [63, 31]}
        expect: [event: {name: die, count: 80, within: 150}, event: {name: wavesDone, within: 150}, no_teleport]
        """,
        waves({"zombie": 10}, {"zombie": 55, "runner": 12, "brute": 3}, pause=2),
        players=[{"at": [12, 1, 15], "fight": SWORD}],
        skip_every=skip_every,
    )
