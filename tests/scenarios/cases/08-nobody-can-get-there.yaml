# Forty monsters want a player who is sealed in for a minute. One more has a way round a wall to a second player.
mirrored: true
turned: true
terrain:
  ground: [127, 127]
  boxes:
    - {min: [38, 1, 38], max: [42, 4, 42]}
    - {min: [39, 1, 39], max: [41, 3, 41], block: air}
    - {min: [110, 1, 104], max: [110, 4, 116]}
monsters:
  - {at: [15, 1, 40], count: 10}
  - {at: [65, 1, 40], count: 10}
  - {at: [40, 1, 15], count: 10}
  - {at: [40, 1, 65], count: 10}
  - {name: hunter, at: [105, 1, 110], time: 5}
players:
  - {name: sealed, at: [40, 1, 40]}
  - {name: free, at: [115, 1, 110]}
actions:
  - {run: "globalThis.failed = []"}
  - {every: 20, run: failed.push(Box3Mob.stats().failedSearches)}
  - {time: 60, fill: {min: [38, 1, 39], max: [38, 3, 41], block: air}}
expect:
  - in_budget
  - stays_true: {code: Box3Mob.stats().queued <= Box3Mob.stats().monsters}
  - becomes_true:
      after: 60
      within: 61
      code: failed[3] === failed[2] || failed[3] - failed[2] < failed[1] - failed[0]
  - hit: {who: hunter, target: free, within: 20}
  - no_hit: {target: sealed, until: 60}
  - hit: {target: sealed, after: 60, within: 70}
