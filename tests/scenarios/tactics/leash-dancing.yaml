# The player wounds a boss, draws it past its leash and runs straight back to hit it on its way home.
editor: both
terrain: {ground: [61, 21]}
monsters: [{kind: boss, at: [10, 1, 10]}]
players: [{at: [15, 1, 10], fight: {damage: 40, range: 6, who: boss}}]
actions:
  - {time: 2, teleport: {to: [24, 1, 10]}}
  - {time: 2.8, teleport: {to: [45, 1, 10]}}
  - every: 0.05
    run: |
      const [boss] = Box3Mob.list();
      if (boss.state === "return") world.querySelector("player").position.set(boss.position.x + 3, 2.1, 14);
expect:
  - event: {name: phase, within: 2}
  - becomes_true: {code: "Box3Mob.list().length === 3", within: 2}
  - becomes_true: {code: "Box3Mob.list()[0].state === 'return'", within: 6}
  - stays_true:
      code: "Box3Mob.list().every(({state, hp}, _, all) => state !== 'return' || (hp === 1000 && all.length === 1))"
  - event: {name: reset, within: 10}
  - arrives: {who: boss, at: [10, 1, 10], after: 3.5, within: 10}
  - event: {name: phase, count: 2, within: 14}
  - no_event: {name: die}
