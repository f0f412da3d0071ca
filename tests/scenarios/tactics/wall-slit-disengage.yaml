# The slit is in stone. A digger cannot get in, and does not stand there to be shot.
editor: both
terrain:
  ground: [41, 41]
  boxes:
    - {min: [17, 1, 18], max: [21, 4, 22]}
    - {min: [18, 1, 19], max: [20, 3, 21], block: air}
    - {min: [17, 2, 20], max: [17, 2, 20], block: air}
monsters: [{kind: digger, at: [8, 1, 20]}]
players: [{at: [19, 1, 20], fight: {weapon: shot, damage: 10, range: 20}}]
expect:
  - event: {name: hurt, within: 4}
  - survives: {until: 30}
  - blocks_stay: {min: [0, 0, 0], max: [40, 4, 40]}
