# A deck one block thick. The spear's reach would cross it.
mirrored: true
turned: true
terrain:
  ground: [20, 20]
  boxes:
    - {min: [4, 4, 4], max: [15, 4, 15]}
    - {min: [3, 1, 4], max: [3, 3, 4]}
    - {min: [2, 1, 4], max: [2, 2, 4]}
    - {min: [1, 1, 4], max: [1, 1, 4]}
monsters:
  - {kind: usual, at: [10, 5, 10]}
  - {kind: spear, at: [11, 5, 10]}
players: [{at: [10, 1, 10]}]
expect:
  - hit: {by: 2, within: 15}
  - no_hit: {inside: {min: [4, 5, 4], max: [15, 9, 15]}}
  - stays_out: {min: [4, 4, 4], max: [15, 4, 15]}
