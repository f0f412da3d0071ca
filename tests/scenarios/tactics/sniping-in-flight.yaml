# It cannot answer a flying sniper, who would kill it in 20 s. With a leash, it resets.
editor: both
terrain: {ground: [41, 41]}
monsters: [{kind: guard, at: [20, 1, 20]}]
players: [{at: [24, 12, 20], fly: [[24, 12, 20]], fight: {weapon: shot, damage: 5, range: 50, every: 1}}]
expect:
  - event: {name: reset, within: 20}
  - heals: {within: 25}
  - survives: {until: 30}
