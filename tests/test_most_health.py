"""Box3's health wraps round at 8,388,608, and the entity dies. A monster's stops short of that."""

from fights import BOTH_EDITORS, STILL, play


def test_growth_stops_at_the_most_health():
    play(
        """
        const died = events("die"), healths = [];
        join(25, 25);
        for (let wave = 1; wave <= 3; wave++) {
          assert(until(() => Box3Mob.list().length === 1));
          const [monster] = Box3Mob.list();
          run(4);
          healths.push([monster.hp, monster.entity.maxHp]);
          monster.remove();
        }
        assert.deepEqual([healths, died.length], [[[1e6, 1e6], [8e6, 8e6], [8e6, 8e6]], 0]);
        """,
        {**STILL, "health": 1e6},
        config={
            "waves": {
                "w": {"at": [5, 1, 5], "rounds": [{"m": 1}], "endless": True, "pause": 0, "growth": {"health": 1000}}
            }
        },
    )


def test_any_call_or_write_stops_at_the_most_health_and_any_overkill_kills():
    play(
        """
        const deaths = record(world.onDie), atLoad = spawn(20, 20), atBirth = spawn(20, 10);
        world.onEntityCreate(({ entity }) => { if (entity === atBirth.entity) entity.hp = 99999999; });
        atLoad.entity.hp = Infinity;
        run(4);
        assert.deepEqual([atLoad.hp, atBirth.hp], [8e6, 8e6]);
        const healthAfter = (order, write) => {
          const monster = spawn(10, 10);
          run(3);
          inPass(order, () => write(monster));
          run(4);
          const { hp } = monster;
          monster.remove();
          return hp;
        };
        for (const order of ["before", "after"]) for (const half of [(m) => m, (m) => m.entity, (m) => m.body]) {
          for (const hp of [8388608, 1e7, 2e7, 1e8, 1e9]) {
            assert.equal(healthAfter(order, (monster) => { half(monster).hp = hp; }), 8e6, `${half} ${hp}`);
          }
          for (const damage of [999999, 9999999, 99999999, ...(order === "after" ? [5e6, 8e6] : [])]) {
            assert.equal(healthAfter(order, (monster) => { half(monster).hp -= damage; }), 0, `${half} ${damage}`);
            assert.equal(deaths.splice(0).length, 1);
          }
          const heal = ({ entity, body }) => { entity.maxHp = 1e9; body.hurt(-1e9); };
          assert.equal(healthAfter(order, heal), 8e6);
          assert.equal(healthAfter(order, ({ body }) => { body.hp -= undefined; }), 100);
        }
        """,
        variants=[*BOTH_EDITORS, {"lateWrites": 3}],
    )


def test_negative_health_written_with_its_most_is_a_kill():
    play("""
        const monster = spawn(10, 10);
        run(3);
        inPass("before", () => { monster.entity.hp = monster.entity.maxHp = -1; });
        run(3);
        assert.equal(monster.hp, 0);
    """)


def test_health_from_a_timer_at_any_moment_of_a_pass_stops_at_the_most():
    play("""
        const delays = Array.from({ length: 27 }, (_, step) => 5 * step).concat(63.9, 64, 64.1, 127.9, 128);
        const monsters = delays.map((_, index) => spawn(2 + 2 * (index % 12), 4 + 3 * Math.floor(index / 12)));
        run(3);
        inPass("after", () => mapCode(`
          Box3Mob.list().forEach(({ entity }, index) => {
            setTimeout(() => { entity.hp = index % 2 ? 1e8 : Infinity; }, ${JSON.stringify(delays)}[index]);
          });
        `));
        run(6);
        assert.deepEqual(monsters.map(({ hp }) => hp), delays.map(() => 8e6));
    """)


def test_health_that_the_engine_has_wrapped_round_is_restored():
    play("""
        for (const fields of [{ hp: 1e7 }, { hp: 1e8, maxHp: 1e8 }]) {
          const monster = spawn(10, 10);
          run(3);
          Object.assign(monster.entity, fields);
          run(3);
          assert.equal(monster.hp, 8e6, String(fields.hp));
          monster.remove();
        }
    """)
