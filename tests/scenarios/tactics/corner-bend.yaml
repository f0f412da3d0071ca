# The player lures the monster through an L that is one block wide.
mirrored: true
turned: true
terrain:
  layers:
    - |
      ....4444444
      M..P....444
      ....444.444
      4444444.444
      4444444.444
      4444444.444
      4444444E444
      44444444444
monsters: [{at: M}]
players: [{at: P, walk: [[7.5, 1, 1.5], E], gait: crouch}]
expect:
  - passes: {min: [7, 1, 3], max: [7, 1, 5], within: 6}
  - hit: {after: 4, within: 8}
