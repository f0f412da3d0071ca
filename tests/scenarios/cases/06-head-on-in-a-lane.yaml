# Alone, each would need 2.5 s. The lane is 2 wide.
mirrored: true
turned: true
terrain:
  ground: [15, 7]
  boxes:
    - {min: [0, 1, 0], max: [14, 4, 2]}
    - {min: [0, 1, 5], max: [14, 4, 6]}
monsters:
  - {name: east, at: [2, 1, 3], go_to: [12, 1, 3]}
  - {name: west, at: [12, 1, 3], go_to: [2, 1, 3]}
expect:
  - arrives: {who: east, at: [12, 1, 3], within: 5}
  - arrives: {who: west, at: [2, 1, 3], within: 5}
