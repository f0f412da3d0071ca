# The big monster fits only the far opening. The way is about 21 blocks, so 9 s leave no time to catch on its sides.
mirrored: true
turned: true
terrain:
  ground: [16, 19]
  boxes:
    - {min: [7, 1, 0], max: [7, 5, 18]}
    - {min: [7, 1, 4], max: [7, 2, 4], block: air}
    - {min: [7, 1, 13], max: [7, 3, 15], block: air}
monsters: [{kind: big, at: [2, 1, 4]}]
players: [{at: [12, 1, 4]}]
expect:
  - passes: {min: [7, 1, 13], max: [7, 1, 15], within: 9}
  - hit: {within: 9}
