"""Each guarantee's check is kept by a script that keeps it, broken by one that does not, and blames nobody unfairly."""

from pathlib import Path

import pytest
import yaml
from box3mob.settings import Config
from box3mob.sim.scenario import Scenario, prepare, run_trials

from tools.fights.draw import GUARANTEES

# The stand-in runs straight at its goal. Here it can also be made to raise an event, and to hold its blows.
STAND_IN = (
    Path(__file__)
    .with_name("straight_monster.mjs")
    .read_text(encoding="utf-8")
    .replace("world.currentTick % 4 === 0", "world.currentTick % (monster.period ?? 4) === 0")
    .replace("module.exports = {", "module.exports = { emit,")
)
KINDS = {"zombie": {}, "bat": {}, "guard": {"leash": 12}, "snail": {"speed": 1}}
CONFIG = Config.model_validate({"monsters": {name: {"mesh": "m", **kind} for name, kind in KINDS.items()}})
CHASE = {"terrain": {"ground": [90, 12]}, "monsters": [{"at": [2, 1, 5]}], "players": [{"at": [10, 1, 5]}]}

WALL = "terrain: {ground: [90, 12], boxes: [{min: [6, 1, 0], max: [6, 4, 11]}]}"
WALL_WITH_A_GAP = WALL.replace("11]}", "9]}")
LEDGE = "terrain: {ground: [90, 12], boxes: [{min: [0, 1, 0], max: [4, 6, 11]}]}\nmonsters: [{at: [2, 7, 5]}]"
STAIRS = {
    "terrain": {"ground": [90, 12], "boxes": [{"min": [0, 1, 0], "max": [9 - y, y, 11]} for y in range(1, 8)]},
    "monsters": [{"at": [1, 8, 5]}],
    "players": [{"at": [30, 1, 5]}],
}
CORRIDOR = "terrain: {boxes: [{min: [0, 0, 4], max: [30, 4, 6]}, {min: [1, 1, 5], max: [29, 3, 5], block: air}]}"
DOORWAY = WALL.replace("11]}", "11]}, {min: [6, 1, 5], max: [6, 2, 5], block: air}")
WALKS_AT_IT = "players: [{at: [10, 1, 5], walk: [[1, 1, 5]]}]"
SENT = "monsters: [{at: [2, 1, 5], go_to: [20, 1, 9]}]"
GUARD = "monsters: [{at: [2, 1, 5], kind: guard}]"
TWO_KINDS = "monsters: [{at: [2, 1, 5]}, {at: [18, 1, 5], kind: bat}]"
TWO_IN_LINE = "monsters: [{at: [2, 1, 5]}, {at: [4, 1, 5]}]"
SCREEN = "entities: [{at: [9.5, 1, 5], size: [0.2, 5, 9], collides: COLLIDES}]"


def does(code, time=0, every=None):
    """Runs code in which `last` is the monster that was spawned last."""
    return {"actions": [{"time": time, "every": every, "run": f"const last = Box3Mob.list().pop(); {code}"}]}


def raises(event, time, every=None):
    return does(f"Box3Mob.emit('{event}', {{monster: last, position: last.goal, reason: 'blocked'}})", time, every)


def flees(gait):
    return f"players: [{{at: [4, 1, 5], gait: {gait}, walk: [[88, 1, 5]]}}]"


FROZEN = does("last.speed = 0")
# The one in the door strikes from there, and so has a place. The one behind it has none, though the room is empty.
BLOCKED = {
    "monsters": [{"at": [4, 1, 5]}, {"at": [6.6, 1, 5]}],
    "players": [{"at": [8, 1, 5]}],
    **does("for (const each of Box3Mob.list()) each.speed = 0"),
}
GHOSTS = does("world.addCollisionFilter('*', '*')")

# For each check and verdict, stories: the changes to CHASE that lead there.
# "kept" means that the check applied and held, and "excused" that it held though the monster achieved little.
CASES = {
    "keeps_hitting: {until: 20}": {
        "kept": [[], [flees("crouch")], [does("last.period = 20")]],
        "broken": [[does("last.period = 28")], [flees("crouch"), does("last.speed = 0.15")], [WALL_WITH_A_GAP, FROZEN]],
        "excused": [
            [flees("walk")],
            [WALL],
            [FROZEN, "players: [{at: [80, 1, 5]}]"],
            ["players: [{at: [10, 1, 5], health: 5}]"],
        ],
    },
    "fills_places: {until: 13}": {
        "kept": [[]],
        "broken": [[FROZEN], [TWO_KINDS, FROZEN], [WALL_WITH_A_GAP], [DOORWAY, BLOCKED]],
        "excused": [[WALL], [CORRIDOR, TWO_IN_LINE], [FROZEN, flees("crouch")]],
    },
    "kinds_strike": {
        "kept": [[TWO_KINDS], ["monsters: [{at: [40, 1, 5], kind: snail}]", does("last.speed = 0.064")]],
        "broken": [[TWO_KINDS, FROZEN]],
        "excused": [[WALL]],
    },
    "orders_end": {
        "kept": [[SENT, raises("arrive", 6)], [SENT, WALL, raises("unreachable", 2)]],
        "broken": [[SENT], [SENT, WALL], [SENT, raises("arrive", 1)], [SENT, raises("unreachable", 2)]],
    },
    "leash_holds: {until: 12}": {
        "kept": [[GUARD, raises("reset", 1, every=6)]],
        "broken": [[GUARD, raises("reset", 1, every=3)]],
        "excused": [[GUARD, raises("reset", 1, every=3), flees("crouch")]],
    },
    "no_teleport: {until: 4}": {
        "kept": [[], [does("last.speed = 2"), WALL, "skip_every: 3"]],
        "broken": [[does("last.body.position.z += 0.4", 1)], [raises("stuck", 1)]],
    },
    "no_fall: {until: 4}": {
        "kept": [[LEDGE.replace("4, 6", "4, 3").replace("2, 7", "2, 4")], [STAIRS, does("last.speed = 0.7")]],
        "broken": [[LEDGE]],
    },
    "little_overlap: {until: 25}": {
        "kept": [[TWO_IN_LINE.replace("[4, 1, 5]", "[18, 1, 5]")]],
        "broken": [[TWO_IN_LINE, GHOSTS], [TWO_IN_LINE, GHOSTS, flees("crouch").replace("[4,", "[7,")]],
    },
    "blocks_players: {until: 4}": {"kept": [[CORRIDOR, WALKS_AT_IT]], "broken": [[CORRIDOR, WALKS_AT_IT, GHOSTS]]},
    "no_hit_through: {until: 4}": {
        "kept": [[SCREEN.replace("COLLIDES", "false")]],
        "broken": [[SCREEN.replace("COLLIDES", "true")], [WALL.replace("[6,", "[9,")]],
    },
}


def trial_of(check, story):
    data = {**CHASE, "expect": [yaml.safe_load(check)]}
    for change in story:
        data |= yaml.safe_load(change) if isinstance(change, str) else change
    return prepare(Scenario.model_validate(data), CONFIG)[0]


def verdict_of(name, outcome):
    if outcome.failures:
        return "broken" if [failure.check for failure in outcome.failures] == [name] else str(outcome)
    return "kept" if name in outcome.judged else "excused"


@pytest.mark.parametrize("name", GUARANTEES)
def test_a_check_tells_kept_from_broken_and_excused(name):
    [(check, stories)] = [item for item in CASES.items() if item[0].startswith(name)]
    cases = [(verdict, story) for verdict, each in stories.items() for story in each]
    outcomes = run_trials(STAND_IN, [trial_of(check, story) for _, story in cases])
    for (verdict, story), outcome in zip(cases, outcomes, strict=True):
        found = verdict_of(name, outcome)
        assert found == verdict or (verdict, found) == ("excused", "kept"), f"{story}: {outcome}"


def test_a_rescue_is_excused_once_a_builder_has_cut_the_monster_off():
    rescue = raises("stuck", 8)["actions"]
    wall = {"time": 3, "fill": {"min": [4, 1, 0], "max": [4, 4, 11]}}
    stories = [
        [{"actions": [*rescue, wall]}],
        [{"actions": [*rescue, {**wall, "fill": {**wall["fill"], "max": [4, 4, 9]}}]}],
    ]
    outcomes = run_trials(STAND_IN, [trial_of("no_teleport: {until: 9}", story) for story in stories])
    assert [outcome.passed for outcome in outcomes] == [True, False]


def test_a_fall_is_excused_when_a_player_shoves_the_monster_off():
    shover = "players: [{at: [0, 7, 5], walk: [[5.6, 7, 5.5]], gait: run}]"
    floor = "passes: {min: [5, 1, 0], max: [20, 1, 11], within: 6}"
    story = [
        LEDGE.replace("[2, 7", "[4, 7"),
        shover,
        does("last.speed = 0; last.body.mass = 0.1"),
        f"expect: [no_fall, {floor}]",
    ]
    [outcome] = run_trials(STAND_IN, [trial_of("no_fall", story)])
    assert outcome.passed, str(outcome)
