# The player hits downwards from a column 4 high. An archer shoots.
editor: both
terrain:
  ground: [41, 41]
  boxes: [{min: [20, 1, 20], max: [20, 4, 20], block: stone}]
monsters: [{kind: archer, at: [17, 1, 20]}]
players: [{at: [20.0, 5, 20], fight: {damage: 5, range: 5}}]
expect:
  - hit: {within: 6}
