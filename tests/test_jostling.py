"""Players shove, land on, jump away from and run from monsters."""

import pytest
from fights import STILL, play

SKIPS = [{"editor": "arena"}, {"lateWrites": 5}]
RAT = {"hitbox": [0.5, 0.5, 0.5], "follow_range": 1, "melee": False}


@pytest.mark.parametrize("behind", ["fill([20, 1, 0], [21, 3, 31])", 'fill([20, 0, 0], [24, 0, 31], "air")'])
def test_a_running_player_shoves_it_neither_into_a_wall_nor_over_an_edge(behind):
    play(
        behind
        + """;
        const stuck = events("stuck");
        for (let start = 0; start < 8; start++) {
          const rat = spawn(19.5, 3.5 + 3 * start), player = join(12 + start / 10, 3.5 + 3 * start);
          run(10);
          player.move(1, 0, "run");
          for (let tick = 0; tick < 25; tick++) {
            run(1);
            assert(feet(rat).x < 19.85 && feet(rat).y > 0.99, `it is at ${JSON.stringify(feet(rat))}`);
          }
          assert(player.feet().x > 18.5 && stuck.length === 0);
        }
        """,
        RAT,
        variants=SKIPS,
    )


def test_in_the_open_a_player_still_shoves_it():
    play(
        """
        const rat = spawn(10.5, 10.5), player = join(8.5, 10.5);
        run(10);
        player.move(1, 0, "walk");
        run(15);
        assert(feet(rat).x > 12);
        """,
        RAT,
    )


def test_a_player_who_lands_on_a_small_one_stands_on_it():
    play(
        """
        const rat = spawn(10.5, 10.5);
        run(10);
        const player = join(10.5, 10.5, 7);
        for (let tick = 0; tick < 20; tick++) {
          run(1);
          assert(player.feet().y > 1.35, `the player has sunk to ${player.feet().y}`);
        }
        """,
        RAT,
    )


def test_one_that_slips_past_a_player_is_solid_to_the_others():
    play(
        """
        fill([8, 1, 9], [24, 4, 9]);
        fill([8, 1, 11], [24, 4, 11]);
        fill([8, 1, 0], [8, 4, 9]);
        fill([8, 1, 11], [8, 4, 31]);
        const monster = spawn(10.5, 10.5), stander = join(14.5, 10.5), walker = join(22.5, 10.5);
        monster.goTo({ x: 28.5, y: 1, z: 10.5 });
        walker.entity.position.x = 16.2;
        assert(until(() => feet(monster).x > 14.2, 100));
        walker.move(-1, 0, "walk");
        for (let tick = 0; tick < 12; tick++) {
          run(1);
          assert(walker.feet().x - feet(monster).x > 0.6);
        }
        walker.leave();
        assert(until(() => feet(monster).x > 28, 200));
        assert.equal(stander.entity.tags().length, 0);
        """,
        {"speed": 2},
    )


@pytest.mark.parametrize("ticks_per_radian", [12, 20, 40])
def test_each_of_three_behind_a_player_who_walks_in_circles_keeps_hitting(ticks_per_radian):
    play(
        """
        const player = join(16, 11), hits = hitsOn(player), monsters = [8, 9, 10].map((x) => spawn(x, 11));
        for (let tick = 0; tick < 400; tick++) {
          player.move(Math.cos(tick / input.turn), Math.sin(tick / input.turn), "crouch");
          run(1);
        }
        const counts = monsters.map(({ entity }) => hits.filter(({ attacker, at }) => attacker === entity && at > 100));
        for (const { length } of counts) assert(length >= 0.7 * 300 * 0.064, `only ${length} hits`);
        """,
        {"speed": 3.6, "melee": {"cooldown": 1}},
        input={"turn": ticks_per_radian},
    )


def test_a_blow_waits_for_a_player_who_jumps_away_and_back():
    play(
        """
        const monster = spawn(10.5, 10.5), player = join(11.8, 10.5), hits = hitsOn(player);
        assert(until(() => monster.state === "attack", 40));
        player.jump();
        run(4);
        for (const x of [13.5, 11.8]) {
          player.entity.position.x = x;
          run(6);
        }
        assert(until(() => hits.length > 0, 25));
        """,
        {**STILL, "melee": {"windup": 0.5, "cooldown": 10}},
    )
