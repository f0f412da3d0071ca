# A player buys towers as the coins come in, is refused one that would close the lane, and beats all four waves.
name: defence
editor: both
script: index.js
terrain:
  boxes:
    - {min: [0, 0, 0], max: [40, 3, 30], block: grass}
    - {min: [1, 1, 1], max: [39, 3, 29], block: air}
    # A wall across the map, with a gap of three blocks. The troll needs two.
    - {min: [1, 1, 20], max: [39, 3, 20]}
    - {min: [8, 1, 20], max: [10, 3, 20], block: air}
entities:
  - {tags: [gate], at: [3, 1, 4]}
  - {name: bend 1, tags: [bend], at: [30, 1, 4]}
  - {name: bend 2, tags: [bend], at: [30, 1, 14]}
  - {name: bend 3, tags: [bend], at: [9, 1, 14]}
  - {tags: [exit], at: [30, 1, 26]}
players:
  - at: [12, 1, 11]
    answers: [🏹 10, 🏹 10, 🏹 10, ❄ 15, 🏹 10, 🏹 10]
actions:
  - {time: 1, right_click: {at: [8.5, 0.9, 19.5]}}
  - {time: 3.5, right_click: {at: [9.5, 0.9, 19.5]}}
  - {time: 6, right_click: {at: [14.5, 0.9, 9.5]}}
  - {time: 36, right_click: {at: [25.5, 0.9, 8.5]}}
  - {time: 55, right_click: {at: [20.5, 0.9, 11.5]}}
  - {time: 70, right_click: {at: [12.5, 0.9, 7.5]}}
expect:
  - stays_true: {code: "Box3Mob.list().filter(({ team, position }) => team === 'players' && position.z > 19).length < 2"}
  - becomes_true: {code: "Box3Mob.list().filter(({ team }) => team === 'players').length === 5", within: 90}
  - hit: {who: archer, count: 50, within: 150}
  - becomes_true: {code: "Box3Mob.list().some(({ entity }) => Box3Mob.effectsOn(entity).includes('slow'))", within: 150}
  - stays_true: {code: "!Box3Mob.list().some(({ kind, entity }) => kind === 'bat' && Box3Mob.effectsOn(entity).length)"}
  - event: {name: wavesDone, within: 180}
  - no_event: {name: wavesLost}
  - no_event: {name: stuck}
