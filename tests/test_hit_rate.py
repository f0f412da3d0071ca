"""A monster that is faster than its target hits it at 70% or more of its cooldown's rate, and can still be dodged."""

from math import ceil

import pytest
from fights import play
from staging import passes

SECONDS = 16
ROUND = {"around": [20, 1, 10], "radius": 6}
AWAY = [[250, 1, 10]]


def steady_hits(cooldown=1, **more):
    """From 4 s on, by when it has caught up."""
    return [{"hit": {"after": 4, "within": 4 + SECONDS, "count": ceil(0.7 * SECONDS / cooldown), **more}}]


@pytest.mark.parametrize("skip_every", [None, 5])
@pytest.mark.parametrize(
    ("speed", "moves"),
    [
        pytest.param(5, {}, id="stands"),
        pytest.param(5, {"gait": "crouch", "walk": AWAY}, id="creeps away"),
        pytest.param(7.5, {"walk": AWAY}, id="walks away"),
        pytest.param(30, {"walk": AWAY}, id="walks away from a sprinter"),
        pytest.param(13, {"gait": "run", "walk": AWAY}, id="runs away"),
        pytest.param(9, {"walk": [[34, 1, 10], [14, 1, 14]], "loop": True}, id="walks to and fro"),
        pytest.param(8, {"circle": ROUND}, id="circles"),
        pytest.param(9, {"circle": {"around": [16, 1, 10], "radius": 3}}, id="circles tightly"),
        pytest.param(14, {"gait": "run", "circle": ROUND}, id="runs in circles"),
        pytest.param(5, {"jump": 1.3}, id="jumps"),
        pytest.param(10, {"jump": 1.3, "walk": AWAY}, id="jumps away"),
        pytest.param(9, {"kite": 4}, id="kites"),
    ],
)
def test_a_slower_player_is_hit_steadily(speed, moves, skip_every):
    passes(
        {"hunter": {"speed": speed}},
        "{terrain: {ground: [255, 21]}, monsters: [{at: [10, 1, 10]}]}",
        players=[{"at": [13, 1, 10], **moves}],
        skip_every=skip_every,
        expect=steady_hits(),
    )


@pytest.mark.parametrize(
    "hunter",
    [
        {"melee": {"windup": 0.8, "cooldown": 2}},
        {"melee": {"windup": 0.1, "cooldown": 0.5, "reach": 0.5}},
        {"melee": {"reach": 3, "cooldown": 1}},
        {"hitbox": [2, 3, 2], "melee": {"cooldown": 1}},
        {"hitbox": [0.5, 0.5, 0.5], "melee": {"cooldown": 1}},
    ],
    ids=["slow blow", "quick blow", "spear", "big", "small"],
)
def test_any_blow_and_body_keeps_up_with_a_walker(hunter):
    passes(
        {"hunter": {"speed": 9, **hunter}},
        "{terrain: {ground: [255, 21]}, monsters: [{at: [8, 1, 10]}]}",
        players=[{"at": [13, 1, 10], "walk": AWAY}],
        expect=steady_hits(hunter["melee"]["cooldown"]),
    )


@pytest.mark.parametrize(
    ("settings", "spawn", "actions"),
    [
        pytest.param({}, {}, [], id="stands"),
        pytest.param({}, {"go_to": AWAY[0]}, [], id="walks away"),
        pytest.param({"hitbox": [3, 3, 3]}, {"go_to": AWAY[0]}, [], id="is large and walks away"),
        pytest.param({"patrol": [[14, 1, 4], [26, 1, 4], [26, 1, 16], [14, 1, 16]]}, {}, [], id="circles"),
        pytest.param({}, {}, [{"every": 1.3, "run": "Box3Mob.list()[0].knockBack({x: 0, y: 11, z: 0})"}], id="jumps"),
    ],
)
def test_a_slower_monster_is_hit_steadily(settings, spawn, actions):
    hare = {"tags": "hare", "targets": ".nothing", "melee": False, "health": 1e6, **settings}
    passes(
        {"hare": hare, "hound": {"speed": 8, "targets": ".hare"}},
        "terrain: {ground: [255, 21]}",
        monsters=[{"at": [14, 1, 10], "name": "quarry", **spawn}, {"at": [10, 1, 10], "kind": "hound"}],
        actions=actions,
        expect=steady_hits(target="quarry"),
    )


def test_a_fast_monster_lands_a_blow_on_a_player_who_never_stops_walking():
    passes(
        "hunter: {speed: 13}",
        """
        terrain: {ground: [200, 20]}
        monsters: [{at: [5, 1, 10]}]
        players: [{at: [10, 1, 10], walk: [[195, 1, 10]]}]
        expect: [hit: {within: 25}, keeps_hitting: {until: 25}]
        """,
    )


@pytest.mark.parametrize(("speed", "gait"), [(3, "walk"), (5, "run"), (8, "run")])
def test_a_player_who_leaves_as_the_wind_up_begins_is_missed(speed, gait):
    snippet = """
    spawn(4.5, 16.5);
    const player = join(8.5, 16.5);
    const hits = hitsOn(player);
    assert(until(() => hits.length === 2));
    const period = hits[1].at - hits[0].at;
    run(period - input.windupTicks);
    player.move(1, 0, input.gait);
    run(input.windupTicks + 4);
    assert.equal(hits.length, 2, "the third blow was dodged");
    player.move(0, 0);
    assert(until(() => hits.length === 3, 200), "and the fight goes on");
    """
    play(snippet, {"speed": speed, "melee": {"windup": 0.768, "cooldown": 2}}, input={"gait": gait, "windupTicks": 12})
