# With no way to strike back, it must not stand below until it dies, which would take 10 s.
editor: both
terrain:
  ground: [41, 41]
  boxes: [{min: [20, 1, 20], max: [20, 4, 20], block: stone}]
monsters: [{at: [18, 1, 20]}]
players: [{at: [20.0, 5, 20], fight: {damage: 5, range: 5}}]
expect:
  - becomes_true: {code: "Box3Mob.list()[0].hp < 100", within: 5}
  - survives: {until: 30}
