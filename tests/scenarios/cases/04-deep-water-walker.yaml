# A monster that cannot swim stays on the bank.
mirrored: true
turned: true
terrain:
  ground: [19, 7]
  boxes:
    - {min: [0, 1, 0], max: [4, 6, 6]}
    - {min: [5, 1, 0], max: [12, 3, 6], block: water}
    - {min: [13, 1, 0], max: [18, 3, 6]}
players: [{at: [17, 4, 3]}]
monsters: [{at: [2, 7, 3]}]
expect:
  - stays_in: {min: [0, 7, 0], max: [5, 8, 6], until: 15}
