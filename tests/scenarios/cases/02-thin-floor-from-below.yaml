# It could jump as high as the deck, but not through it.
mirrored: true
turned: true
terrain:
  ground: [20, 20]
  boxes:
    - {min: [4, 4, 4], max: [15, 4, 15]}
    - {min: [3, 1, 4], max: [3, 3, 4]}
    - {min: [2, 1, 4], max: [2, 2, 4]}
    - {min: [1, 1, 4], max: [1, 1, 4]}
monsters: [{kind: climber, at: [10, 1, 10]}]
players: [{at: [10, 5, 10]}]
expect:
  - hit: {within: 15}
  - no_hit: {inside: &beneath {min: [4, 1, 4], max: [15, 4, 15]}}
  - no_jump: {inside: *beneath}
