# The player walks in wide circles. A shot has to lead them.
editor: both
terrain: {ground: [41, 41]}
monsters: [{kind: archer, at: [20, 1, 20]}]
players: [{at: [29, 1, 20], circle: {around: [20, 1, 20], radius: 9}}]
expect:
  - hit: {type: ranged, within: 12}
