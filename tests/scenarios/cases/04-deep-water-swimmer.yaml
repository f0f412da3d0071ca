# From a bank 3 above a pool 8 long and 3 deep, to a shore level with the water.
mirrored: true
turned: true
terrain:
  ground: [19, 7]
  boxes:
    - {min: [0, 1, 0], max: [4, 6, 6]}
    - {min: [5, 1, 0], max: [12, 3, 6], block: water}
    - {min: [13, 1, 0], max: [18, 3, 6]}
players: [{at: [17, 4, 3]}]
monsters: [{kind: swimmer, at: [2, 7, 3]}]
expect:
  - passes: {min: [13, 4, 0], max: [18, 4, 6], within: 15}
  - hit: {within: 15}
  - no_turning_back
