# Both wind up for 2 s from the start. A wall comes up in front of one of them, 1.5 s in.
editor: both
monsters:
  - {name: blocked, kind: slow_spear, at: [6, 1, 5]}
  - {name: unblocked, kind: slow_spear, at: [6, 1, 25]}
players:
  - {at: [8, 1, 5]}
  - {at: [8, 1, 25]}
actions:
  - {time: 1.5, fill: {min: [7, 1, 3], max: [7, 3, 7], block: glass}}
expect:
  - hit: {who: unblocked, within: 3.4}
  - no_hit: {who: blocked, until: 6}
