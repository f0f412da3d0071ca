# Ten monsters from one side, with spread 180, close the ring and then stand still.
editor: both
turned: true
monsters: [{kind: surrounder, at: [5, 1, 15], count: 10}]
players: [{at: [18, 1, 15]}]
expect:
  - ring: {gap: 60, distance: 1, within: 12}
  - not_pushed
  - apart: {after: 1, until: 16}
  - stands_still: {after: 12, until: 16}
