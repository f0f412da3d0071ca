"""The declared types, the manual and the running script tell of the same API."""

import re
import subprocess
from pathlib import Path

import pytest
from box3mob.generate import render_types
from box3mob.plan import make_plan
from harness import build, drive
from nodejs import node

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "script-api.md").read_text(encoding="utf-8")
CONFIG = "{monsters: {zombie: {mesh: m}, 僵尸王: {mesh: m}}, waves: {night: {at: [5, 1, 5], rounds: [{zombie: 1}]}}}"

USE = """
import Box3Mob = require("./monsters");

const monster = Box3Mob.spawn("僵尸王", { x: 1, y: 2, z: 3 });
if (monster && monster.state === "chase") monster.slow(0.5, monster.inspect().route.length);
Box3Mob.monsterOf(monster?.body)?.summoner?.setTarget(null);
Box3Mob.on("damage", (event) => (event.victim.isPlayer ? event.cancel() : event.damage++)).cancel();
Box3Mob.on("stuck", ({ monster, reason }) => reason === "fell" && monster.goTo(monster.position));
Box3Mob.findPath("zombie", { x: 1, y: 2, z: 3 }, { x: 4, y: 2, z: 3 }, { exact: true })?.cells[0].x;
if (Box3Mob.stats().ready && !Box3Mob.waves().running) Box3Mob.waves("night").start();

// @ts-expect-error
Box3Mob.spawn("zombi", { x: 1, y: 2, z: 3 });
// @ts-expect-error
Box3Mob.spawn("zombie", { x: 1, y: 2, z: 3 }).remove();
// @ts-expect-error
Box3Mob.on("die", ({ damage }) => damage);
// @ts-expect-error
Box3Mob.list()[0].state === "running";
// @ts-expect-error
Box3Mob.waves("day");
"""


def declared_types():
    return render_types(make_plan(build(CONFIG)[0]))


def members_of(interface):
    body = re.search(rf"(?ms)^  interface {interface} {{\n(.*?)^  }}", declared_types())[1]
    return set(re.findall(r"(?m)^    (?:readonly )?(\w+)", body))


def test_typescript_takes_right_uses_and_refuses_wrong_ones(tmp_path):
    compiler = ROOT / "node_modules" / "typescript" / "bin" / "tsc"
    if not compiler.exists():
        pytest.skip("tsc is not installed: run `npm install`")
    (tmp_path / "monsters.d.ts").write_text(declared_types(), encoding="utf-8")
    (tmp_path / "use.ts").write_text(USE, encoding="utf-8")
    arguments = [str(compiler), "--strict", "--noEmit", "--lib", "es5", "--module", "commonjs", "use.ts"]
    result = node.run(arguments, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8")
    assert result.returncode == 0, result.stdout


def test_the_types_and_the_manual_name_exactly_what_the_script_has():
    found = drive(
        CONFIG,
        None,
        """
        const monster = Box3Mob.spawn("zombie", { x: 5, y: 1, z: 5 });
        const inherited = Object.getOwnPropertyNames(Object.getPrototypeOf(monster)).slice(1);
        let Events;
        try {
          Box3Mob.on("?");
        } catch ({ message }) {
          Events = message.split("one of: ")[1].split(", ");
        }
        const [api, Stats, Waves] = [Box3Mob, Box3Mob.stats(), Box3Mob.waves()].map(Object.keys);
        return { api, Stats, Waves, Events, Monster: [...Object.keys(monster), ...inherited] };
        """,
    )
    assert set(found["api"]) == set(re.findall(r"(?m)^  function (\w+)", declared_types()))
    for interface in ("Monster", "Events", "Stats", "Waves"):
        assert set(found[interface]) == members_of(interface)

    script = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "templates" / "runtime").rglob("*.mjs"))
    states = set(re.findall(r'(?:setState\(agent, |retire\(agent, |\bstate: )"(\w+)"', script)) | {"stunned"}
    assert states == set(re.findall(r'"(\w+)"', re.search(r"(?s)type State =.*?;", declared_types())[0]))
    documented = {name for row in re.findall(r"(?m)^\| (`.*?) \|", PAGE) for name in re.findall(r"`(\w+)", row)}
    assert documented == {*found["api"], *found["Monster"], *found["Events"], *found["Stats"], *states}


@pytest.mark.parametrize("editor", ["arena", "old"])
def test_the_examples_of_the_manual_make_a_small_game(editor):
    drive(
        re.search(r"(?ms)^```yaml\n(.*?)^```", PAGE)[1],
        None,
        """
        engine.load(input);
        const [zombie] = Box3Mob.list(), player = engine.addPlayer({ position: { x: 24, y: 1, z: 16 } });
        assert(until(() => zombie.state === "walk") && until(() => player.entity.hp < 100));
        zombie.entity.hurt(50, { damageType: "fire" });
        assert.deepEqual([player.entity.hp, zombie.hp], [95, 100]);
        for (let click = 0; click < 4; click++) {
          player.click(zombie.entity);
          run(4);
        }
        assert.deepEqual([engine.effects.map(({ name }) => name), engine.console], [["You have 10 coins"], []]);
        """,
        editor=editor,
        input="\n".join(re.findall(r"(?ms)^```js\n(.*?)^```", PAGE)),
    )
