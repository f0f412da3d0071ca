# The player is a step up, diagonally, behind the seam where two columns touch.
mirrored: true
turned: true
terrain:
  ground: [12, 12]
  boxes:
    - {min: [6, 1, 5], max: [6, 3, 5]}
    - {min: [5, 1, 6], max: [5, 3, 6]}
    - {min: [6, 1, 6], max: [6, 1, 6]}
monsters: [{at: [5, 1, 5]}]
players: [{at: [6, 2, 6]}]
expect:
  - hit: {within: 8}
  - no_hit: {inside: &start {min: [5, 1, 5], max: [5, 3, 5]}}
  - no_jump: {inside: *start}
