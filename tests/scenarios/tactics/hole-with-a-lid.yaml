# The player hides in a shaft in solid stone, under two blocks of dirt.
editor: both
terrain:
  boxes:
    - {min: [0, 0, 0], max: [30, 5, 30]}
    - {min: [20, 1, 15], max: [20, 3, 15], block: air}
    - {min: [20, 4, 15], max: [20, 5, 15], block: dirt}
monsters: [{kind: digger, at: [10, 6, 12], count: 3}]
players: [{at: [20, 1, 15]}]
expect:
  - hit: {within: 12}
  - no_event: {name: break, more_than: 2}
