# Thirty monsters and one 1x2 door.
editor: both
mirrored: true
terrain:
  ground: [31, 21]
  boxes:
    - {min: [12, 1, 0], max: [12, 4, 20]}
    - {min: [12, 1, 10], max: [12, 2, 10], block: air}
monsters: [{at: [6, 1, 10], count: 30}]
players: [{at: [24, 1, 10]}]
expect:
  - passes: {min: [13, 1, 0], max: [30, 1, 20], within: 30}
