# The player digs the ground from under a monster. After its trapped_time it is back where it spawned.
editor: both
terrain:
  boxes: [{min: [0, 0, 0], max: [30, 2, 30], block: dirt}]
monsters: [{kind: usual, at: [4, 3, 15]}]
players: [{at: [26, 3, 15]}]
actions: [{time: 2, fill: {min: [10, 1, 13], max: [17, 2, 17], block: air}}]
expect:
  - passes: {min: [10, 1, 13], max: [17, 1, 17], within: 4}
  - no_event: {name: stuck, until: 11}
  - event: {name: stuck, reason: trapped, within: 17}
  - hit: {within: 26}
  - survives
