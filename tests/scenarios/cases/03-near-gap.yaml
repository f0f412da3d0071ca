# A wall with a 1x2 opening nearby and a 3x3 one further off.
mirrored: true
turned: true
terrain:
  ground: [16, 19]
  boxes:
    - {min: [7, 1, 0], max: [7, 5, 18]}
    - {min: [7, 1, 4], max: [7, 2, 4], block: air}
    - {min: [7, 1, 13], max: [7, 3, 15], block: air}
monsters: [{at: [2, 1, 4]}]
players: [{at: [12, 1, 4]}]
expect:
  - passes: {min: [7, 1, 4], max: [7, 1, 4], within: 5}
  - hit: {within: 8}
