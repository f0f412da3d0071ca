# A pit two deep lies across the approach. Monsters could drop in but not climb out, so they go round.
editor: both
turned: true
terrain:
  boxes:
    - {min: [0, 0, 0], max: [30, 2, 30], block: dirt}
    - {min: [13, 1, 0], max: [16, 2, 25], block: air}
monsters: [{kind: usual, at: [6, 3, 8], count: 6}]
players: [{at: [22, 3, 8]}]
expect:
  - hit: {by: 3, within: 25}
  - stays_out: {min: [13, 1, 0], max: [16, 1, 25]}
