# The player circles a column, faster than the monsters can follow.
mirrored: true
terrain:
  boxes:
    - {min: [0, 0, 0], max: [24, 0, 24]}
    - {min: [11, 1, 11], max: [13, 5, 13]}
monsters: [{at: [3, 1, 12], count: 4}]
players: [{at: [15, 1, 12], circle: {around: [12, 1, 12], radius: 3}}]
expect:
  - hit: {within: 15}
