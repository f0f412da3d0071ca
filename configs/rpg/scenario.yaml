# A player hunts boars, buys a dog with their coins, and goes with it through the wolves to the shaman.
name: rpg
editor: both
script: index.js
terrain:
  boxes:
    - {min: [0, 0, 0], max: [90, 3, 40], block: grass}
    - {min: [1, 1, 1], max: [89, 3, 39], block: air}
    # Rocks, and the shaman's mound.
    - {min: [38, 1, 8], max: [40, 3, 12]}
    - {min: [46, 1, 27], max: [47, 2, 31]}
    - {min: [74, 1, 14], max: [86, 1, 26], block: dirt}
entities:
  - {name: shop, tags: [shop], at: [5, 1, 20], size: [1, 2, 1], collides: true}
  - {tags: [meadow], at: [14, 1, 32]}
  - {tags: [thicket], at: [24, 1, 8]}
  - {tags: [den], at: [54, 1, 20]}
  - {tags: [altar], at: [80, 2, 20]}
players:
  - at: [8, 1, 20]
    health: 400
    fight: {damage: 0, every: 0.4, stands: true}    # the config's attack does the damage
    walk: [[14, 1, 29], [22, 1, 11]]
    answers: [✔]
actions:
  - when: "world.querySelector('player').coins >= 5"
    walk: {to: [[8, 1, 20]]}
    interact: {target: shop}
  - when: "Box3Mob.list().some(({ owner }) => owner)"
    walk: {to: [[50, 1, 20], [80, 2, 20]]}
  - time: 1           # once the shaman is dead, look for its crown
    when: "!Box3Mob.list().some(({ kind }) => kind === 'shaman')"
    walk: {to: [[80, 2, 20], [72, 1, 20], [72, 1, 22], [80, 2, 22], [80, 2, 18], [72, 1, 18]]}
expect:
  - becomes_true: {code: "Box3Mob.list().some(({ kind, state }) => kind === 'sheep' && state === 'retreat')"}
  - pickup: {item: coin, count: 5, within: 60}
  - hit: {who: boar, within: 60}
  - event: {name: spawn, who: dog, within: 90}
  - hit: {who: dog, within: 120}
  - hit: {who: wolf, type: poison, within: 120}
  - event: {name: skill, skill: volley, within: 120}
  - event: {name: skill, skill: frost, within: 120}
  - summons: {who: shaman, count: 2, within: 120}
  - event: {name: heal, within: 120}
  - pickup: {item: crown, within: 120}
  - no_hit: {who: dog, target: player1}
  - no_hit: {who: sheep}
  - no_event: {name: stuck}
