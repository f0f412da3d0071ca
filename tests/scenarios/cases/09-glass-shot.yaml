# The player is in sight and in range behind glass, so the monster has to go round.
editor: both
terrain:
  ground: [15, 31]
  boxes: [{min: [7, 1, 7], max: [7, 3, 23], block: glass}]
monsters: [{kind: archer, at: [6, 1, 15]}]
players: [{at: [8, 1, 15]}]
expect:
  - no_hit: {inside: {min: [0, 1, 7], max: [6, 4, 23]}}
  - hit: {within: 12}
