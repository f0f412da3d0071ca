"""Whom a monster hunts, when it gives up, and what the map's code can order it to do."""

from fights import EVERY_TIMING, play


def test_it_takes_the_nearest_living_player_in_range_who_is_no_spectator():
    play(
        """
        const [dead, ghost, close, far, beyond] = [6, 8, 10, 12, 28].map((x) => join(x, 16));
        dead.entity.hp = 0;
        ghost.entity.player.spectator = true;
        const monster = spawn(3, 16), targets = events("target");
        run(10);
        close.entity.hp = 0;
        run(10);
        far.leave();
        run(20);
        const order = [close.entity, null, far.entity, null];
        assert(targets.length === 4 && targets.every(({ target }, index) => target === order[index]));
        assert.equal(monster.state, "idle");
        """,
        {"speed": 0, "follow_range": 20},
    )


def test_it_does_not_flicker_between_two_players():
    play(
        """
        const players = [join(10, 16), join(22, 16)], monster = spawn(16, 16), targets = events("target");
        for (let swap = 0; swap < 20; swap++) {
          players[0].teleport({ x: 10 + (swap % 2 ? 0.8 : -0.8), y: 1, z: 16 });
          run(5);
        }
        assert.equal(targets.length, 1);
        for (let blow = 0; blow < 20; blow++) {
          monster.entity.hurt(1, { attacker: players[blow % 2].entity });
          run(3);
        }
        assert(targets.length <= 2);
        run(50);
        const other = players.find(({ entity }) => entity !== monster.target);
        other.teleport({ x: 16, y: 1, z: 18 });
        assert(until(() => monster.target === other.entity, 20));
        """,
        {"speed": 0},
    )


def test_must_see_needs_a_line_and_remembers_for_a_while():
    play(
        """
        const player = join(22, 16), hide = (block) => fill([16, 1, 0], [16, 5, 31], block);
        hide("stone");
        const monsters = [spawn(10, 14), spawn(10, 18, "turret")];
        const hunters = () => monsters.filter(({ target }) => target === player.entity).length;
        run(30);
        assert.equal(hunters(), 0);
        hide("air");
        assert(until(() => hunters() === 2, 10));
        hide("stone");
        run(20);
        assert.equal(hunters(), 2);
        assert(until(() => hunters() === 0, 35));
        """,
        {"must_see": True, "memory": 2},
        others={"turret": {"must_see": True, "memory": 2, "speed": 0}},
    )


def test_a_hit_provokes_from_any_distance_with_or_without_an_attacker():
    play(
        """
        const player = join(28, 16), hits = hitsOn(player);
        const attacker = player.entity;
        for (const hit of [(m) => m.body.hurt(1, { attacker }), (m) => m.entity.hurt(1), (m) => m.hp--]) {
          const monster = spawn(3, 16), before = hits.length;
          run(15);
          assert.equal(monster.target, null);
          inPass("after", () => hit(monster));
          assert(until(() => hits.length > before, 110), String(hit));
          monster.remove();
          run(2);
        }
        """,
        {"follow_range": 4, "must_see": True, "memory": 1},
    )


def test_it_hunts_what_its_selector_names_and_goes_back_to_it_after_answering_a_player():
    play(
        """
        const base = world.createEntity({ position: [28, 2, 16], fixed: true, tags: ["base"] });
        base.enableDamage = true;
        const player = join(6, 19), hits = hitsOn(player), monster = spawn(4, 16);
        run(8);
        assert(monster.target === base);
        monster.entity.hurt(1, { attacker: player.entity });
        assert(until(() => hits.length > 0, 40));
        assert(until(() => base.hp < 100, 160));
        base.destroy();
        assert(until(() => monster.target === null, 5));
        """,
        {"targets": ".base", "memory": 3},
    )


def test_an_alert_reaches_idle_neighbours_and_no_further():
    play(
        """
        const player = join(2, 16), [sentry, neighbour, far] = [6, 12, 19].map((x) => spawn(x, 16));
        run(12);
        assert(sentry.target === player.entity && neighbour.target === player.entity && far.target === null);
        """,
        {"follow_range": 5, "alert": 8},
    )


def test_it_wanders_near_home_and_stops_for_a_target():
    play(
        """
        const monster = spawn(16, 16), home = feet(monster), cells = new Set();
        until(() => {
          assert(apart(feet(monster), home) <= 6.1);
          cells.add(`${Math.floor(feet(monster).x)} ${Math.floor(feet(monster).z)}`);
        }, 600);
        assert(cells.size > 15);
        const hits = hitsOn(join(26, 16));
        assert(until(() => hits.length > 0, 80));
        """,
        {"wander": 6},
    )


def test_a_leash_reset_runs_to_its_end_whatever_the_player_does():
    play(
        """
        const player = join(12, 16), monster = spawn(4, 16), resets = events("reset");
        assert(until(() => monster.state === "attack"));
        monster.entity.hurt(60, { attacker: player.entity });
        player.teleport({ x: 28, y: 1, z: 16 });
        assert(until(() => monster.state === "return", 60) && feet(monster).x < 16.5);
        player.teleport({ x: 10, y: 1, z: 18 });
        assert(until(() => {
          if (resets.length > 0) return true;
          monster.body.hurt(50, { attacker: player.entity });
          assert(monster.target === null && monster.hp === 100);
        }, 60));
        assert(apart(feet(monster), { x: 4, y: 1, z: 16 }) < 1);
        monster.entity.hurt(10);
        assert(until(() => monster.target === player.entity, 10) && monster.hp === 90);
        """,
        {"leash": 10},
        variants=EVERY_TIMING,
    )


def test_outmatched_it_takes_cover_and_returns_when_the_player_comes_down():
    play(
        """
        fill([16, 1, 16], [16, 5, 16]);
        fill([8, 1, 12], [8, 8, 20]);
        const player = join(16.9, 16.5, 6), hits = hitsOn(player), monster = spawn(19, 16);
        mapCode("world.onClick(({ entity, clicker }) => entity.hurt(5, { attacker: clicker }));");
        run(10);
        const clickFor = (ticks) => until(() => void (engine.tick % 8 === 0 && player.click(monster.entity)), ticks);
        clickFor(80);
        const { hp } = monster;
        clickFor(120);
        assert(hp < 100 && monster.hp === hp, `${hp}, then ${monster.hp}`);
        player.teleport({ x: 20, y: 1, z: 16 });
        assert(until(() => hits.length > 0, 120));
        """,
        variants=EVERY_TIMING,
    )


def test_slow_and_stun_last_as_long_as_they_were_given():
    play(
        """
        const monster = spawn(2, 16);
        join(30, 16);
        const pace = (ticks) => {
          const { x } = feet(monster);
          run(ticks);
          return (feet(monster).x - x) / ticks / 0.064;
        };
        run(5);
        inPass("after", () => monster.slow(0.4, 1));
        run(3);
        near(pace(12), 2, 0.1);
        run(4);
        near(pace(6), 5, 0.1);
        inPass("before", () => { monster.stun(1); monster.stun(0.1); });
        run(3);
        assert.deepEqual([monster.state, pace(12)], ["stunned", 0]);
        run(5);
        near(pace(6), 5, 0.1);
        """,
        variants=EVERY_TIMING,
    )


def test_set_target_holds_at_any_distance_until_it_is_cleared():
    play(
        """
        const close = join(5, 16), far = join(28, 16), monster = spawn(3, 16), hits = hitsOn(far);
        monster.setTarget(far.entity);
        run(10);
        monster.entity.hurt(1, { attacker: close.entity });
        assert(until(() => hits.length > 0, 110));
        far.teleport({ x: 3, y: 1, z: 3 });
        close.teleport({ x: 28, y: 1, z: 18 });
        run(5);
        assert(monster.target === far.entity);
        monster.setTarget(null);
        assert(until(() => monster.target === close.entity, 10));
        """,
        {"follow_range": 8},
    )
