# Four players defend the base from its mound, each building one side of a wall, until the last wave is over.
name: survival
editor: both
script: index.js
terrain:
  boxes:
    - {min: [0, 0, 0], max: [62, 0, 62], block: grass}
    - {min: [27, 1, 27], max: [35, 1, 35]}                      # the mound
    - {min: [14, 1, 22], max: [15, 4, 36], block: rock}
    - {min: [44, 1, 28], max: [46, 3, 42], block: rock}
    - {min: [24, 1, 12], max: [38, 1, 17], block: dirt}
    - {min: [27, 2, 13], max: [35, 2, 16], block: dirt}
    - {min: [26, 1, 46], max: [36, 1, 50], block: water}
entities:
  - {name: base, tags: [base], at: [31, 2, 31], size: [3, 3, 3], collides: true}
  - {tags: [gate], at: [4, 1, 31]}
  - {tags: [gate], at: [58, 1, 31]}
  - {tags: [gate], at: [31, 1, 4]}
  - {tags: [gate], at: [31, 1, 58]}
players:
  - at: [28, 2, 31]
    health: 200
    fight: &clicks {damage: 0, every: 0.4, range: 10}    # the config's attack does the damage
    build: {every: 1, boxes: [{min: [26, 1, 26], max: [26, 2, 36], block: plank_01}]}
  - at: [34, 2, 31]
    health: 200
    fight: *clicks
    build: {every: 1, boxes: [{min: [36, 1, 26], max: [36, 2, 36], block: plank_01}]}
  - at: [31, 2, 28]
    health: 200
    fight: *clicks
    build: {every: 1, boxes: [{min: [27, 1, 26], max: [35, 2, 26], block: plank_01}]}
  - at: [31, 2, 34]
    health: 200
    fight: *clicks
    build: {every: 1, boxes: [{min: [27, 1, 36], max: [35, 2, 36], block: plank_01}]}
expect:
  - event: {name: wavesDone, within: 180}
  - becomes_true: {code: "Box3Mob.stats().monsters === 60", within: 180}
  - event: {name: die, count: 100, within: 180}
  - event: {name: break, count: 10, within: 180}
  - hit: {target: base, within: 180}
  - becomes_true:     # 80 to begin with, and 188 for all the kills
      code: "world.querySelectorAll('player').reduce((sum, { coins }) => sum + coins, 0) === 268"
      within: 180
  - stays_true: {code: "Box3Mob.stats().monsters <= 60"}
  - no_event: {name: wavesLost}
  - no_event: {name: stuck}
  - no_console
