# The player is sealed in stone, planks and, on the far side, dirt. Only the dirt is broken.
editor: both
turned: true
terrain:
  ground: [31, 31]
  boxes:
    - {min: [17, 1, 13], max: [21, 4, 17]}
    - {min: [17, 1, 14], max: [17, 3, 16], block: plank_01}
    - {min: [21, 1, 14], max: [21, 3, 16], block: dirt}
    - {min: [18, 1, 14], max: [20, 3, 16], block: air}
monsters: [{kind: slow_digger, at: [8, 1, 15]}]
players: [{at: [19, 1, 15]}]
expect:
  - hit: {within: 16}
  - blocks_stay: {min: [0, 0, 0], max: [20, 4, 30]}
  - no_event: {name: break, more_than: 2}
