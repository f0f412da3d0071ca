# Standing under a place is not arriving at it.
editor: both
terrain:
  ground: [41, 41]
  boxes: [{min: [20, 1, 20], max: [20, 4, 20], block: stone}]
monsters: [{at: [14, 1, 20], go_to: [20, 5, 20]}]
expect:
  - event: {name: unreachable, within: 8}
  - no_event: {name: arrive, until: 8}
