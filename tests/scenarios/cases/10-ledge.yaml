# A terrace 6 high, whose only stairs are 20 blocks behind the monsters. The player paces below.
mirrored: true
turned: true
terrain:
  ground: [36, 14]
  boxes:
    - {min: [7, 1, 0], max: [29, 6, 9]}
    - {min: [6, 1, 4], max: [6, 5, 6]}
    - {min: [5, 1, 4], max: [5, 4, 6]}
    - {min: [4, 1, 4], max: [4, 3, 6]}
    - {min: [3, 1, 4], max: [3, 2, 6]}
    - {min: [2, 1, 4], max: [2, 1, 6]}
monsters: [{at: [27, 7, 5], count: 5}]
players: [{at: [32, 1, 2], walk: [[32, 1, 8], [32, 1, 2]], loop: true}]
expect:
  - passes: {min: [28, 1, 0], max: [35, 1, 13], within: 25}
  - hit: {within: 25}
