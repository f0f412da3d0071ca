# The player shoots through a slit from a hut with no room for anybody else. A digger breaks in.
editor: both
terrain:
  ground: [31, 31]
  boxes:
    - {min: [18, 1, 14], max: [20, 4, 16], block: dirt}
    - {min: [19, 1, 15], max: [19, 3, 15], block: air}
    - {min: [18, 2, 15], max: [18, 2, 15], block: air}
monsters: [{kind: digger, at: [4, 1, 15]}]
players: [{at: [19, 1, 15], fight: {weapon: shot, damage: 2, range: 20}}]
expect:
  - event: {name: hurt, within: 4}
  - hit: {within: 8}
  - blocks_stay: {min: [0, 0, 0], max: [30, 0, 30]}
