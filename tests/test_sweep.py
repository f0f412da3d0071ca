"""A few dozen seeded fights break no guarantee, and the sweep's failures can be replayed."""

import shlex

import pytest
from box3mob import config_from_data, run_tests

from tools.fights.__main__ import main
from tools.fights.arenas import BUILDERS
from tools.fights.draw import draw_fight
from tools.fights.sweep import save, sweep
from tools.fights.twists import TWISTS, has_twists, twisted

SEEDS = range(36)


@pytest.mark.parametrize("part", range(3))
def test_seeded_fights_break_no_guarantee(part):
    failed = [str(result.outcome) for result in sweep(SEEDS[part::3], cores=1) if not result.outcome.passed]
    assert not failed, "\n".join(failed)


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(1108, id="a large crowd gives way on stairs"),
        pytest.param(1144, id="a wide body is pushed out of line beside a drop"),
        pytest.param(1464, id="a wide body is held on the very lip of a step"),
        pytest.param(1498, id="one who stands keeps another from lining up with a door"),
        pytest.param(2217, id="a leash bars the last step to a slot"),
        pytest.param(2983, id="a large kind comes for its turn through those who wait"),
        pytest.param(3567, id="a crowd jumps at a player on a stair"),
        pytest.param(4094, id="a player shuts a wide body into a corner"),
    ],
)
def test_a_hard_fight_breaks_no_guarantee(seed):
    [result] = sweep([seed], cores=1, twists=lambda _seed: False)
    assert result.outcome.passed, str(result.outcome)


def test_the_fights_are_varied():
    fights = [draw_fight(seed).scenario for seed in range(200)]
    totals = [sum(spawn["count"] for spawn in fight["monsters"]) for fight in fights]
    assert (min(totals), max(totals)) == (1, 100)
    assert {len(fight["monsters"]) for fight in fights} == {1, 2, 3, 4}
    assert {len(fight["players"]) for fight in fights} == set(range(1, 9))
    assert {fight.get("skip_every") for fight in fights} == {None, 5}
    assert len({fight["name"].split(", ")[1] for fight in fights}) >= len(BUILDERS)
    players = [player for fight in fights for player in fight["players"]]
    assert {"walk", "circle", "kite", "jump", "build", "fight", "health"} < {key for each in players for key in each}
    assert {"walk", "run"} < {player.get("gait") for player in players}


def test_twists_bring_every_feature_and_leave_the_drawn_fight_alone():
    names = set()
    for seed in filter(has_twists, range(120)):
        fight = draw_fight(seed)
        twist = twisted(fight)
        config_from_data(twist.config)
        assert fight == draw_fight(seed)
        assert twist.scenario["terrain"] == fight.scenario["terrain"]
        names.update(twist.scenario["name"].partition(", with ")[2].split(" and "))
    assert names == set(TWISTS)


def test_a_saved_fight_replays_as_it_was_played_among_others(tmp_path):
    for result in list(sweep(range(5, 11), cores=1))[-3:]:
        [replayed] = run_tests(save(result.fight, tmp_path / str(result.fight.seed))).outcomes
        played = result.outcome
        assert (replayed.seconds, replayed.failures, replayed.judged) == (
            played.seconds,
            played.failures,
            played.judged,
        )


def test_the_command_saves_a_failure_and_says_how_to_replay_it(tmp_path, monkeypatch, capsys):
    """A map whose code moves its monsters about breaks a guarantee on any script."""

    def with_a_teleport(seed, checks):
        fight = draw_fight(seed, checks)
        fight.scenario["actions"] = [{"time": 0.5, "run": "Box3Mob.list()[0].body.position.y += 1"}]
        return fight

    monkeypatch.setattr("tools.fights.sweep.draw_fight", with_a_teleport)
    assert main(["--first", "3", "--count", "1", "--out", str(tmp_path)]) == 1
    title, message, command, *tally = capsys.readouterr().out.splitlines()
    assert ["no_teleport", "1", "1"] in [line.split() for line in tally]
    assert str(run_tests(shlex.split(command, posix=False)[2:]).outcomes[0]) == f"{title}\n{message}"
