"""What is worked out from the config alone."""

import itertools
import math

import pytest
from box3mob.config import config_from_data
from box3mob.plan import make_plan
from hypothesis import given, settings
from hypothesis import strategies as st

SIDES = st.floats(0.4, 6)


def planned(**monsters):
    return make_plan(config_from_data({"monsters": {name: {"mesh": "a", **it} for name, it in monsters.items()}}))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.tuples(SIDES, SIDES, SIDES), st.floats(0.1, 16), st.floats(1, 360))
def test_any_body_fits_its_cells_and_its_slots_are_in_reach_and_apart(hitbox, reach, slot_width):
    plan = planned(m={"hitbox": hitbox, "melee": {"reach": reach}, "encircle": {"slot_width": slot_width}})
    kind = plan.settings["kinds"][0]
    half_x, _, half_z = kind["half"]
    for side, half in zip(hitbox, kind["half"], strict=True):
        assert math.ceil(side) - 1 < 2 * half <= math.ceil(side) - 0.199
    assert math.prod(2 * half for half in kind["half"]) < kind["mass"] <= 256

    slots = list(zip(kind["ring"]["slotX"], kind["ring"]["slotZ"], strict=True))
    assert 1 <= len(slots) <= 360 / slot_width + 1e-6
    for x, z in slots:
        assert 0 < math.hypot(max(0, abs(x) - half_x - 0.45), max(0, abs(z) - half_z - 0.45)) < reach
    for a, b in itertools.combinations(slots, 2):
        assert abs(a[0] - b[0]) > 2 * half_x or abs(a[1] - b[1]) > 2 * half_z


@pytest.mark.parametrize(("hitbox", "slots"), [([0.4, 1, 0.4], 18), ([1, 2, 1], 10), ([3, 4, 3], 4), ([6, 2, 3], 4)])
def test_slots_widen_where_bodies_would_not_fit(hitbox, slots):
    assert planned(m={"hitbox": hitbox}).kinds[0].slots == slots


def test_kinds_that_move_alike_share_one_way():
    plan = planned(a={}, fast={"speed": 9, "hitbox": [0.6, 1.5, 0.6]}, wide={"hitbox": [2, 2, 2]})
    assert [kind["way"] for kind in plan.settings["kinds"]] == [0, 0, 1]
