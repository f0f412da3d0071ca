// What scripts can do to a player, and read of one.
import assert from "node:assert/strict";
import test from "node:test";
import { stage } from "./stage.mjs";

function withPlayer(options) {
  const engine = stage(options);
  const puppet = engine.addPlayer({ position: { x: 2, y: 4, z: 5 } });
  engine.run(2);
  return { engine, puppet, player: puppet.entity.player };
}

test("a dialog's response comes a pass late, and cancelling gives null", () => {
  const { engine, puppet } = withPlayer();
  engine.load(`const { player } = world.querySelector("player");
    const ask = (type) => { const asked = player.dialog({ type, content: "?", options: ["a", "b"] });
      asked.then((response) => console.log(JSON.stringify(response))); return asked; };
    ask("select"); ask("input").cancel(); ask("input"); ask("text");`);
  puppet.dialogs.answer(1);
  puppet.dialogs.answer("typed");
  puppet.entity.player.cancelDialogs();
  assert.deepEqual(engine.console, []);
  engine.run(1);
  const heard = engine.console.map(({ text }) => JSON.parse(text));
  assert.deepEqual(heard, [null, { index: 1, value: "b" }, "typed", null]);
  assert.deepEqual([engine.faults, engine.warnings], [[], []]);
});

test("a player's settings slow, hold and disarm them", () => {
  const { engine, puppet, player } = withPlayer();
  const pace = () => {
    engine.run(5);
    return engine.velocityOf(puppet.entity)[0];
  };
  puppet.move(1, 0);
  const usual = pace();
  Object.assign(player, { walkSpeed: 0.11, walkAcceleration: 0.095 });
  assert.ok(Math.abs(pace() - usual / 2) < 0.01);
  Object.assign(player, { disableInputDirection: "both", enableJump: false, enableAction0: false });
  puppet.jump();
  engine.run(20);
  assert.deepEqual([pace(), puppet.feet().y, puppet.click({ x: 0, y: 0, z: 0 })], [0, 4, null]);
  assert.ok(puppet.click({ x: 0, y: 0, z: 0 }, "action1").hit);
});

test("a crouch shows in the button at rest, and in walkState on the move", () => {
  const { puppet, player } = withPlayer();
  puppet.move(0, 0, "crouch");
  assert.deepEqual([player.crouchButton, player.walkState], [true, ""]);
  puppet.move(1, 0, "crouch");
  assert.deepEqual([player.crouchButton, player.walkState], [true, "crouch"]);
});

test("only Arena's entities have a name tag, and a door that stops colliding lets a player through", () => {
  for (const editor of ["arena", "old"]) {
    const { engine, puppet } = withPlayer({ editor });
    const door = engine.proxy(5, 5, { fixed: true, bounds: [0.1, 2, 2] });
    assert.equal("showEntityName" in door, editor === "arena");
    puppet.move(1, 0);
    engine.run(20);
    assert.ok(puppet.feet().x < 5);
    door.collides = false;
    engine.run(10);
    assert.ok(puppet.feet().x > 6);
  }
});
