# The player backs away, clicking ten times a second from just outside its reach.
editor: both
terrain: {ground: [41, 41]}
monsters: [{kind: lunger, at: [14, 1, 20]}]
players: [{at: [20, 1, 20], kite: 1.8, fight: {damage: 0.1, every: 0.1}}]
expect:
  - hit: {within: 12}
