# The player hits downwards from a column of dirt. A digger brings it down.
editor: both
terrain:
  ground: [41, 41]
  boxes: [{min: [20, 1, 20], max: [20, 4, 20], block: dirt}]
monsters: [{kind: digger, at: [14, 1, 20]}]
players: [{at: [20.0, 5, 20], fight: {damage: 1, range: 5}}]
expect:
  - hit: {within: 20}
  - blocks_stay: {min: [10, 0, 10], max: [30, 0, 30]}
