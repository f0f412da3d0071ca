# The same pit. A digger makes itself a step and a jumper jumps out, so neither needs to be moved.
editor: both
terrain:
  boxes: [{min: [0, 0, 0], max: [30, 2, 30], block: dirt}]
monsters: [{kind: digger, at: [4, 3, 14]}, {kind: jumper, at: [4, 3, 16]}]
players: [{at: [26, 3, 15]}]
actions: [{time: 2, fill: {min: [10, 1, 13], max: [17, 2, 17], block: air}}]
expect:
  - passes: {min: [10, 1, 13], max: [17, 1, 17], within: 4}
  - hit: {by: 2, within: 10}
  - no_event: {name: stuck}
