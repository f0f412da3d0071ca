// A stand-in for the generated script: monsters that run straight at their goal and strike through anything.
// Tests of the scenario runner use it, because it is simple enough to know what it will do.

const monsters = [];
const handlers = [];
const emit = (name, event) => handlers.filter((entry) => entry.name === name).map((entry) => entry.handler(event));

function spawn(kind, { x, y, z }) {
  if (world.entityQuota() < 2) return null;
  const body = world.createEntity({ bounds: [0.4, 0.9, 0.4], position: { x, y: y + 0.9, z } });
  const entity = world.createEntity({ position: body.position, collides: false, gravity: false });
  entity.bounds = [0.4, 0.9, 0.4];
  entity.enableDamage = true;
  body.hurt = entity.hurt;
  const monster = { kind, body, entity, state: "chase", speed: 0.25, goal: null };
  monster.goTo = (goal) => Object.assign(monster, { goal });
  monster.remove = () => {
    monsters.splice(monsters.indexOf(monster), 1);
    body.destroy();
    entity.destroy();
  };
  monsters.push(monster);
  return monster;
}

function act(monster) {
  const { body, entity } = monster;
  const target = world.querySelector("player,.base");
  const { x, z } = monster.goal ?? target?.position ?? body.position;
  const [dx, dz] = [x - body.position.x, z - body.position.z];
  const distance = Math.hypot(dx, dz);
  const speed = Math.min(monster.speed, Math.max(0, distance - (monster.goal ? 0 : 1.5))) / (distance || 1);
  body.velocity.set(dx * speed, body.velocity.y, dz * speed);
  entity.position.copy(body.position);
  const yaw = Math.atan2(dz, dx);
  entity.meshOrientation.set(0, -Math.sin(yaw / 2), 0, Math.cos(yaw / 2));
  if (target && target.position.distance(body.position) < 2.1 && world.currentTick % 4 === 0) {
    target.hurt(1, { attacker: entity, damageType: "melee" });
  }
}

world.onTick(() => {
  for (const monster of [...monsters]) {
    if (monster.entity.hp > 0) act(monster);
    else {
      monster.remove();
      emit("die", { monster, reason: "hurt" });
    }
  }
});

module.exports = {
  spawn,
  emit,
  list: () => [...monsters],
  on: (name, handler) => handlers.push({ name, handler }),
  stats: () => ({ workLastTick: monsters.length, budget: 1 }),
};
