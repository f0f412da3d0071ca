# A player creeps in behind the stalker's back, makes a noise and is caught, hides, and gets out with both keys.
name: horror
editor: both
script: index.js
terrain:
  layers:
    - |
      44444444444444444444444444444444444
      4.........4.........4.............4
      4.........4.........4.............4
      4.........4.........4.............4
      4....A....D....L....E....B........4
      4.........4.........4.............4
      4.........4.........4.............4
      44444444444444F44444444444444444444
      4.................................4
      4..P..............................4
      4.................................4
      444444444444444444444444444444...44
      4.................................4
      4.................................4
      4.................................4
      44444444444444444444...444444444444
      4.................................4
      4.................................4
      4.................................4
      44444444444444444..4444444444444444
      4....4...............H............4
      4....4............................4
      4.................................4
      4.O..X..N.....M...C...............4
      4.................................4
      44444444444444444444444444444444444
entities:
  - {tags: [lair], at: L}
  - {tags: [haunt], name: haunt 1, at: B}
  - {tags: [haunt], name: haunt 2, at: A}
  - {tags: [door], at: D, size: [1, 4, 1], collides: true}
  - {tags: [door], at: E, size: [1, 4, 1], collides: true}
  - {tags: [door], at: F, size: [1, 4, 1], collides: true}
  - {tags: [exit], at: X, size: [1, 4, 3], collides: true}
  - {tags: [nest], at: M}
  - {tags: [nest], at: N}
players:
  - at: P
    health: 100
    gait: crouch
    fight: {damage: 0, who: rat, range: 3}    # the config's attack does the damage
    walk: [[20, 1, 9]]
actions:
  - {time: 8, walk: {to: [[26, 1, 9], [19, 1, 9]], gait: run}}
  - when: "world.querySelector('player').hp < 100"
    walk: {to: [[31, 1, 9], [31, 1, 13], [21, 1, 13], [21, 1, 17]]}
  - when: "world.querySelector('player').position.z > 16"
    walk: {to: [[18, 1, 18], [18, 1, 20], H], gait: crouch}
  - when: "world.querySelector('player').position.z > 20 && !Box3Mob.list()[0].target"
    walk: {to: [C, O]}
expect:
  - no_event: {name: target, until: 8}
  - event: {name: open, count: 2, within: 8}
  - hit: {who: stalker, after: 8, within: 30}
  - slowed: {factor: 0, within: 30}
  - restored: {within: 30}
  - becomes_true: {code: "Box3Mob.list()[0].state === 'search'", after: 12, within: 40}
  - pickup: {item: key, count: 2, within: 90}
  - becomes_true:     # out through the front door
      code: "world.querySelector('player').position.x < 4 && world.querySelector('player').position.z > 20"
      within: 90
  - no_event: {name: attack, more_than: 1}
  - no_event: {name: stuck}
  - no_console
