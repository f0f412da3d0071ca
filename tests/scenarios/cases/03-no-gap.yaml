# With the far opening filled, the big monster says that there is no route.
mirrored: true
turned: true
terrain:
  ground: [16, 19]
  boxes:
    - {min: [7, 1, 0], max: [7, 5, 18]}
    - {min: [7, 1, 4], max: [7, 2, 4], block: air}
monsters: [{kind: big, at: [2, 1, 4], go_to: [12, 1, 4]}]
expect:
  - event: {name: unreachable, within: 8}
  - no_event: {name: arrive}
  - stays_in: {min: [0, 1, 0], max: [6, 1, 18]}
