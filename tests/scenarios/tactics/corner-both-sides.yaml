# The player stands behind a column. A group comes round both sides of it.
mirrored: true
turned: true
terrain:
  boxes:
    - {min: [0, 0, 0], max: [24, 0, 24]}
    - {min: [11, 1, 11], max: [13, 5, 13]}
monsters: [{at: [3, 1, 12], count: 6}]
players: [{at: [14, 1, 12]}]
expect:
  - passes: {min: [11, 1, 0], max: [13, 1, 10], count: 1, within: 10}
  - passes: {min: [11, 1, 14], max: [13, 1, 24], count: 1, within: 10}
  - hit: {by: 3, within: 10}
